//! The code that follows a submission's text, and calls its functions.

use super::contract::Contract;
use crate::{engine::Direction, spec::Profile};

/// It goes before the submission's text.
pub(super) const INTERFACE: &str = include_str!("../driver/interface.h");
/// It follows [`macros`].
pub(in crate::submission::language) const DECLARATIONS: &str = include_str!("declarations.h");
/// What an engine may declare about itself, each after `TILECHECK_`.
pub(super) const DECLARED: [&str; 7] =
    ["SIZE", "MAX_TILE", "SPAWNS_ON_MOVE", "MAY_SPAWN", "GOAL", "ENDS_AT_WIN", "FOURS"];

pub(super) fn for_cpp(contract: &Contract<'_>) -> String {
    let interface = &contract.interface;
    let namespace = &interface.namespace;
    let opened: String = namespace.iter().map(|name| format!("namespace {name} {{ ")).collect();
    let scope = match &interface.namespace_of_move {
        Some(names) => format!("{}::Move::", path(names)),
        None => "Move::".into(),
    };
    let mut text = macros(contract, &scope);
    text += &define("OPEN_NAMESPACE", &opened);
    text += &define("CLOSE_NAMESPACE", &"}".repeat(namespace.len()));
    text += &define("NAMESPACE", &path(namespace));
    text += include_str!("streams.cpp");
    match contract.profile {
        Profile::Exam => text + include_str!("exam.cpp"),
        Profile::Classic => text + DECLARATIONS + include_str!("classic.cpp"),
    }
}

/// The macros that name the contract's functions. `scope` goes before each member of `Move`.
pub(in crate::submission::language) fn macros(contract: &Contract<'_>, scope: &str) -> String {
    let argument = |direction: Direction| {
        if contract.takes_enum() {
            format!("{scope}{}", contract.interface.spelling(direction))
        } else {
            format!("(char*)\"{}\"", direction.name())
        }
    };
    let [others @ .., last] = Direction::ALL;
    let mut choice = String::new();
    for direction in others {
        choice += &format!("op == tilecheck_op_{} ? {} : ", direction.name(), argument(direction));
    }
    let mut text = define("DIRECTION(op)", &format!("({choice}{})", argument(last)));
    if let Some(function) = &contract.move_function {
        text += &define("MOVE", function.name);
    }

    let mut offers = String::new();
    let mut cases = String::new();
    for &(op, function) in &contract.optional {
        let receiver = if op == "spawn" { "(void)" } else { "tilecheck_answer" };
        offers += &format!("tilecheck_offer(\"{op}\"); ");
        cases += &format!("case tilecheck_op_{op}: {receiver}({function}(board)); break; ");
    }
    text + &define("OFFERS", &offers) + &define("OTHER_CASES(board)", &cases)
}

/// The sizes are a flag, so that one text can be compiled again for fewer.
pub(super) fn sizes_flag(sizes: &[usize]) -> String {
    let sizes: Vec<_> = sizes.iter().map(usize::to_string).collect();
    format!("-DTILECHECK_ASKED_SIZES={}", sizes.join(","))
}

pub(in crate::submission::language) fn define(name: &str, value: &str) -> String {
    format!("#define TILECHECK_{name} {value}\n")
}

fn path(namespace: &[&str]) -> String {
    namespace.iter().map(|name| format!("::{name}")).collect()
}
