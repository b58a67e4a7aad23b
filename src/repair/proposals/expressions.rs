//! The wrong operator, variable, direction or function.

use super::{Proposer, is_name_only, is_target, kind_at};
use crate::{
    Direction,
    repair::{change::Kind, grammar::*, variables::Type},
    submission::language::syntax::Node,
};

/// How many other variables are tried in the place of one.
const MOST_VARIABLES: usize = 4;

/// Each token, and what it is mistaken for.
const OPERATORS: [(&str, &[&str]); 21] = [
    ("<", &["<=", ">"]),
    ("<=", &["<", ">="]),
    (">", &[">=", "<"]),
    (">=", &[">", "<="]),
    ("==", &["!="]),
    ("!=", &["=="]),
    ("is", &["=="]),
    ("is not", &["!="]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("**", &["*"]),
    ("^", &["*"]),
    ("+=", &["-=", "=", "*="]),
    ("-=", &["+="]),
    ("*=", &["+="]),
    ("++", &["--"]),
    ("--", &["++"]),
];

impl<'t> Proposer<'t> {
    pub(super) fn of_expressions(&mut self, node: Node<'t>) {
        self.operators(node);
        self.truth(node);
        self.directions(node);
        if node.kind() == "identifier" && !is_name_only(node) {
            self.other_variables(node);
        }
        if node.is(CALL) {
            self.other_functions(node);
        }
    }

    fn operators(&mut self, node: Node<'t>) {
        if !node.is(BINARY) && !node.is(ASSIGNMENT) && node.kind() != "update_expression" {
            return;
        }
        let is_text = node.children().iter().any(|it| it.is(STRING));
        for token in node.parts() {
            let Some((_, others)) = OPERATORS.iter().find(|(it, _)| *it == token.kind()) else {
                continue;
            };
            let is_comparison = COMPARISONS.contains(&others[0]);
            let kind = kind_at(node, if is_comparison { Kind::Comparison } else { Kind::Operator });
            // A compiler would refuse to subtract strings.
            if is_comparison || !is_text {
                others.iter().for_each(|&other| self.replace(kind, token, other));
            }
        }
        let Some([left, sign, right]) = operands(node) else { return };
        let is_statement = node.parent().is_some_and(|it| it.kind() == "expression_statement");
        let is_tested = enclosing(node, BRANCH)
            .and_then(condition)
            .is_some_and(|it| it.range().contains(&node.range().start));
        match sign.text() {
            "=" if is_tested => self.replace(Kind::Comparison, sign, "=="),
            "==" if is_statement && (left.is(SUBSCRIPT) || self.is_local(left)) => {
                self.replace(Kind::Operator, sign, "=")
            }
            "=" if left.is(SUBSCRIPT) && right.is(SUBSCRIPT) => {
                self.exchange(Kind::Index, left, right);
                self.replace(Kind::Operator, sign, "+=");
            }
            "=" if self.variables.is_number(left) && !left.text().contains(',') => {
                self.replace(Kind::Operator, sign, "+=")
            }
            "*" | "*=" if integer(right).is_none() && !right.is(BINARY) => {
                self.replace(Kind::Constant, right, "2")
            }
            "+" if integer(right) == Some(2) => self.replace(Kind::Operator, sign, "*"),
            "/" if self.is_python() => self.replace(Kind::Operator, sign, "//"),
            "&&" | "||" | "and" | "or" => {
                self.replace(Kind::Condition, node, left.text());
                self.replace(Kind::Condition, node, right.text());
                // A call on the right is skipped when the left decides.
                if right.is(CALL) {
                    self.exchange(Kind::Order, left, right);
                }
            }
            _ => {}
        }
    }

    fn truth(&mut self, node: Node<'t>) {
        let opposites = [["true", "false"], ["True", "False"]];
        if let Some(pair) = opposites.iter().find(|pair| pair.contains(&node.text())) {
            pair.iter().for_each(|&word| self.replace(Kind::Constant, node, word));
        }
        if let [not, inner] = node.parts()[..]
            && ["!", "not"].contains(&not.text())
        {
            self.replace(Kind::Condition, node, inner.text());
        }
        if let [minus, inner] = node.parts()[..]
            && minus.text() == "-"
        {
            self.replace(kind_at(node, Kind::Constant), node, inner.text());
        }
        if let Some(value) = integer(node).filter(|value| value.abs() == 1)
            && node.parent().is_some_and(|it| !it.is(BINARY) && !it.kind().starts_with("unary"))
        {
            self.replace(kind_at(node, Kind::Constant), node, (-value).to_string());
        }
        if let Some(test) =
            condition(node).filter(|it| !it.is(BINARY) && it.parts().len() != 2 || it.is(CALL))
        {
            let not = if self.is_python() { "not " } else { "!" };
            self.replace(Kind::Condition, test, format!("{not}{}", test.text()));
        }
    }

    /// In `Move::left`, `LEFT`, `"left"` or `slide_left`.
    fn directions(&mut self, node: Node<'t>) {
        let is_declared = is_name_only(node)
            && !node.parent().is_some_and(|it| it.is(&["qualified_identifier", "attribute"]));
        let is_label = node.ancestors().take(2).any(|it| {
            it.kind() == "case_statement"
                && it.field("value").is_some_and(|it| it.range().contains(&node.range().start))
        });
        if !(node.is(&["identifier", "field_identifier"]) || node.is(STRING))
            || is_declared
            || is_label
        {
            return;
        }
        let cases: [fn(&str) -> String; 3] =
            [str::to_lowercase, str::to_uppercase, |word| word[..1].to_uppercase() + &word[1..]];
        for (direction, case) in
            Direction::ALL.into_iter().flat_map(|it| cases.map(|case| (it, case)))
        {
            for other in Direction::ALL {
                let text = node.text().replace(&case(direction.name()), &case(other.name()));
                if node.is(STRING) || self.root.text().contains(&text) {
                    self.replace(Kind::Direction, node, text);
                }
            }
        }
        if let Some(word) = string(node)
            .filter(|word| Direction::ALL.iter().any(|it| it.name().eq_ignore_ascii_case(word)))
        {
            self.replace(Kind::Direction, node, node.text().replace(word, &word.to_lowercase()));
        }
    }

    fn other_variables(&mut self, node: Node<'t>) {
        let own = self.variables.named(node.text(), node).map(|it| it.of_type.clone());
        let is_loop_head =
            node.parent().is_some_and(|it| it.is(LOOP) || it.kind() == "for_in_clause");
        let is_written = is_target(node);
        let mut others = self.variables.in_scope(node);
        others.retain(|other| {
            let fits = match &own {
                Some(own) => *own != Type::Unknown && other.of_type == *own,
                // Only Python gets this far with a name that is mistyped.
                None => {
                    self.is_python()
                        && node.text().len() > 2
                        && strsim::damerau_levenshtein(node.text(), other.name) <= 2
                }
            };
            fits && other.name != node.text() && !(is_written && (other.is_fixed || is_loop_head))
        });
        let names = Vec::from_iter(others.iter().take(MOST_VARIABLES).map(|it| it.name));
        for name in names {
            self.replace(Kind::Variable, node, name);
        }
    }

    fn other_functions(&mut self, call: Node<'t>) {
        let arguments = call.children_of("arguments");
        if let [.., one, other] = arguments[..]
            && self.variables.is_number(one)
            && self.variables.is_number(other)
        {
            self.exchange(Kind::Call, one, other);
        }
        let Some(name) = callee(call) else { return };
        let is_called =
            |function: &&Node<'t>| declared(**function).is_some_and(|it| it.text() == name.text());
        let Some(&called) = self.functions.iter().find(is_called) else { return };
        let caller = enclosing(call, FUNCTION);
        for function in self.functions.clone() {
            let is_visible = self.is_python() || function.range().end < call.range().start;
            if let Some(other) = declared(function)
                && signature(function) == signature(called)
                && !function.is_the(caller)
                && is_visible
            {
                self.replace(Kind::Call, name, other.text());
            }
        }
    }

    pub(super) fn is_local(&self, node: Node<'t>) -> bool {
        self.variables.named(node.text(), node).is_some_and(|it| !it.is_fixed)
    }
}

/// The types of its result and its parameters, which in Python are all empty.
fn signature<'t>(function: Node<'t>) -> Vec<&'t str> {
    let list = function.find(&["parameters", "parameter_list"]).into_iter().next();
    let parameters = list.map(Node::children).unwrap_or_default();
    [function].iter().chain(&parameters).map(|it| it.text_of("type")).collect()
}
