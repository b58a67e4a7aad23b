//! What is particular to this game: blanks, and how tiles are spelt.

use super::Proposer;
use crate::{
    Profile,
    repair::{change::Kind, grammar::*, variables::Type},
    submission::language::syntax::Node,
};

const LARGEST_TILE: u64 = 0x800;

impl<'t> Proposer<'t> {
    pub(super) fn of_cells(&mut self, node: Node<'t>) {
        self.guard(node);
        self.clear_the_other_tile(node);
        self.spare_a_tile_that_stays(node);
        if self.profile == Profile::Exam {
            self.spelling(node);
            self.gap_in_a_table(node);
        }
    }

    /// How a blank is written in this cell. An answer to the exam may have turned it into a number.
    fn blank(&self, cell: Node<'t>) -> &'static str {
        let variable = self.variables.named(base(cell).text(), cell);
        let holds_numbers = variable.is_some_and(|it| match &it.of_type {
            Type::Other(name) => name.contains("int") || name.contains("long"),
            other => *other == Type::Number,
        });
        if self.profile == Profile::Classic || self.grammar == Grammar::C || holds_numbers {
            "0"
        } else {
            "\"\""
        }
    }

    /// The two sides, if it tests whether two cells are equal.
    fn equal_cells(&self, node: Node<'t>) -> Option<[Node<'t>; 2]> {
        let [left, sign, right] = operands(node)?;
        let is_cell = |side: Node<'t>| {
            side.is(SUBSCRIPT) || side.is(CALL) && !calls(side, &["len", "size", "end"])
        };
        let is_constant =
            |side: Node<'t>| side.is(NUMBER) || side.is(STRING) || side.kind() == "char_literal";
        let is_pair =
            (is_cell(left) || is_cell(right)) && !is_constant(left) && !is_constant(right);
        (sign.text() == "==" && is_pair).then_some([left, right])
    }

    fn guard(&mut self, node: Node<'t>) {
        let Some([left, _]) = self.equal_cells(node) else { return };
        let guarded = format!(
            "{} != {} {} {}",
            left.text(),
            self.blank(left),
            self.grammar.and(),
            node.text()
        );
        self.replace(Kind::Guard, node, guarded);
        // The blank that a merge leaves must not be kept as a tile.
        if let Some(otherwise) =
            enclosing(node, BRANCH).and_then(|it| it.fields("alternative").pop())
            && otherwise.kind() == "else_clause"
            && otherwise.children().iter().all(|it| !it.is(BRANCH))
        {
            let test = format!("{} != {}", left.text(), self.blank(left));
            let words =
                if self.is_python() { format!("elif {test}") } else { format!("else if ({test})") };
            self.replace(Kind::Guard, otherwise.parts()[0], words);
        }
    }

    /// After a merge, or after a tile is copied to its new place.
    fn clear_the_other_tile(&mut self, statement: Node<'t>) {
        let Some([target, _, value]) =
            expression(statement).filter(|it| it.is(ASSIGNMENT)).and_then(operands)
        else {
            return;
        };
        let mut cells = Vec::from_iter([value].into_iter().filter(|it| it.is(SUBSCRIPT)));
        let tests = enclosing(statement, BRANCH).and_then(condition).map(|it| it.find(BINARY));
        cells.extend(tests.into_iter().flatten().filter_map(|it| self.equal_cells(it)).flatten());
        for cell in cells.into_iter().filter(|it| it.is(SUBSCRIPT) && it.text() != target.text()) {
            let Some([list, index]) = indexing(cell).map(|parts| parts.map(Node::text)) else {
                continue;
            };
            let of_type = self.variables.named(list, cell).map(|it| &it.of_type);
            if self.is_python() {
                self.add_after(Kind::Missing, statement, &format!("del {}", cell.text()));
            } else if matches!(of_type, Some(Type::Other(name)) if name.contains("vector")) {
                self.add_after(
                    Kind::Missing,
                    statement,
                    &format!("{list}.erase({list}.begin() + {index})"),
                );
            }
            self.add_after(
                Kind::Missing,
                statement,
                &format!("{} = {}", cell.text(), self.blank(cell)),
            );
        }
    }

    /// A tile that is in its place is copied onto itself, and then cleared.
    fn spare_a_tile_that_stays(&mut self, block: Node<'t>) {
        let assignment =
            |statement| expression(statement).filter(|it| operator(*it) == "=").and_then(operands);
        for pair in statements(block).windows(2).filter(|_| block.is(BLOCK)) {
            let (Some([to, _, from]), Some([cleared, ..])) =
                (assignment(pair[0]), assignment(pair[1]))
            else {
                continue;
            };
            let indices = |cell: Node<'t>| {
                Vec::from_iter(
                    cell.find(SUBSCRIPT).into_iter().filter_map(indexing).map(|[_, it]| it.text()),
                )
            };
            let differing =
                Vec::from_iter(indices(to).into_iter().zip(indices(from)).filter(|(a, b)| a != b));
            if let ([(one, other)], true) = (&differing[..], cleared.text() == from.text()) {
                let test = if self.is_python() {
                    format!("{one} != {other}:")
                } else {
                    format!("({one} != {other})")
                };
                self.replace(Kind::Condition, pair[1], format!("if {test} {}", pair[1].text()));
            }
        }
    }

    fn spelling(&mut self, node: Node<'t>) {
        let Some(text) = string(node) else { return };
        let respelt = match text {
            " " | "0" | "0x0" | "." | "-" | "_" => String::new(),
            // 16 is written 0x10.
            _ if tile(node).is_none()
                && text.starts_with("0x")
                && text[2..].parse().is_ok_and(u64::is_power_of_two) =>
            {
                format!("{:#x}", text[2..].parse::<u64>().unwrap_or(0))
            }
            _ => text
                .replace("0X", "0x")
                .replace("%X", "%x")
                .replace("%#X", "%#x")
                .replace("0x%d", "0x%x"),
        };
        self.replace(Kind::Spelling, node, node.text().replacen(text, &respelt, 1));
    }

    /// In a list of the tiles, or of each tile with its double.
    fn gap_in_a_table(&mut self, table: Node<'t>) {
        if !table.is(&["initializer_list", "list", "dictionary"]) || table.children().len() < 5 {
            return;
        }
        let entries = table.children();
        let keys = Vec::from_iter(entries.iter().filter_map(|it| tile(*it.find(STRING).first()?)));
        if keys.len() < entries.len() {
            return;
        }
        for (&entry, &key) in entries.iter().zip(&keys) {
            let cells = entry.find(STRING);
            if let [_, double] = cells[..] {
                self.replace(Kind::Constant, double, format!("\"{:#x}\"", 2 * key));
            }
            let mut extended = entry.text().to_string();
            let mut next = 2 * key;
            while next << (cells.len() - 1).min(1) < LARGEST_TILE + 1 && !keys.contains(&next) {
                let mut copy = entry.text().to_string();
                for (cell, times) in cells.iter().zip(1..).collect::<Vec<_>>().into_iter().rev() {
                    let start = cell.range().start - entry.range().start;
                    copy.replace_range(
                        start..start + cell.text().len(),
                        &format!("\"{:#x}\"", next * times),
                    );
                }
                extended += &format!(", {copy}");
                self.replace(Kind::Missing, entry, extended.clone());
                next *= 2;
            }
        }
    }
}

fn tile(node: Node<'_>) -> Option<u64> {
    let value = u64::from_str_radix(string(node)?.strip_prefix("0x")?, 16).ok()?;
    (value.is_power_of_two() && value <= LARGEST_TILE).then_some(value)
}
