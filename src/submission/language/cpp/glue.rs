//! The code that follows a submission's text, and calls its function.

use super::scan::Interface;
use crate::engine::Direction;

/// `glue.cpp`, after the macros that fit it to this submission.
pub(super) fn text(interface: &Interface<'_>, sizes: &[usize]) -> String {
    let mut text = String::new();
    let mut define =
        |name: &str, value: String| text += &format!("#define TILECHECK_{name} {value}\n");

    let namespace = &interface.namespace;
    define(
        "OPEN_NAMESPACE",
        namespace.iter().map(|name| format!("namespace {name} {{ ")).collect(),
    );
    define("CLOSE_NAMESPACE", "}".repeat(namespace.len()));
    define("NAMESPACE", path(namespace));
    let move_type = match &interface.namespace_of_move {
        Some(names) => format!("{}::Move", path(names)),
        None => "Move".into(),
    };
    for direction in Direction::ALL {
        let member = interface.spelling(direction);
        define(&direction.name().to_uppercase(), format!("{move_type}::{member}"));
    }
    define("SIZES", sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(","));
    text + include_str!("glue.cpp")
}

fn path(namespace: &[&str]) -> String {
    namespace.iter().map(|name| format!("::{name}")).collect()
}
