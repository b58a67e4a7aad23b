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
    let is_last = rest.trim().is_empty() || is_comment(rest);
    (is_last && lead(node).trim().is_empty()).then_some(node.range().end + rest.len())
}

/// Where the last line before it ends that is neither blank nor a comment.
pub(super) fn end_of_code_before(node: Node<'_>) -> usize {
    let mut text = node.source()[..node.range().start].trim_end();
    while let Some((earlier, _)) = text.rsplit_once('\n').filter(|(_, last)| is_comment(last)) {
        text = earlier.trim_end();
    }
    text.len()
}

/// In Python it begins with `#`. In C, it does no harm to take a directive for one.
fn is_comment(text: &str) -> bool {
    ["//", "#"].iter().any(|start| text.trim_start().starts_with(start))
}

/// Text that stood where this node does, without the node's indentation.
pub(super) fn dedented(text: &str, node: Node<'_>) -> String {
    text.replace(&format!("\n{}", margin(node)), "\n")
}

/// The first line is left as it is.
pub(super) fn indented(text: &str, margin: &str) -> String {
    text.replace('\n', &format!("\n{margin}"))
}
