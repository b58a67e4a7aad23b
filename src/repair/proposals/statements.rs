//! A statement that is missing, misplaced or one too many.

use super::{Proposer, spliced};
use crate::{
    repair::{
        change::{Kind, Part, Side},
        grammar::*,
        layout,
    },
    submission::language::syntax::Node,
};

/// A longer loop is no small edit to repeat or to move.
const MOST_LINES: usize = 14;

impl<'t> Proposer<'t> {
    pub(super) fn of_statements(&mut self, node: Node<'t>) {
        if enclosing(node, FUNCTION).is_none() {
            return;
        }
        self.keywords(node);
        if node.is(BRANCH) || node.kind() == "else_clause" {
            let body = node.field("consequence").or(node.children().pop());
            let last =
                body.and_then(|it| if it.is(BLOCK) { statements(it).pop() } else { Some(it) });
            last.into_iter().filter(|it| !it.is(JUMP)).for_each(|last| self.end_of_a_branch(last));
        }
        if !node.is(BLOCK) {
            return;
        }
        let all = statements(node);
        for (number, &statement) in all.iter().enumerate() {
            if super::is_left_alone(statement) {
                continue;
            }
            if all.len() > 1 && (statement.is(JUMP) || is_action(statement)) {
                let kind = if statement.is(&JUMP[..2]) { Kind::Jump } else { Kind::Extra };
                self.replace(kind, statement, "");
            }
            if statement.text().lines().count() <= MOST_LINES {
                self.repeat(&all, number);
                self.reorder(statement, &all, number);
                self.reset_in_loops(statement, &all[number + 1..]);
                self.declare_in_the_loop(statement, &all[number + 1..]);
            }
        }
        let Some(&last) = all.last().filter(|it| !it.is(JUMP)) else { return };
        if node.kind() == "case_statement" {
            self.add_after(Kind::Jump, last, "break");
        }
        if self.is_python() && node.parent().is_some_and(|it| it.is(FUNCTION)) {
            let locals = self.variables.in_scope(last).into_iter().filter(|it| !it.is_fixed);
            for name in Vec::from_iter(locals.map(|it| it.name)) {
                self.add_after(Kind::Result, last, &format!("return {name}"));
            }
        }
    }

    /// A body without braces gets them.
    pub(super) fn add_after(&mut self, kind: Kind, statement: Node<'t>, text: &str) {
        let text = self.grammar.statement(text);
        if self.has_room_beside(statement) {
            self.propose(kind, vec![Part::new(Side::After, statement, text)]);
        } else if statement.kind() == "expression_statement" && self.is_python() {
            self.replace(kind, statement, format!("{}; {text}", statement.text()));
        } else if statement.kind() == "expression_statement" {
            self.replace(kind, statement, format!("{{ {} {text} }}", statement.text()));
        }
    }

    fn has_room_beside(&self, statement: Node<'t>) -> bool {
        statement.parent().is_some_and(|it| it.is(BLOCK))
            && (!self.is_python() || layout::line_end_after(statement).is_some())
    }

    fn end_of_a_branch(&mut self, last: Node<'t>) {
        let Some(around) = enclosing(last, LOOP) else { return };
        self.add_after(Kind::Jump, last, "break");
        self.add_after(Kind::Jump, last, "continue");
        // A counter that must pass the tile that was merged, or follow the one that was placed.
        let Some(branch) = enclosing(last, BRANCH) else { return };
        let mut names = branch.find(&["identifier"]);
        names.extend(condition(around).iter().flat_map(|it| it.find(&["identifier"])));
        names.retain(|&it| {
            self.variables.is_number(it)
                && self.is_local(it)
                && self.variables.can_move(it, last.range().end)
        });
        for name in names {
            for step in if self.is_python() { [" += 1", " -= 1"] } else { ["++", "--"] } {
                self.add_after(Kind::Missing, last, &format!("{}{step}", name.text()));
            }
        }
    }

    fn keywords(&mut self, node: Node<'t>) {
        let Some(&word) = node.parts().first() else { return };
        match node.kind() {
            "break_statement" if enclosing(node, LOOP).is_some() => {
                self.replace(Kind::Jump, word, "continue")
            }
            "continue_statement" => self.replace(Kind::Jump, word, "break"),
            "return_statement" if node.children().is_empty() && enclosing(node, LOOP).is_some() => {
                self.replace(Kind::Jump, word, "break");
                self.replace(Kind::Jump, word, "continue");
            }
            "while_statement" if node.find(&JUMP[..2]).is_empty() => {
                self.replace(Kind::Keyword, word, "if")
            }
            "elif_clause" => self.replace(Kind::Keyword, word, "if"),
            "if_statement" if node.field("alternative").is_none() => {
                self.replace(Kind::Keyword, word, "while")
            }
            _ => {}
        }
        // `if (x);` and `for (…);`
        if let Some(body) =
            node.field("consequence").or(node.field("body")).filter(|it| it.text() == ";")
            && let Some(block) = enclosing(node, &["compound_statement"])
        {
            self.replace(Kind::Extra, block, spliced(block, body, ""));
        }
        if node.is(&["compound_statement", "block"]) {
            for pair in statements(node)
                .windows(2)
                .filter(|it| it.iter().all(|it| it.kind() == "if_statement"))
            {
                if pair[0].find(&["else_clause"]).is_empty() {
                    let chained = if self.is_python() { "elif" } else { "else if" };
                    self.replace(Kind::Keyword, node, spliced(node, pair[1].parts()[0], chained));
                }
            }
        }
    }

    /// Sliding again after the merge, turning the board back, or setting a flag once more.
    fn repeat(&mut self, all: &[Node<'t>], number: usize) {
        let statement = all[number];
        let is_call = expression(statement).is_some_and(|it| !it.find(CALL).is_empty());
        let is_step = is_call || is_action(statement) && !statement.is(&["expression_statement"]);
        if !is_step && !self.is_reversal(statement) {
            return;
        }
        for (at, &place) in all.iter().enumerate() {
            let (side, is_a_place) = match at < number {
                true => (Side::Before, (place.is(LOOP) || at + 1 == number) && is_action(place)),
                false => (Side::After, !place.is(JUMP)),
            };
            if is_a_place
                && self.has_room_beside(place)
                && self.variables.can_move(statement, place.range().start)
            {
                self.propose(Kind::Missing, vec![Part::copy(side, place, statement)]);
            }
        }
    }

    /// As `row = row[::-1]`.
    fn is_reversal(&self, statement: Node<'t>) -> bool {
        statement.kind() == "expression_statement" && !statement.find(&["slice"]).is_empty()
    }

    /// With its neighbour, or out of its block.
    fn reorder(&mut self, statement: Node<'t>, all: &[Node<'t>], number: usize) {
        let is_movable = is_action(statement) || statement.kind() == "return_statement";
        if !is_movable || all.len() < 2 || !self.has_room_beside(statement) {
            return;
        }
        if let Some(&next) = all.get(number + 1).filter(|it| !it.is(JUMP)) {
            self.move_after(Kind::Order, statement, next);
        }
        let mut places = Vec::new();
        if number + 1 == all.len() {
            let owner = statement
                .ancestors()
                .skip(1)
                .take(2)
                .find(|it| it.is(LOOP) || it.kind() == "if_statement");
            places.extend(owner.filter(|it| self.variables.can_move(statement, it.range().end)));
        }
        if let Some(earlier) =
            number.checked_sub(1).map(|it| all[it]).filter(|it| it.is(LOOP) || it.is(BRANCH))
        {
            let blocks =
                earlier.find(BLOCK).into_iter().filter(|it| it.range().end == earlier.range().end);
            places.extend(blocks.filter_map(|block| statements(block).pop()));
        }
        for place in places {
            self.move_after(
                if self.is_python() { Kind::Indentation } else { Kind::Order },
                statement,
                place,
            );
        }
    }

    fn move_after(&mut self, kind: Kind, statement: Node<'t>, place: Node<'t>) {
        if self.has_room_beside(place) {
            self.propose(
                kind,
                vec![
                    Part::new(Side::Instead, statement, ""),
                    Part::copy(Side::After, place, statement),
                ],
            );
        }
    }

    /// A list that all the lines share, where each should have its own.
    fn declare_in_the_loop(&mut self, statement: Node<'t>, later: &[Node<'t>]) {
        let [declarator] = statement.fields("declarator")[..] else { return };
        let Some(name) = declared(declarator).filter(|_| statement.kind() == "declaration") else {
            return;
        };
        let users = Vec::from_iter(later.iter().filter(|it| mentions(**it, name)));
        if let [user] = users[..]
            && let Some(body) = user.field("body").filter(|it| user.is(LOOP) && it.is(BLOCK))
            && let Some(&first) = statements(body).first()
            && !self.variables.named(name.text(), first).is_some_and(|it| it.is_fixed)
            && !user.children().into_iter().any(|it| it.id() != body.id() && mentions(it, name))
        {
            self.propose(
                Kind::Order,
                vec![
                    Part::new(Side::Instead, statement, ""),
                    Part::copy(Side::Before, first, statement),
                ],
            );
        }
    }

    /// A flag or a position that is set once, and should be for each line or each tile.
    fn reset_in_loops(&mut self, statement: Node<'t>, later: &[Node<'t>]) {
        let assignment = expression(statement).filter(|it| operator(*it) == "=").and_then(operands);
        let declarator =
            statement.field("declarator").filter(|_| statement.kind() == "declaration");
        let Some((name, value)) = assignment
            .map(|[name, _, value]| (name, value))
            .or(declarator.and_then(|it| it.field("declarator").zip(it.field("value"))))
        else {
            return;
        };
        let is_fresh = value.is(NUMBER)
            || value.is(&["true", "false", "list", "none"])
            || value.text().starts_with('-')
            || self.is_python() && value.text().starts_with('[');
        if name.kind() != "identifier" || !is_fresh || statement.text().starts_with("const") {
            return;
        }
        let reset = self.grammar.statement(&format!("{} = {}", name.text(), value.text()));
        for block in later.iter().filter(|it| mentions(**it, name)).flat_map(|it| it.find(BLOCK)) {
            let all = statements(block);
            let place = match block.parent() {
                Some(owner) if owner.is(LOOP) => all.first().map(|&it| (Side::Before, it)),
                _ => all.iter().rfind(|it| !it.is(JUMP)).map(|&it| (Side::After, it)),
            };
            if let Some((side, place)) = place.filter(|(_, it)| self.has_room_beside(*it)) {
                self.propose(Kind::Missing, vec![Part::new(side, place, reset.clone())]);
            }
        }
    }
}

fn mentions(code: Node<'_>, name: Node<'_>) -> bool {
    code.find(&["identifier"]).iter().any(|it| it.text() == name.text())
}

/// It does something, and declares nothing. Nor does it jump out of itself.
fn is_action(statement: Node<'_>) -> bool {
    let stays_inside = |jump: &Node<'_>| {
        enclosing(*jump, LOOP).is_some_and(|it| it.range().start >= statement.range().start)
    };
    statement.kind() == "expression_statement"
        || (statement.is(LOOP) || statement.kind() == "if_statement")
            && statement.find(&JUMP[..2]).iter().all(stays_inside)
}
