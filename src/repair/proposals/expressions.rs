//! The wrong operator, variable, direction or function.

use super::{Proposer, is_in_a_test, is_name_only, is_target, kind_at};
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
                for &other in *others {
                    // That mostly switches a loop off, so it is a last resort.
                    let turns_round = is_comparison
                        && !other.contains(&token.text()[..1])
                        && other.starts_with(['<', '>']);
                    self.replace(if turns_round { Kind::Condition } else { kind }, token, other);
                }
            }
        }
        let Some([left, sign, right]) = operands(node) else { return };
        let is_statement = node.parent().is_some_and(|it| it.kind() == "expression_statement");
        match sign.text() {
            "=" if is_in_a_test(node) => self.replace(Kind::Comparison, sign, "=="),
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
                // As in `direction == "up" or "down"`.
                if let Some([subject, equals, _]) = operands(left)
                    && operands(right).is_none()
                    && self.is_python()
                {
                    let whole = format!("{} {} {}", subject.text(), equals.text(), right.text());
                    self.replace(Kind::Comparison, right, whole);
                }
                // The left is tested first, and the right is skipped if that decides.
                let has_index = |side: Node<'t>| !side.find(SUBSCRIPT).is_empty();
                if right.is(CALL) || (has_index(left) && !has_index(right)) {
                    self.exchange(Kind::Condition, left, right);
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
        // In a table, a sign is that of a direction's step.
        let sign =
            if node.is_within(TABLE) { Kind::Direction } else { kind_at(node, Kind::Constant) };
        if let [minus, inner] = node.parts()[..]
            && minus.text() == "-"
        {
            self.replace(sign, node, inner.text());
        }
        if let Some(value) = integer(node).filter(|value| value.abs() == 1)
            && node.parent().is_some_and(|it| !it.is(BINARY) && !it.kind().starts_with("unary"))
        {
            self.replace(sign, node, (-value).to_string());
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
        let Some(parent) = node.parent() else { return };
        let is_declared = is_name_only(node) && !parent.is(&["qualified_identifier", "attribute"]);
        let is_label = [node, parent].iter().any(|it| {
            it.is_the(
                it.parent()
                    .filter(|it| it.kind() == "case_statement")
                    .and_then(|it| it.field("value")),
            )
        });
        let is_name = node.is(&["identifier", "field_identifier"]) && !is_declared;
        if !(is_name || node.is(STRING)) || is_label {
            return;
        }
        let is_variable = self.variables.named(node.text(), node).is_some();
        for text in with_other_directions(node.text()) {
            let mut keys = parent
                .parent()
                .map(Node::children)
                .unwrap_or_default()
                .into_iter()
                .filter_map(|it| it.field("key"));
            if node.is_the(parent.field("key")) {
                // A table has each direction once.
                if let Some(other) =
                    keys.find(|it| it.text() == text && it.range().start > node.range().start)
                {
                    self.exchange(Kind::Direction, node, other);
                }
            } else if node.is(STRING)
                || self.root.text().contains(&text)
                    && is_variable == self.variables.named(&text, node).is_some()
            {
                self.replace(Kind::Direction, node, text);
            }
        }
        if string(node).is_some_and(|word| {
            Direction::ALL.iter().any(|it| it.name().eq_ignore_ascii_case(word))
        }) {
            self.replace(Kind::Direction, node, node.text().to_lowercase());
        }
    }

    fn other_variables(&mut self, node: Node<'t>) {
        let own = self.variables.named(node.text(), node).map(|it| it.of_type.clone());
        let is_loop_head =
            node.parent().is_some_and(|it| it.is(LOOP) || it.kind() == "for_in_clause");
        let is_owner = node.parent().is_some_and(|it| it.is(MEMBER));
        let is_written = is_owner || is_target(whole_of(node));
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
            && integer(one).zip(integer(other)).is_none()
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

/// The text with each other direction for the one that it names, in the same case.
fn with_other_directions(text: &str) -> Vec<String> {
    let spellings = Direction::ALL.map(|direction| {
        let name = direction.name();
        [name.into(), name.to_uppercase(), name[..1].to_uppercase() + &name[1..]]
    });
    let mut texts = Vec::new();
    for (case, own) in spellings.iter().flat_map(|it| it.iter().enumerate()) {
        if text.contains(own) {
            texts.extend(spellings.iter().map(|other| text.replace(own, &other[case])));
        }
    }
    texts
}
