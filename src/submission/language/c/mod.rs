//! C: built and run as C++ is, with a glue of its own.

use super::{
    adapter::{AdapterTemplate, ShippedAdapter},
    cpp::{self, Compiler, Contract, Dialect, adapters, glue},
    interface::{KnownGood, Language, ToolOptions, Toolchain},
};
use crate::{candidate::Failure, spec::Profile};

static DIALECT: Dialect = Dialect {
    name: "C",
    x_name: "c",
    variable: "CC",
    usual_compiler: "cc",
    gcc: "gcc",
    clang: "clang",
    // Newer compilers refuse what these name, and older ones only warn. A mark must not differ.
    flags: &[
        "-std=gnu17",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
    ],
    bounds_check_flags: &["-DTILECHECK_FENCED"],
    has_templates: false,
    extensions: &["c"],
    common_headers: "stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h",
    // An adapter that does not fit the submission must not build, and then misread it.
    before_adapter: "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n\
        #pragma GCC diagnostic error \"-Wincompatible-pointer-types\"\n\
        #pragma GCC diagnostic error \"-Wint-conversion\"\n",
    glue: glue_text,
    signature,
};
static ADAPTERS: [ShippedAdapter; 1] = [adapters::directions("c-directions.c")];

pub(super) struct C;

impl Language for C {
    fn name(&self) -> &'static str {
        DIALECT.name
    }

    fn extensions(&self) -> &'static [&'static str] {
        DIALECT.extensions
    }

    fn defines(&self, source: &str, profile: Profile) -> bool {
        cpp::is_defined_in(source, profile)
    }

    fn definitions(&self, source: &str) -> Vec<String> {
        adapters::definitions(source)
    }

    fn shipped_adapters(&self) -> &'static [ShippedAdapter] {
        &ADAPTERS
    }

    fn adapter_template(&self, source: &str) -> Option<AdapterTemplate> {
        Some(AdapterTemplate { file_name: "adapter.c", text: adapters::template(source) })
    }

    fn is_compiled(&self) -> bool {
        true
    }

    fn find_toolchain(&self, options: &ToolOptions<'_>) -> Result<Box<dyn Toolchain>, String> {
        Ok(Box::new(Compiler::find(&DIALECT, options)?))
    }

    fn requirements(&self) -> &'static str {
        "gcc 11 or clang 14, or later: check CC and --cxxflags"
    }

    fn known_good(&self) -> Vec<KnownGood> {
        let source = "void move(int board[4][4], const char* direction);\n\
            void move(int board[4][4], const char* direction) { (void)board; (void)direction; }\n";
        vec![KnownGood { file_name: "good.c", source, profile: Profile::Classic }]
    }

    /// Nothing that C prints says more than its signal and its trace do.
    fn read_failure(&self, _failure: &mut Failure) {}
}

fn signature(profile: Profile) -> &'static str {
    match profile {
        Profile::Exam => {
            "enum Move { UP, DOWN, LEFT, RIGHT };\n\
            void move_0x800(int size, int grid[size][size], enum Move direction);"
        }
        Profile::Classic => {
            "enum Move { UP, DOWN, LEFT, RIGHT };\n\
            int move(int board[4][4], enum Move direction);"
        }
    }
}

/// C cannot work out a function's parameters, so the glue repeats the board's declaration.
fn glue_text(contract: &Contract<'_>) -> String {
    let function = contract.move_function.as_ref().expect("only C++ has the exam's template");
    let (size, board) = match &function.parameters[..] {
        [size, board, _] => (size.last().copied(), board),
        parameters => (None, &parameters[0]),
    };
    let mut declaration = board.clone();
    if let Some(name) = cpp::name_in(board) {
        declaration[name] = "tilecheck_parameter";
    }
    for token in &mut declaration {
        if Some(*token) == size {
            *token = "1";
        }
    }
    let receiver = match function.returns {
        "void" => "",
        "bool" | "_Bool" => "tilecheck_moved",
        _ if contract.profile == Profile::Exam => "(void)",
        _ => "tilecheck_score",
    };
    let mut text = glue::macros(contract, "");
    text += &glue::define("BOARD_PARAMETER", &declaration.join(" "));
    text += &glue::define("TAKES_SIZE", if size.is_some() { "1" } else { "0" });
    text += &glue::define("TAKE_RESULT", receiver);
    text + glue::DECLARATIONS + include_str!("glue.c")
}
