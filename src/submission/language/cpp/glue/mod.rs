//! The code that follows a submission's text, and calls its functions.

use super::{
    outline::{Core, ENUM, Shape, members, written},
    reader::{EXAM_MOVE, Head, Text, is_among, split_name},
};
use crate::{
    engine::Direction,
    spec::Profile,
    submission::contract::{self, Function, Parameter},
};

/// It goes before the submission's text.
pub(super) const INTERFACE: &str = include_str!("../driver/interface.h");
/// What an engine may declare about itself, each after `TILECHECK_`.
pub(super) const DECLARED: &str =
    "SIZE MAX_TILE SPAWNS_ON_MOVE MAY_SPAWN DETECT_RESULT GOAL ENDS_AT_WIN FOURS";

/// A function that the contract may want called.
#[derive(Clone)]
pub(super) struct Call<'t> {
    head: Head<'t>,
    pub function: Function,
    arguments: &'static [Parameter],
}

impl Call<'_> {
    pub fn is_a_move(&self) -> bool {
        self.arguments == [Parameter::Board, Parameter::Direction]
    }

    /// Only trying to compile a call shows whether it takes what the contract gives.
    pub fn is_generic(&self) -> bool {
        self.function.parameters.iter().any(|it| matches!(it, Parameter::Named(_)))
    }
}

pub(super) struct Glue<'t> {
    pub text: &'t Text<'t>,
    /// The same, after preprocessing and with its macros.
    pub expanded: &'t str,
    pub profile: Profile,
    pub is_cpp: bool,
}

impl<'t> Glue<'t> {
    /// Once an adapter has a move, its functions hide all of the submission's.
    pub fn calls(&self) -> Vec<Call<'t>> {
        let mut calls = self.calls_among(true);
        if calls.is_empty() {
            calls = self.calls_among(false);
        }
        // The exam fixes its call, which a macro or a function in any form may serve.
        if calls.is_empty()
            && self.is_cpp
            && self.profile == Profile::Exam
            && self.expanded.contains(EXAM_MOVE)
        {
            let head = Head {
                name: EXAM_MOVE,
                scope: self.text.home_of_exam_move.clone(),
                ..Head::default()
            };
            let arguments = &[Parameter::Board, Parameter::Direction];
            calls.push(Call { head, function: Function::unknown(EXAM_MOVE), arguments });
        }
        calls
    }

    fn calls_among(&self, is_adapters: bool) -> Vec<Call<'t>> {
        let is_wanted = |it: &&Head<'t>| {
            it.is_adapters == is_adapters && !it.is_member && contract::has_a_role(it.name)
        };
        let heads: Vec<_> = self.text.functions.iter().filter(is_wanted).collect();
        let mut functions = Vec::new();
        for (number, head) in heads.iter().enumerate() {
            let mut function = Function { key: number.to_string(), ..self.text.function(head) };
            // The exam's functions in C have integer cells, so an adapter's is like the classic one.
            if !self.is_cpp && head.name == "tilecheck_move" {
                function.name = contract::move_name(self.profile).into();
            }
            if self.is_cpp
                || !function.parameters.iter().any(|it| matches!(it, Parameter::Named(_)))
            {
                functions.push(function);
            }
        }
        let mut calls: Vec<Call<'t>> = Vec::new();
        for (function, arguments) in contract::usable(&functions, self.profile) {
            let head = heads[function.key.parse::<usize>().expect("a key is a number")].clone();
            let call = Call { head, function: function.clone(), arguments };
            // Among overloads, the compiler chooses.
            let is_same = |it: &Call<'t>| {
                it.head.scope == call.head.scope && self.call(it) == self.call(&call)
            };
            if !calls.iter().any(is_same) {
                calls.push(call);
            }
        }
        calls
    }

    pub fn write(&self, calls: &[Call<'t>]) -> String {
        let mut text = String::from(include_str!("declarations.h"));
        for name in own_macros(self.expanded) {
            text += &format!("#undef {name}\n");
        }
        text += match (self.is_cpp, self.profile) {
            (false, _) => "void tilecheck_mute(void) {}\n",
            (true, Profile::Exam) => concat!(include_str!("values.cpp"), include_str!("exam.cpp")),
            (true, Profile::Classic) => {
                concat!(include_str!("values.cpp"), include_str!("classic.cpp"))
            }
        };
        let mut table = String::new();
        for (key, call) in calls.iter().enumerate() {
            let listing = Function { key: key.to_string(), ..call.function.clone() }.to_json();
            let listing = serde_json::Value::from(listing).to_string();
            let name = format!("tilecheck_function_{key}");
            let (piece, entry) = if self.is_cpp {
                self.for_cpp(call, &name, &listing)
            } else {
                self.for_c(call, &name, &listing)
            };
            text += &piece;
            table += &format!("{entry}, ");
        }
        text + &format!("tilecheck_function* const tilecheck_functions[] = {{{table}0}};\n")
    }

    /// It stands in the function's namespace, where each name means what it means to its author.
    fn for_cpp(&self, call: &Call<'t>, name: &str, listing: &str) -> (String, String) {
        let scope = &call.head.scope;
        let opened = String::from_iter(scope.iter().map(|it| format!("namespace {it} {{ ")));
        let made = self.call(call);
        // In the exam, a call that cannot be made is an error.
        let returns = if self.profile == Profile::Exam { "auto" } else { &made };
        let put = self.put("tilecheck_result", self.text.shape_of_result(&call.head), &call.head);
        let piece = format!(
            "{opened}struct {name} {{\n\
             static const char* tilecheck_listing() {{ return {listing}; }}\n\
             template <class tilecheck_grid> static auto tilecheck_call([[maybe_unused]] tilecheck_grid& tilecheck_board, \
             [[maybe_unused]] tilecheck_size tilecheck_side, [[maybe_unused]] char tilecheck_way) \
             -> decltype({returns}) {{ return {made}; }}\n\
             template <class tilecheck_type> static void tilecheck_show(const tilecheck_type& tilecheck_result) {{ {put} }}\n\
             }};{}\n",
            "}".repeat(scope.len()),
        );
        let entry =
            if call.arguments.contains(&Parameter::Board) { "with_board" } else { "without_board" };
        (piece, format!("tilecheck_glue::{entry}<{}::{name}>", path(scope)))
    }

    /// C cannot work out a function's parameters, so the glue repeats the board's declaration.
    fn for_c(&self, call: &Call<'t>, name: &str, listing: &str) -> (String, String) {
        let Call { head, function, arguments } = call;
        let takes_size = function.parameters.first() == Some(&Parameter::Size);
        let mut declaration = Vec::new();
        if arguments.contains(&Parameter::Board) {
            let size = takes_size.then(|| split_name(&head.parameters[0]).0);
            for token in split_name(&head.parameters[usize::from(takes_size)]).1 {
                if token.is_empty() {
                    declaration.push("tilecheck_parameter");
                } else if Some(token) == size {
                    declaration.push("1");
                } else if !is_among(token, "const static register restrict __restrict __restrict__")
                {
                    declaration.push(token);
                }
            }
        }
        let made = self.call(call);
        let result = match self.text.shape_of_result(head) {
            Shape { depth: 0, core: Core::Void } => {
                format!("{made}; tilecheck_put_json(\"null\");")
            }
            shape => format!(
                "__auto_type tilecheck_result = {made}; {}",
                self.put("tilecheck_result", shape, head)
            ),
        };
        let mut piece = String::new();
        for (name, value) in [
            ("NAME", name),
            ("LISTING", listing),
            ("TAKES_BOARD", if declaration.is_empty() { "0" } else { "1" }),
            ("TAKES_SIZE", if takes_size { "1" } else { "0" }),
            ("PARAMETER", &written(&declaration)),
            ("CALL", &result),
        ] {
            piece += &format!("#undef TILECHECK_{name}\n{}", define(name, value));
        }
        (piece + include_str!("function.c"), name.into())
    }

    /// The statements that put a value in the reply. C++ sees for itself what is not a record.
    fn put(&self, value: &str, shape: Shape<'t>, head: &Head<'t>) -> String {
        match (shape.depth, shape.core) {
            (0, Core::Record(fields)) => {
                let mut text = String::from("tilecheck_open('{'); ");
                for field in fields {
                    let (name, shape) = (split_name(field).0, self.text.shape(field, head));
                    if !name.is_empty() && !matches!(shape.core, Core::Record(_)) {
                        let put = self.put(&format!("{value}.{name}"), shape, head);
                        text += &format!("tilecheck_put_key({name:?}); {put} ");
                    }
                }
                format!("(void){value}; {text}tilecheck_close('}}');")
            }
            _ if self.is_cpp => format!("tilecheck_glue::put({value});"),
            (0, Core::Truth) => format!("tilecheck_put_json({value} ? \"true\" : \"false\");"),
            (0, Core::Number | Core::Character | Core::Unknown(_)) => {
                format!("tilecheck_put_number((tilecheck_number){value});")
            }
            (2, Core::Number | Core::Character) => format!("TILECHECK_PUT_ROWS({value})"),
            _ => format!("(void){value}; tilecheck_put_json(\"null\");"),
        }
    }

    fn call(&self, call: &Call<'t>) -> String {
        let mut given = Vec::new();
        if call.function.parameters.first() == Some(&Parameter::Size) {
            given.push("(signed)tilecheck_side".into());
        }
        for argument in call.arguments {
            given.push(match argument {
                Parameter::Direction => {
                    self.direction(call.head.parameters.get(given.len()), &call.head)
                }
                _ => "tilecheck_board".into(),
            });
        }
        // Brackets keep out a namesake beside an argument's type, but also a macro.
        let name = call.head.name;
        if call.head.returns.is_empty() {
            return format!("{name}({})", given.join(", "));
        }
        format!("({name})({})", given.join(", "))
    }

    /// The expression for the direction whose first letter is in `tilecheck_way`.
    fn direction(&self, parameter: Option<&Vec<&'t str>>, head: &Head<'t>) -> String {
        let core = parameter.map(|it| self.text.shape(it, head).core);
        let of = match core {
            Some(Core::String | Core::Character) => None,
            Some(Core::Enum(name, of)) => Some((name, of)),
            _ => self.text.likeliest_enum(head),
        };
        let mut text = String::new();
        for (number, direction) in Direction::ALL.into_iter().enumerate() {
            let word = direction.name();
            let member = of.and_then(|(_, of)| members(of)).map_or(word, |all| all[number]);
            let value = match (of, core) {
                (Some(_), _) if !self.is_cpp => member.into(),
                (Some(("", of)), _) => format!("{}::{member}", path(&of.scope)),
                (Some((name, of)), _) => format!("{}::{name}::{member}", path(&of.scope)),
                (None, None | Some(Core::Unknown(_))) => format!("{ENUM}::{word}"),
                (None, _) => format!("(char*)\"{word}\""),
            };
            if number + 1 < Direction::ALL.len() {
                text += &format!("tilecheck_way == '{word:.1}' ? {value} : ");
            } else {
                text += &value;
            }
        }
        text
    }
}

/// The macros of the submission and of the user's flags, which must not reach the glue's headers.
/// A line marker with the flag 3 starts a system header.
fn own_macros(expanded: &str) -> Vec<&str> {
    let mut names = Vec::new();
    let mut is_own = false;
    for line in expanded.lines() {
        if let Some((file, flags)) = line.strip_prefix("# ").and_then(|it| it.rsplit_once('"')) {
            is_own = !flags.contains('3') && !file.ends_with("<built-in>");
        } else if is_own && let Some(rest) = line.strip_prefix("#define ") {
            names.extend(rest.split([' ', '(']).next());
        }
    }
    names.retain(|it| !it.starts_with('_') && !it.starts_with("TILECHECK_") && *it != EXAM_MOVE);
    names
}

/// The sizes are a flag, so that one text can be compiled again for fewer.
pub(super) fn sizes_flag(sizes: &[usize]) -> String {
    let sizes: Vec<_> = sizes.iter().map(usize::to_string).collect();
    format!("-DTILECHECK_ASKED_SIZES={}", sizes.join(","))
}

pub(super) fn define(name: &str, value: &str) -> String {
    format!("#define TILECHECK_{name} {value}\n")
}

fn path(scope: &[&str]) -> String {
    scope.iter().map(|name| format!("::{name}")).collect()
}
