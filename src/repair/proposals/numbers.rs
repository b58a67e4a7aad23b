//! Counts and positions: off by one, the wrong way round, or unsigned.

use super::{Proposer, is_target, kind_at};
use crate::{
    repair::{
        change::{Kind, Part, Side},
        grammar::*,
    },
    submission::language::syntax::Node,
};
use std::collections::BTreeSet;

/// How many other indices are tried in the place of one.
const MOST_BORROWED: usize = 4;

impl<'t> Proposer<'t> {
    pub(super) fn of_numbers(&mut self, node: Node<'t>) {
        self.off_by_one(node);
        self.other_bounds(node);
        self.indices(node);
        self.unsigned(node);
        self.backwards(node);
    }

    fn off_by_one(&mut self, node: Node<'t>) {
        let Some(parent) = node.parent() else { return };
        let kind = kind_at(node, Kind::Constant);
        if let Some([left, sign, right]) = operands(node)
            && let (Some(step), "+" | "-") = (integer(right), sign.text())
        {
            let step = if sign.text() == "+" { step } else { -step };
            self.replace(kind, node, plus(left.text(), step - 1));
            self.replace(kind, node, plus(left.text(), step + 1));
        } else if let Some(value) = integer(node) {
            let is_step =
                ["+", "-"].contains(&operator(parent)) && node.is_the(parent.children().pop());
            // The zero in `stoi(text, 0, 16)` is a null pointer.
            let is_pointer =
                parent.parent().and_then(callee).is_some_and(|it| it.text().starts_with("sto"));
            if !is_step && !is_pointer && parent.kind() != "case_statement" {
                for other in [value - 1, value + 1] {
                    self.replace(
                        kind,
                        node,
                        node.text().replacen(&value.to_string(), &other.to_string(), 1),
                    );
                }
            }
        } else if self.variables.is_number(node)
            && !self.variables.is_number(parent)
            && !is_target(node)
        {
            // Otherwise the first rule has it, and `i <= n` says more than `i < n + 1`.
            let has_step =
                node.find(BINARY).iter().any(|it| it.children().pop().and_then(integer).is_some());
            let is_compared = COMPARISONS[..4].contains(&operator(parent));
            let is_tight = parent.is(BINARY) && !COMPARISONS.contains(&operator(parent));
            for step in [-1, 1] {
                let repeats_comparison =
                    is_compared && (step == 1) == ["<", ">="].contains(&operator(parent));
                if !has_step && !is_tight && !repeats_comparison {
                    self.replace(kind, node, plus(node.text(), step));
                }
            }
        }
    }

    /// A number where the board's size was meant, or a `range` that lacks its start or its step.
    fn other_bounds(&mut self, node: Node<'t>) {
        if integer(node).is_some() && node.is_the(enclosing(node, LOOP).and_then(end_of)) {
            let loops = enclosing(node, FUNCTION).map(|it| it.find(LOOP)).unwrap_or_default();
            let mut ends = Vec::from_iter(loops.into_iter().filter_map(end_of));
            ends.retain(|&end| {
                integer(end).is_none() && self.variables.can_move(end, node.range().start)
            });
            for end in BTreeSet::from_iter(ends.into_iter().map(Node::text))
                .into_iter()
                .take(MOST_BORROWED)
            {
                self.replace(Kind::Bound, node, end);
            }
        }
        // A loop that swaps must stop half way.
        let counting =
            enclosing(node, LOOP).filter(|it| node.is_the(end_of(*it)) && !node.is(BINARY));
        if counting
            .is_some_and(|it| it.text().matches(node.text()).count() > 1 || integer(node).is_some())
        {
            self.replace(
                Kind::Bound,
                node,
                format!("{} {} 2", node.text(), if self.is_python() { "//" } else { "/" }),
            );
        }
        if calls(node, &["range"]) && self.is_python() {
            match node.children_of("arguments")[..] {
                [end] => self.replace(Kind::Bound, end, format!("1, {}", end.text())),
                [_, end] => self.replace(Kind::Bound, end, format!("{}, -1", end.text())),
                [_, end, step] if step.kind() == "identifier" => {
                    self.replace(Kind::Bound, end, format!("{} + {}", end.text(), step.text()));
                }
                _ => {}
            }
        }
    }

    fn indices(&mut self, node: Node<'t>) {
        let Some([array, index]) = indexing(node) else { return };
        if let Some([_, first]) = indexing(array) {
            self.exchange(Kind::Index, first, index);
            self.borrow_both_indices(node, [first, index]);
        }
        if !self.variables.is_number(index) {
            return;
        }
        if let Some([_, _, right]) = operands(index)
            && right.kind() == "identifier"
        {
            self.replace(Kind::Index, index, right.text());
        }
        let counts = |around: &Node<'t>| {
            let counter =
                around.field("left").or(condition(*around).and_then(|it| it.field("left")));
            around.is(LOOP) && counter.is_some_and(|it| it.text() == index.text())
        };
        if let Some(end) = index.ancestors().find(counts).and_then(end_of) {
            self.replace(Kind::Index, index, format!("{} - {}", shifted(end, -1), index.text()));
        }
    }

    /// As `merged[r][c]` for `merged[r + dr][c + dc]`.
    fn borrow_both_indices(&mut self, node: Node<'t>, own: [Node<'t>; 2]) {
        let Some(around) = enclosing(node, LOOP) else { return };
        let mut pairs = BTreeSet::new();
        for other in around.find(SUBSCRIPT) {
            if let Some([array, second]) = indexing(other)
                && let Some([_, first]) = indexing(array)
                && own[0].text() != first.text()
                && own[1].text() != second.text()
                && [first, second].iter().all(|&it| self.variables.can_move(it, node.range().start))
            {
                pairs.insert([first.text(), second.text()]);
            }
        }
        for pair in pairs.into_iter().take(MOST_BORROWED) {
            let parts =
                own.into_iter().zip(pair).map(|(own, new)| Part::new(Side::Instead, own, new));
            self.propose(Kind::Index, parts.collect());
        }
    }

    fn unsigned(&mut self, node: Node<'t>) {
        if self.is_python() {
            return;
        }
        if let Some([left, sign, right]) = operands(node)
            && let Some([length, minus, one]) = operands(right)
            && (sign.text(), minus.text()) == ("<", "-")
            && calls(length, &["size"])
        {
            self.replace(
                Kind::Unsigned,
                node,
                format!("{} + {} < {}", left.text(), one.text(), length.text()),
            );
        }
        if node.kind() == "declaration"
            && let Some(type_name) = node.field("type")
            && let Some(scope) = node.parent().filter(|it| it.is(BLOCK) || it.is(LOOP))
            && let Some(name) = node.field("declarator").and_then(declared)
            && ["size_t", "unsigned", "auto"].iter().any(|it| type_name.text().contains(it))
            && !type_name.text().contains('<')
        {
            let expects_a_sign =
                scope.find(BINARY).into_iter().filter_map(operands).any(|[left, sign, right]| {
                    left.text().contains(name.text())
                        && [">= 0", "< 0", "> -1"].contains(&&*format!(
                            "{} {}",
                            sign.text(),
                            right.text()
                        ))
                });
            if expects_a_sign {
                self.replace(Kind::Unsigned, type_name, "int");
            }
        }
    }

    /// A loop that runs from the wrong end.
    fn backwards(&mut self, node: Node<'t>) {
        if node.kind() != "for_statement" {
            return;
        }
        if let Some(sequence) = node.field("right") {
            let arguments = sequence.children_of("arguments");
            match &arguments[..] {
                [inner] if calls(sequence, &["reversed"]) => {
                    self.replace(Kind::Bound, sequence, inner.text())
                }
                _ => self.replace(Kind::Bound, sequence, format!("reversed({})", sequence.text())),
            }
            return;
        }
        let read = || {
            let start = node.field("initializer")?;
            let first = start
                .field("declarator")
                .and_then(|it| it.field("value"))
                .or(start.field("right"))?;
            Some((start, first, operands(condition(node)?)?, node.field("update")?))
        };
        let Some((start, first, [counter, sign, end], update)) = read() else { return };
        let (last, test, step) = match sign.text() {
            "<" => (shifted(end, -1), format!(">= {}", first.text()), "--"),
            "<=" => (end.text().into(), format!(">= {}", first.text()), "--"),
            ">" => (shifted(end, 1), format!("< {}", shifted(first, 1)), "++"),
            ">=" => (end.text().into(), format!("< {}", shifted(first, 1)), "++"),
            _ => return,
        };
        let (name, source) = (counter.text(), node.source());
        let declares = if start.kind() == "declaration" { "int " } else { "" };
        let [before, after] =
            [node.range().start..start.range().start, update.range().end..node.range().end];
        let head = format!("{declares}{name} = {last}; {name} {test}; {name}{step}");
        if counter.kind() == "identifier" {
            self.replace(Kind::Bound, node, format!("{}{head}{}", &source[before], &source[after]));
        }
    }
}

/// The number at which a loop that counts upwards stops.
fn end_of(counting: Node<'_>) -> Option<Node<'_>> {
    if let Some(range) = counting.field("right") {
        return range
            .children_of("arguments")
            .into_iter()
            .take(2)
            .next_back()
            .filter(|_| calls(range, &["range"]));
    }
    let [_, sign, end] = operands(condition(counting)?)?;
    (sign.text() == "<").then_some(end)
}

fn plus(text: &str, step: i64) -> String {
    match step {
        0 => text.into(),
        1.. => format!("{text} + {step}"),
        _ => format!("{text} - {}", -step),
    }
}

/// As one would write it: `n - 2`, and not `n - 1 - 1`.
fn shifted(node: Node<'_>, step: i64) -> String {
    match (integer(node), operands(node)) {
        (Some(value), _) => (value + step).to_string(),
        (_, Some([left, sign, right])) if sign.text() == "-" && integer(right).is_some() => {
            plus(left.text(), step - integer(right).unwrap_or(0))
        }
        _ => plus(node.text(), step),
    }
}
