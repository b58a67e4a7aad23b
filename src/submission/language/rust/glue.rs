//! Writes the module that joins a submission's functions to the runner. It becomes a child of the
//! module that holds them, so nothing need be `pub`.

use super::scan::{self, Function, Parameter, Passed};
use crate::{engine::Direction, spec::Profile, submission::language::outline::Outline};

/// These are also the protocol's names.
const OPTIONAL: [&str; 4] = ["spawn", "is_full", "has_moves_left", "won"];
/// The constants of a classic engine, and their keys in the reply to hello.
const DECLARATIONS: [(&str, &str); 5] = [
    ("TILECHECK_SIZES", "sizes"),
    ("TILECHECK_GOAL", "goal"),
    ("TILECHECK_MAX_TILE", "max_tile"),
    ("TILECHECK_ENDS_AT_WIN", "ends_at_win"),
    ("TILECHECK_FOURS", "fours"),
];
const SPAWNS_ON_MOVE: &str = "TILECHECK_SPAWNS_ON_MOVE";

pub(super) struct Glue<'a> {
    pub profile: Profile,
    pub sizes: &'a [usize],
    /// The file that offers the contract: the adapter, or else the submission's.
    pub host: &'a Outline,
    /// All the files of the crate, any of which may declare the directions.
    pub files: &'a [Outline],
}

impl Glue<'_> {
    /// `None` if the move does not take a board and a direction.
    pub fn text(&self, functions: &[Function], the_move: &Function) -> Option<String> {
        let [board, direction] = &the_move.parameters[..] else { return None };
        let mut arms = self.arm("move", the_move, &format!(", {}", self.direction(direction)));
        let mut abilities = Vec::new();
        for function in functions {
            // A helper of the same name that takes something else is not an offer.
            let takes_the_board = matches!(&function.parameters[..],
                [only] if only.type_name.split_whitespace().eq(board.type_name.split_whitespace()));
            if self.profile == Profile::Classic
                && OPTIONAL.contains(&function.name.as_str())
                && function.module_end == the_move.module_end
                && takes_the_board
            {
                arms += &self.arm(&function.name, function, "");
                abilities.push(function.name.as_str());
            }
        }
        let hello = self.hello(&abilities);
        Some(format!(
            "use super::*;\n\
             impl crate::Tilecheck {{\n\
             pub fn answer(tilecheck: &mut ::tilecheck_runner::Exchange) {{\n\
             match (tilecheck.op, tilecheck.size) {{\n{arms}_ => {{ {hello} }}\n}}\n}}\n}}\n"
        ))
    }

    fn hello(&self, abilities: &[&str]) -> String {
        let words = self.host.words();
        let declares = |name| self.profile == Profile::Classic && words.contains(name);
        let mut hello = format!(
            "tilecheck.set(\"protocol\", &1);\n\
             let mut abilities: ::std::vec::Vec<&str> = ::std::vec!{abilities:?};\n"
        );
        if declares(SPAWNS_ON_MOVE) {
            hello += &format!("if {SPAWNS_ON_MOVE} {{ abilities.push(\"spawns_on_move\"); }}\n");
        }
        for (name, key) in DECLARATIONS {
            if declares(name) {
                hello += &format!("tilecheck.set({key:?}, &{name});\n");
            }
        }
        hello + "tilecheck.set(\"abilities\", &abilities);"
    }

    /// The arms of the `match` for one operation: one for each size if the function is generic.
    fn arm(&self, op: &str, function: &Function, more_arguments: &str) -> String {
        let board = &function.parameters[0];
        let argument = match board.passed {
            Passed::ByValue => "board.clone()",
            Passed::Shared => "&board",
            Passed::Mutable => "&mut board",
        };
        let record = "::tilecheck_runner::MoveResult::record(result, tilecheck);";
        let works_in_place = board.passed == Passed::Mutable;
        let use_result = match op {
            "move" if self.profile == Profile::Classic => record,
            "move" | "spawn" if works_in_place => "",
            "move" | "spawn" => record,
            _ => "let answer: bool = result; tilecheck.set(\"answer\", &answer);",
        };
        let body = format!(
            "let ::std::option::Option::Some(mut board) = tilecheck.read::<{}>() else {{ return }};\n\
             let result = super::{}({argument}{more_arguments});\n\
             tilecheck.set_board(&board); {use_result}",
            owned(&board.type_name),
            function.name,
        );
        if function.sizes.is_empty() {
            return format!("({op:?}, _) => {{ {body} }}\n");
        }
        let mut arms = String::new();
        for size in self.sizes {
            let constant = |name| format!("const {name}: usize = {size}; ");
            let constants: String = function.sizes.iter().map(constant).collect();
            arms += &format!("({op:?}, {size}) => {{ {constants}{body} }}\n");
        }
        arms
    }

    /// An expression for the request's direction, in the type that the move takes.
    fn direction(&self, parameter: &Parameter) -> String {
        let type_name = parameter.type_name.as_str();
        let borrow = if parameter.passed == Passed::ByValue { "" } else { "&" };
        let mut arms = String::new();
        for name in Direction::ALL.map(Direction::name) {
            let value = match type_name {
                "str" | "String" => format!("::std::string::String::from({name:?})"),
                _ => format!("<{type_name}>::{}", self.variant(type_name, name)),
            };
            arms += &format!("{name:?} => {value}, ");
        }
        format!("{borrow}match tilecheck.direction {{ {arms}_ => return }}")
    }

    fn variant(&self, type_name: &str, direction: &str) -> String {
        let enum_name = type_name.rsplit("::").next().unwrap_or(type_name);
        let mut files = [self.host].into_iter().chain(self.files);
        let spelled = files.find_map(|file| scan::variant(file, enum_name, direction));
        spelled.unwrap_or_else(|| direction[..1].to_uppercase() + &direction[1..])
    }
}

/// A slice of rows is lent from a vector.
fn owned(type_name: &str) -> String {
    let Some(inner) = type_name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else {
        return type_name.into();
    };
    let after_the_row = inner.rsplit([']', '>']).next().unwrap_or(inner);
    if after_the_row.contains(';') { type_name.into() } else { format!("::std::vec::Vec<{inner}>") }
}
