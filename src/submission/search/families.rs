//! The sets of four that may stand for the directions: arguments, and the names of functions.

use crate::submission::contract::{
    DIRECTION_NAMES,
    found::{Argument, Constant},
    named_alike,
};

/// Each is in the order left, right, up, down.
const KEYS: [[&str; 4]; 5] = [
    ["a", "d", "w", "s"],
    ["l", "r", "u", "d"],
    ["w", "e", "n", "s"],
    ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
    ["KEY_LEFT", "KEY_RIGHT", "KEY_UP", "KEY_DOWN"],
];
/// A browser's codes for the arrow keys, and those of curses.
const KEY_CODES: [[i64; 4]; 2] = [[37, 39, 38, 40], [260, 261, 259, 258]];
/// These say nothing of which is which.
const NUMBERS: [[i64; 4]; 3] = [[0, 1, 2, 3], [1, 2, 3, 4], [2, 4, 6, 8]];
const STEPS: [[i64; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

pub(super) struct Family {
    /// What is passed for each. A step takes two arguments.
    pub members: Vec<Vec<Argument>>,
    /// The members are left, right, up and down, by their names.
    pub is_named: bool,
}

/// Those that are named come first, since a name is believed.
pub(super) fn of_arguments(constants: &[Constant]) -> Vec<Family> {
    let family = |is_named, members: &mut dyn Iterator<Item = Argument>| Family {
        members: members.map(|it| vec![it]).collect(),
        is_named,
    };
    let constant = |at: usize| Argument::Constant(at, constants[at].code.clone());
    let mut all = Vec::new();
    for four in named_alike(&Vec::from_iter(constants.iter().map(|it| it.code.as_str()))) {
        all.push(family(true, &mut four.into_iter().map(constant)));
    }
    let cases: [fn(&str) -> String; 3] =
        [str::to_string, str::to_uppercase, |word| word[..1].to_uppercase() + &word[1..]];
    for (words, case) in
        DIRECTION_NAMES.iter().chain(&KEYS).flat_map(|words| cases.map(|case| (words, case)))
    {
        let cased = family(true, &mut words.iter().map(|word| Argument::Word(case(word))));
        if all.iter().all(|known| known.members != cased.members) {
            all.push(cased);
        }
    }
    all.extend(KEY_CODES.map(|codes| family(true, &mut codes.into_iter().map(Argument::Number))));
    let numbered = Vec::from_iter(0..constants.len());
    for group in numbered.chunk_by(|&a, &b| constants[a].group == constants[b].group) {
        if group.len() == 4 && !constants[group[0]].group.is_empty() {
            all.push(family(false, &mut group.iter().copied().map(constant)));
        }
    }
    all.extend(
        NUMBERS.map(|numbers| family(false, &mut numbers.into_iter().map(Argument::Number))),
    );
    all.extend(NUMBERS.map(|numbers| {
        family(false, &mut numbers.into_iter().map(|it| Argument::Word(it.to_string())))
    }));
    all.push(Family {
        members: STEPS.map(|step| step.map(Argument::Number).into()).into(),
        is_named: false,
    });
    all
}
