//! Finds the functions that the glue calls, in a submission or in its adapter.

use super::{
    functions::{Function, functions, name_in},
    scan::{self, Interface},
};
use crate::{spec::Profile, submission::language::interface::function_name};

/// A declaration that marks, in preprocessed text, where the submission ends and its adapter starts.
pub(super) const ADAPTER_MARK: &str = "typedef char tilecheck_adapter_starts;";
/// An adapter may put this before a name that the submission may have taken.
const PREFIX: &str = "tilecheck_";
const OPTIONAL: [&str; 4] = ["spawn", "is_full", "has_moves_left", "won"];
const ENUM: &str = "Move";

pub(in crate::submission::language) struct Contract<'a> {
    pub profile: Profile,
    /// `None` for the exam's template, whose signature the question fixes.
    pub move_function: Option<Function<'a>>,
    /// The protocol's name for each optional function that there is, and the function's own.
    pub optional: Vec<(&'static str, &'a str)>,
    pub interface: Interface<'a>,
}

impl<'a> Contract<'a> {
    /// For C++ in the exam profile. If braces do not match, the compiler explains that better than
    /// we could, so anything will do.
    pub(super) fn of_template(expanded: &'a str) -> Contract<'a> {
        let (_, adapter) = split(expanded);
        let offered = functions(adapter).into_iter().rfind(|it| it.name == scan::FUNCTION);
        let interface = scan::interface(expanded, offered.and_then(|it| it.namespace));
        Contract { profile: Profile::Exam, move_function: None, optional: Vec::new(), interface }
    }

    /// An adapter's functions hide all of the submission's.
    pub(super) fn find(expanded: &'a str, profile: Profile) -> Option<Contract<'a>> {
        let (submission, adapter) = split(expanded);
        let mut all = functions(adapter);
        let mut found = move_among(&all, profile);
        let is_adapted = found.is_some();
        if !is_adapted {
            all = functions(submission);
            found = move_among(&all, profile);
        }
        let found = found?;
        let mut optional = Vec::new();
        for name in OPTIONAL {
            // A submission may use one of these names for something else.
            let fits = |it: &&Function<'_>| {
                is_called(it, name)
                    && it.namespace == found.namespace
                    && (is_adapted || takes_the_same_board(it, &found))
            };
            if let Some(function) = all.iter().find(fits) {
                optional.push((name, function.name));
            }
        }
        let interface = scan::interface(expanded, found.namespace.clone());
        Some(Contract { profile, move_function: Some(found), optional, interface })
    }

    /// If not, a direction is a string.
    pub(super) fn takes_enum(&self) -> bool {
        let direction = self.move_function.as_ref().and_then(|it| it.parameters.last());
        direction.is_none_or(|tokens| tokens.contains(&ENUM))
    }
}

/// Whether this text defines the profile's move, with a board and a direction as the contract asks.
pub(in crate::submission::language) fn is_defined_in(source: &str, profile: Profile) -> bool {
    move_among(&functions(source), profile).is_some()
}

fn split(expanded: &str) -> (&str, &str) {
    expanded.rsplit_once(ADAPTER_MARK).unwrap_or((expanded, ""))
}

fn is_called(function: &Function<'_>, name: &str) -> bool {
    function.name.strip_prefix(PREFIX).unwrap_or(function.name) == name
}

/// Many programs have a `move` of their own, and so has the standard library. Only its direction
/// tells the contract's from those: an enum called `Move`, or a string.
fn move_among<'a>(functions: &[Function<'a>], profile: Profile) -> Option<Function<'a>> {
    let is_direction = |tokens: &Vec<&str>| {
        [ENUM, "string", "string_view"].iter().any(|name| tokens.contains(name))
            || (tokens.contains(&"char") && tokens.iter().any(|it| matches!(*it, "*" | "[")))
    };
    let fits = |it: &&Function<'_>| {
        (is_called(it, function_name(profile)) || it.name.strip_prefix(PREFIX) == Some("move"))
            && it.namespace.as_ref().is_some_and(|names| names.first() != Some(&"std"))
            && matches!(&it.parameters[..], [_, last] | [_, _, last] if is_direction(last))
    };
    functions.iter().rfind(fits).cloned()
}

fn takes_the_same_board(function: &Function<'_>, move_function: &Function<'_>) -> bool {
    let board = &move_function.parameters[..move_function.parameters.len() - 1];
    function.parameters.iter().map(|it| type_of(it)).eq(board.iter().map(|it| type_of(it)))
}

/// Without what may differ between a function that changes a board and one that reads it.
fn type_of<'a>(parameter: &[&'a str]) -> Vec<&'a str> {
    let mut tokens = parameter.to_vec();
    if let Some(name) = name_in(parameter) {
        tokens.remove(name);
    }
    tokens.retain(|token| !matches!(*token, "const" | "&"));
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_that_only_shares_a_name_is_not_the_contracts() {
        for (source, expected) in [
            ("void move(int b[4][4], enum Move way) {}", true),
            ("int move(int n, int b[n][n], const char *way) {}", true),
            ("namespace a { bool move(Grid& g, std::string const& way) {} }", true),
            ("void move(int b[4][4], char key) {}", false),
            ("void move(int b[4][4], int way) {}", false),
            ("struct Game { void move(Grid& g, Move way) {} };", false),
            ("void move(Move way) {}", false),
            ("/* void move(int b[4][4], Move way) {} */", false),
        ] {
            assert_eq!(is_defined_in(source, Profile::Classic), expected, "{source}");
            assert!(!is_defined_in(source, Profile::Exam), "{source}");
        }
    }

    #[test]
    fn optional_functions_take_the_moves_board_or_come_from_the_adapter() {
        let own = "void move(int b[4][4], Move way) {} int won(const int cells[4][4]) {}
            void spawn(int count) {}";
        assert_eq!(Contract::find(own, Profile::Classic).unwrap().optional, [("won", "won")]);
        let adapted = format!(
            "{own} {ADAPTER_MARK} void tilecheck_move(int b[4][4], const char* way) {{}}
            void tilecheck_spawn(int (*b)[4]) {{}}"
        );
        let contract = Contract::find(&adapted, Profile::Classic).unwrap();
        assert_eq!(contract.optional, [("spawn", "tilecheck_spawn")]);
        assert!(!contract.takes_enum());
    }
}
