//! Slips that belong to one language or its library.

use super::{Proposer, is_target, spliced};
use crate::{
    repair::{change::Kind, grammar::*},
    submission::language::syntax::Node,
};

/// Each function, and one that is often wanted in its place.
const CPP_NAMES: [(&str, &str); 4] = [
    ("partition", "stable_partition"),
    ("sort", "stable_sort"),
    ("front", "back"),
    ("back", "front"),
];
const PYTHON_NAMES: [(&str, &str); 3] =
    [("str", "hex"), ("copy", "deepcopy"), ("append", "extend")];

impl<'t> Proposer<'t> {
    pub(super) fn of_idioms(&mut self, node: Node<'t>) {
        match self.grammar {
            Grammar::Python => self.python(node),
            Grammar::C => self.declarations(node),
            Grammar::Cpp => {
                self.declarations(node);
                self.references(node);
                self.hexadecimal(node);
            }
        }
        let names: &[_] = if self.is_python() { &PYTHON_NAMES } else { &CPP_NAMES };
        if let Some(name) = callee(node)
            && let Some((_, other)) = names.iter().find(|(it, _)| *it == name.text())
        {
            self.replace(Kind::Call, name, *other);
        }
        self.lost_result(node);
    }

    fn declarations(&mut self, node: Node<'t>) {
        if node.kind() != "declaration" || enclosing(node, BLOCK).is_none() {
            return;
        }
        if let Some(rest) =
            node.text().strip_prefix("static ").filter(|it| !it.starts_with("const"))
        {
            self.replace(Kind::FirstValue, node, rest);
        }
        let type_name = node.text_of("type");
        for declarator in node.fields("declarator") {
            let value = match (declarator.kind(), type_name) {
                (_, _) if type_name.contains("array") && declarator.kind() == "identifier" => "{}",
                ("array_declarator", "int" | "bool") => " = {0}",
                ("identifier", "bool") => " = false",
                ("identifier", "int" | "size_t" | "std::size_t" | "unsigned") => " = 0",
                _ => continue,
            };
            self.replace(Kind::FirstValue, declarator, format!("{}{value}", declarator.text()));
        }
    }

    /// A copy that is changed, where the original was meant.
    fn references(&mut self, node: Node<'t>) {
        let (Some(declarator), Some(type_name)) = (node.field("declarator"), node.field("type"))
        else {
            return;
        };
        let name = match node.kind() {
            "parameter_declaration" | "for_range_loop" => Some(declarator),
            _ if declarator.field("value").is_some_and(|it| it.is(SUBSCRIPT)) => {
                declarator.field("declarator")
            }
            _ => None,
        };
        let Some(name) = name.filter(|it| it.kind() == "identifier") else { return };
        let mut around = [node].into_iter().chain(node.ancestors());
        let Some(scope) = around.find(|it| it.is(FUNCTION) || it.is(BLOCK) || it.is(LOOP)) else {
            return;
        };
        // A function that gives a result has every right to work on a copy.
        let gives_a_result = scope.is(FUNCTION) && !["void", ""].contains(&scope.text_of("type"));
        if gives_a_result || node.text().starts_with("const") || type_name.text() == "Move" {
            return;
        }
        let mut mentions = scope.find(&["identifier"]);
        mentions.retain(|it| it.text() == name.text() && it.id() != name.id());
        if mentions.into_iter().any(|mention| self.may_change(mention)) {
            self.replace(Kind::Reference, type_name, format!("{}&", type_name.text()));
        }
    }

    /// Whether the variable is written to here, or is handed to what may write to it.
    fn may_change(&self, mention: Node<'t>) -> bool {
        let whole = whole_of(mention);
        let is_called = mention.parent().is_some_and(|it| it.is(CALL));
        let is_passed = whole.parent().is_some_and(|it| it.kind() == "argument_list");
        let is_changed = is_target(whole) || is_passed || calls(whole, &["erase", "push_back"]);
        is_changed && !is_called && !self.variables.is_number(mention)
    }

    fn hexadecimal(&mut self, node: Node<'t>) {
        let arguments = node.children_of("arguments");
        if calls(node, &["stoi", "stol", "stoul", "stoll", "stoull"]) {
            match arguments[..] {
                [text] => self.replace(Kind::Call, text, format!("{}, nullptr, 16", text.text())),
                [_, _, radix] => self.replace(Kind::Call, radix, "16"),
                _ => {}
            }
        }
        let Some([left, sign, right]) =
            operands(node).filter(|[_, sign, _]| ["<<", ">>"].contains(&sign.text()))
        else {
            return;
        };
        if right.text().ends_with("uppercase") || right.text().ends_with("showbase") {
            self.replace(Kind::Spelling, node, left.text());
        } else if right.text().ends_with("hex") && sign.text() == "<<" {
            self.replace(Kind::Spelling, right, format!("\"0x\" << {}", right.text()));
        } else if !right.is(STRING)
            && !self.variables.is_number(left)
            && !left.text().contains("hex")
        {
            self.replace(
                Kind::Spelling,
                right,
                format!("std::hex {} {}", sign.text(), right.text()),
            );
        }
    }

    fn python(&mut self, node: Node<'t>) {
        let text = node.text();
        if let (true, [digits]) = (calls(node, &["int"]), &node.children_of("arguments")[..]) {
            self.replace(Kind::Call, *digits, format!("{}, 16", digits.text()));
        }
        if calls(node, &["zip"]) && text.contains('*') {
            self.replace(Kind::Result, node, format!("[list(row) for row in {text}]"));
        } else if calls(node, &["reversed", "zip", "filter", "map"]) {
            self.replace(Kind::Result, node, format!("list({text})"));
        }
        self.reversal(node);
        let Some([left, sign, right]) = operands(node) else { return };
        if let ("*", "list", [row]) = (sign.text(), left.kind(), &left.children()[..])
            && row.text().starts_with('[')
        {
            self.replace(
                Kind::Reference,
                node,
                format!("[{} for _ in range({})]", row.text(), right.text()),
            );
        }
        if sign.text() != "=" {
            return;
        }
        // The caller's list, or a row that a loop hands out, stays as it was.
        let is_given = node.ancestors().any(|it| {
            let names = if it.is(LOOP) { it.field("left") } else { it.field("parameters") };
            names.is_some_and(|it| {
                it.find(&["identifier"]).iter().any(|it| it.text() == left.text())
            })
        });
        if is_given && !self.variables.is_number(left) {
            self.replace(Kind::Reference, left, format!("{}[:]", left.text()));
        }
        if (right.is(&["identifier", "attribute"]) || right.is(SUBSCRIPT))
            && !left.is(SUBSCRIPT)
            && !self.variables.is_number(right)
        {
            self.replace(Kind::Reference, right, format!("{}[:]", right.text()));
            self.replace(Kind::Reference, right, format!("[row[:] for row in {}]", right.text()));
        }
        if calls(right, &["reverse", "sort", "append"]) {
            self.replace(Kind::Result, node, right.text());
        }
    }

    /// One too many, one too few, or on the wrong side of a transposition.
    fn reversal(&mut self, node: Node<'t>) {
        const REVERSED: &str = "[::-1]";
        let transposed = |node: Node<'t>| node.find(&["list_splat"]).first()?.children().pop();
        if let Some(list) =
            node.field("value").filter(|_| node.is(SUBSCRIPT) && node.text().ends_with(REVERSED))
        {
            self.replace(Kind::Direction, node, list.text());
            if let Some(rows) = transposed(list) {
                self.replace(
                    Kind::Direction,
                    node,
                    spliced(list, rows, &format!("{}{REVERSED}", rows.text())),
                );
            }
        }
        let is_result = node.parent().is_some_and(|it| {
            it.kind() == "return_statement" || it.is(ASSIGNMENT) && node.is_the(it.field("right"))
        });
        let is_list = node.is(&["identifier", "list_comprehension"]) || node.is(CALL);
        if is_result && is_list && !self.variables.is_number(node) {
            self.replace(Kind::Missing, node, format!("{}{REVERSED}", node.text()));
        }
    }

    /// A call whose result is dropped, or one that has none.
    fn lost_result(&mut self, statement: Node<'t>) {
        let Some(value) = expression(statement) else { return };
        if value.is(SUBSCRIPT) && self.is_python() {
            let array = indexing(value).map_or(value, |[array, _]| array);
            if self.is_local(array) {
                self.replace(Kind::Result, value, format!("{} = {}", array.text(), value.text()));
            }
        }
        let Some(name) = callee(value) else {
            // `x.reverse` without its brackets, or `x * 2` without its `=`.
            if value.is(MEMBER) {
                self.replace(Kind::Call, value, format!("{}()", value.text()));
            } else if let Some([left, sign, _]) = operands(value).filter(|_| operator(value) == "*")
                && left.is(SUBSCRIPT)
            {
                self.replace(Kind::Operator, sign, "*=");
            }
            return;
        };
        let is_called = |it: &&Node<'t>| declared(**it).is_some_and(|it| it.text() == name.text());
        let gives_a_result =
            self.functions.iter().find(is_called).map_or(name.text() == "reversed", |function| {
                let returns = function.find(&["return_statement"]);
                function.text_of("type") != "void"
                    && returns.iter().any(|it| !it.children().is_empty())
            });
        if !gives_a_result {
            return;
        }
        if let Some(&first) = value
            .children_of("arguments")
            .first()
            .filter(|it| self.is_local(**it) || it.is(SUBSCRIPT) || it.is(MEMBER))
        {
            self.replace(Kind::Result, value, format!("{} = {}", first.text(), value.text()));
            if self.is_python() {
                self.replace(
                    Kind::Result,
                    value,
                    format!("{}[:] = {}", first.text(), value.text()),
                );
            }
        }
        if self.is_python() && enclosing(statement, FUNCTION).is_some() {
            self.replace(Kind::Result, value, format!("return {}", value.text()));
        }
    }
}
