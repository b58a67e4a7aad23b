//! Which function plays which part in the contract, by its name and its parameters.

use super::listing::{
    Function,
    Parameter::{self, Board, Direction},
};
use crate::spec::Profile;

/// The contract's name for a function, and what it is given.
pub(super) type Role = (&'static str, &'static [Parameter]);

const MOVE: &[Parameter] = &[Board, Direction];
pub(super) const OPTIONAL: [Role; 4] =
    [("spawn", &[Board]), ("is_full", &[Board]), ("has_moves_left", &[Board]), ("won", &[Board])];
/// The members of a game. Every game has the first two.
pub(super) const MEMBERS: [Role; 9] = [
    ("board", &[]),
    ("move", &[Direction]),
    ("spawn", &[]),
    ("reset", &[]),
    ("score", &[]),
    ("moves", &[]),
    ("is_full", &[]),
    ("has_moves_left", &[]),
    ("won", &[]),
];
/// A game may also be plain functions that share its state: `game_` and then a member's name, or
/// one of these. This `game_board` fills in the board that it is given.
const AS_FUNCTIONS: [Role; 2] = [("load", &[Board]), ("board", &[Board])];
pub(crate) const DIRECTION_NAMES: [[&str; 4]; 3] = [
    ["left", "right", "up", "down"],
    ["west", "east", "north", "south"],
    ["left", "right", "top", "bottom"],
];
/// An adapter may put this before a name that the submission may have taken.
const PREFIX: &str = "tilecheck";

pub(crate) fn move_name(profile: Profile) -> &'static str {
    if profile == Profile::Exam { "move_0x800" } else { "move" }
}

/// Letter case and inner underscores do not count. An outer one marks a helper.
fn plain(name: &str) -> String {
    if name.starts_with('_') || name.ends_with('_') {
        return name.into();
    }
    name.to_lowercase().replace('_', "")
}

fn is_called(name: &str, wanted: &str) -> bool {
    let name = plain(name);
    name.strip_prefix(PREFIX).unwrap_or(&name) == plain(wanted)
}

pub(crate) fn is_named_as_the_move(name: &str, profile: Profile) -> bool {
    is_called(name, move_name(profile))
}

/// Whether a function of this name could be the contract's, in either profile.
pub(crate) fn has_a_role(name: &str) -> bool {
    let mut members = AS_FUNCTIONS.iter().chain(&MEMBERS);
    is_named_as_the_move(name, Profile::Exam)
        || is_named_as_the_move(name, Profile::Classic)
        || OPTIONAL.iter().any(|(wanted, _)| is_called(name, wanted))
        || members.any(|(member, _)| is_called(name, &format!("game_{member}")))
}

/// Those with the prefix hide those without.
pub(super) fn fitting<'a>(
    functions: &'a [Function],
    name: &str,
    arguments: &[Parameter],
) -> Vec<&'a Function> {
    let mut found: Vec<_> =
        functions.iter().filter(|it| is_called(&it.name, name) && it.takes(arguments)).collect();
    let has_prefix = |function: &&Function| plain(&function.name).starts_with(PREFIX);
    if found.iter().any(has_prefix) {
        found.retain(has_prefix);
    }
    found
}

/// The functions that could be the move. If there are several, only trying them can tell.
pub(crate) fn moves(functions: &[Function], profile: Profile) -> Vec<&Function> {
    fitting(functions, move_name(profile), MOVE)
}

/// The parts of a game of plain functions, or none unless it can be loaded, read and moved.
pub(super) fn game_functions(functions: &[Function], profile: Profile) -> Vec<(Role, &Function)> {
    let mut parts = Vec::new();
    for role in AS_FUNCTIONS.into_iter().chain(MEMBERS) {
        let found = fitting(functions, &format!("game_{}", role.0), role.1);
        parts.extend(found.into_iter().map(|function| (role, function)));
    }
    let has = |wanted: &&str| parts.iter().any(|((name, _), _)| name == wanted);
    if profile == Profile::Exam || !["load", "board", "move"].iter().all(has) {
        parts.clear();
    }
    parts
}

pub(crate) fn offers_a_move(functions: &[Function], profile: Profile) -> bool {
    !moves(functions, profile).is_empty() || !game_functions(functions, profile).is_empty()
}

/// All that a binding might call, each with its arguments, and the moves first. It is for
/// languages whose calls must be written before anything runs.
pub(crate) fn usable(
    functions: &[Function],
    profile: Profile,
) -> Vec<(&Function, &'static [Parameter])> {
    let moves = moves(functions, profile);
    let mut all: Vec<_> = moves.iter().map(|&function| (function, MOVE)).collect();
    let game = game_functions(functions, profile);
    all.extend(game.into_iter().map(|((_, arguments), function)| (function, arguments)));
    if profile == Profile::Exam || all.is_empty() {
        return all;
    }
    for (name, arguments) in OPTIONAL {
        for function in fitting(functions, name, arguments) {
            if moves.is_empty() || moves.iter().any(|it| it.scope == function.scope) {
                all.push((function, arguments));
            }
        }
    }
    all
}

/// The places of each four names that differ only in the direction.
pub(crate) fn named_alike(names: &[&str]) -> Vec<[usize; 4]> {
    let names = Vec::from_iter(names.iter().map(|name| name.to_lowercase()));
    let mut found = Vec::new();
    for name in &names {
        for words in DIRECTION_NAMES.into_iter().chain([["a", "d", "w", "s"]]) {
            let Some((before, after)) = name.rsplit_once(words[0]) else { continue };
            let place = |word| names.iter().position(|it| *it == format!("{before}{word}{after}"));
            if let [Some(a), Some(b), Some(c), Some(d)] = words.map(place) {
                found.push([a, b, c, d]);
            }
        }
    }
    found.dedup();
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_names_are_alike_in_any_style() {
        let names = ["update", "moveUp", "moveLeft", "moveDown", "moveRight", "go_left", "go_up"];
        assert_eq!(named_alike(&names), [[2, 4, 1, 3]]);
        assert_eq!(named_alike(&["pass", "pasw", "pasa", "pasd", "pas"]), [[2, 3, 1, 0]]);
    }

    #[test]
    fn a_function_needs_both_the_name_and_the_parameters() {
        let named = |name: &str| Parameter::Named(name.into());
        for (name, parameters, optional, fits) in [
            ("Move", vec![Board, Direction], 0, true),
            ("tilecheck_move", vec![Parameter::Size, Board, Direction], 0, true),
            ("move", vec![named("b"), named("d"), named("animate")], 1, true),
            ("move", vec![named("b"), named("d"), named("score")], 0, false),
            ("move", vec![named("key")], 0, false),
            ("move", vec![named("row"), named("d")], 0, false),
            ("move", vec![Board, Parameter::Other], 0, false),
            ("_move", vec![Board, Direction], 0, false),
        ] {
            let function =
                [Function { name: name.into(), parameters, optional, ..Function::default() }];
            assert_eq!(offers_a_move(&function, Profile::Classic), fits, "{function:?}");
            assert!(!offers_a_move(&function, Profile::Exam));
        }
    }
}
