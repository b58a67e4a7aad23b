//! Slips that belong to one language or its library.

use super::{Proposer, is_target};
use crate::{
    repair::{change::Kind, grammar::*, variables::Type},
    submission::language::syntax::Node,
};

/// Each function, and one that is often wanted in its place.
const NAMES: [(&str, &str); 8] = [
    ("partition", "stable_partition"),
    ("sort", "stable_sort"),
    ("begin", "rbegin"),
    ("front", "back"),
    ("back", "front"),
    ("str", "hex"),
    ("copy", "deepcopy"),
    ("append", "extend"),
];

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
        if let Some(name) = callee(node)
            && let Some((_, other)) = NAMES.iter().find(|(it, _)| *it == name.text())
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
        let is_copy = match node.kind() {
            "parameter_declaration" | "for_range_loop" => {
                node.field("declarator").is_some_and(|it| it.kind() == "identifier")
            }
            "declaration" => node.field("declarator").is_some_and(|it| {
                it.field("declarator").is_some_and(|it| it.kind() == "identifier")
                    && it.field("value").is_some_and(|it| it.is(SUBSCRIPT))
            }),
            _ => false,
        };
        let name = node.field("declarator").and_then(declared);
        let scope = if node.is(LOOP) {
            Some(node)
        } else {
            node.ancestors().find(|it| it.is(FUNCTION) || it.is(BLOCK))
        };
        let (true, Some(name), Some(scope), Some(type_name)) =
            (is_copy, name, scope, node.field("type"))
        else {
            return;
        };
        let is_changed = scope
            .find(&["identifier"])
            .into_iter()
            .filter(|it| it.text() == name.text() && it.id() != name.id())
            .any(|mention| {
                let whole = mention
                    .ancestors()
                    .take_while(|it| base(*it).id() == mention.id())
                    .last()
                    .unwrap_or(mention);
                let is_passed = whole.parent().is_some_and(|it| it.kind() == "argument_list");
                let is_number = self
                    .variables
                    .named(name.text(), mention)
                    .is_some_and(|it| it.of_type == Type::Number);
                is_target(whole)
                    || !is_number && (is_passed || calls(whole, &["erase", "push_back"]))
            });
        // A function that gives a result has every right to work on a copy.
        let gives_a_result = scope.is(FUNCTION) && !["void", ""].contains(&scope.text_of("type"));
        if is_changed
            && !gives_a_result
            && !node.text().starts_with("const")
            && type_name.text() != "Move"
        {
            self.replace(Kind::Reference, type_name, format!("{}&", type_name.text()));
        }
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
        if left.kind() == "identifier" && !self.variables.is_number(left) {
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
                function.find(&["return_statement"]).iter().any(|it| !it.children().is_empty())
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
