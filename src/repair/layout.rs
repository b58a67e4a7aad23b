//! Lines and indentation.

use crate::submission::language::syntax::Node;

/// What stands on its first line before it.
fn lead<'t>(node: Node<'t>) -> &'t str {
    node.source()[..node.range().start].rsplit('\n').next().unwrap_or_default()
}

/// The indentation of its first line.
pub(super) fn margin<'t>(node: Node<'t>) -> &'t str {
    let lead = lead(node);
    &lead[..lead.len() - lead.trim_start().len()]
}

/// Its first line, without indentation.
pub(super) fn line<'t>(node: Node<'t>) -> &'t str {
    let start = node.range().start - lead(node).len();
    node.source()[start..].lines().next().unwrap_or_default().trim()
}

/// Where its last line ends, if it shares its lines with nothing but a comment.
pub(super) fn line_end_after(node: Node<'_>) -> Option<usize> {
    let rest = node.source()[node.range().end..].split('\n').next().unwrap_or_default();
    let is_last =
        rest.trim().is_empty() || ["//", "#"].iter().any(|it| rest.trim().starts_with(it));
    (is_last && lead(node).trim().is_empty()).then_some(node.range().end + rest.len())
}

/// Text that stood where this node does, without the node's indentation.
pub(super) fn dedented(text: &str, node: Node<'_>) -> String {
    text.replace(&format!("\n{}", margin(node)), "\n")
}

/// The first line is left as it is.
pub(super) fn indented(text: &str, margin: &str) -> String {
    text.replace('\n', &format!("\n{margin}"))
}
