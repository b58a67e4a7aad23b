//! The variables of a file, and enough of their types to tell which could stand for which.

use super::grammar::*;
use crate::submission::language::syntax::Node;
use std::ops::Range;

const INTEGER_TYPES: [&str; 6] = ["int", "size_t", "unsigned", "long", "short", "size_type"];

#[derive(Clone, PartialEq)]
pub(super) enum Type {
    Number,
    /// As it is declared. In Python that is nothing.
    Other(String),
    /// An `auto` that is no number, or a pattern.
    Unknown,
}

pub(super) struct Variable<'t> {
    pub name: &'t str,
    pub of_type: Type,
    /// It is a constant, or is outside any function.
    pub is_fixed: bool,
    scope: Range<usize>,
}

pub(super) struct Variables<'t>(Vec<Variable<'t>>);

impl<'t> Variables<'t> {
    pub fn of(root: Node<'t>, grammar: Grammar) -> Variables<'t> {
        let mut variables = Variables(Vec::new());
        if grammar == Grammar::Python {
            variables.read_python(root);
        } else {
            variables.read_c(root);
        }
        variables
    }

    fn read_c(&mut self, root: Node<'t>) {
        let kinds = ["declaration", "parameter_declaration", "for_range_loop", "preproc_def"];
        for declaration in root.find(&kinds) {
            let owners = ["template_declaration", "compound_statement", "for_statement"];
            let owner = match declaration.kind() {
                "for_range_loop" => Some(declaration),
                "parameter_declaration" => {
                    let around = declaration.ancestors();
                    around.take(4).find(|it| {
                        it.is(FUNCTION) || it.is(&["template_declaration", "declaration"])
                    })
                }
                _ => declaration.ancestors().find(|it| it.is(&owners)),
            };
            let end = owner.unwrap_or(root).range().end;
            let is_local = owner.is_some_and(|it| it.kind() != "template_declaration");
            let type_name = declaration.text_of("type");
            for declarator in
                declaration.fields("declarator").into_iter().chain(declaration.field("name"))
            {
                let Some(name) = declared(declarator) else { continue };
                let value = declarator.field("value").or(declaration.field("value"));
                let shape = declarator
                    .field("declarator")
                    .filter(|_| value.is_some())
                    .unwrap_or(declarator);
                let marks = shape.text().replacen(name.text(), "", 1).replace(['&', ' '], "");
                let is_number = match type_name {
                    "" => value.is_some_and(|it| it.text().trim().parse::<i32>().is_ok()),
                    "auto" => {
                        value.is_some_and(|it| self.is_number(it) && !it.text().contains("begin"))
                    }
                    _ => {
                        !type_name.contains('<')
                            && INTEGER_TYPES.iter().any(|it| type_name.contains(it))
                    }
                };
                let of_type = if is_number && marks.is_empty() {
                    Type::Number
                } else if ["", "auto"].contains(&type_name) || marks.contains('(') {
                    Type::Unknown
                } else {
                    Type::Other(format!("{type_name}{marks}"))
                };
                let is_const = declaration.parts().iter().any(|it| it.text().starts_with("const"));
                let scope = declarator.range().end..end;
                self.0.push(Variable {
                    name: name.text(),
                    of_type,
                    is_fixed: is_const || !is_local,
                    scope,
                });
            }
        }
    }

    fn read_python(&mut self, root: Node<'t>) {
        for binding in root.find(&["assignment", "for_statement", "for_in_clause", "parameters"]) {
            let function = binding.ancestors().find(|it| it.is(FUNCTION));
            let owner = if binding.kind() == "for_in_clause" { binding.parent() } else { function };
            let scope = owner.unwrap_or(root);
            let targets = match binding.field("left") {
                Some(left) if left.kind().contains("pattern") => left.find(&["identifier"]),
                Some(left) => vec![left],
                None => Vec::from_iter(binding.children().into_iter().filter_map(declared)),
            };
            let value = binding.field("right");
            for target in targets {
                let is_part = target.parent().is_some_and(|it| it.is(SUBSCRIPT) || it.is(MEMBER));
                let is_known =
                    |it: &Variable<'_>| it.name == target.text() && it.scope == scope.range();
                if target.kind() != "identifier"
                    || is_part
                    || target.text() == "self"
                    || self.0.iter().any(is_known)
                {
                    continue;
                }
                let counts = value.is_some_and(|it| self.is_number(it) || calls(it, &["range"]));
                let is_number = counts || is_used_as_index(target.text(), scope);
                self.0.push(Variable {
                    name: target.text(),
                    of_type: if is_number { Type::Number } else { Type::Other(String::new()) },
                    is_fixed: owner.is_none(),
                    scope: scope.range(),
                });
            }
        }
    }

    /// Those that may be named here, the innermost first, and each name once.
    pub fn in_scope(&self, node: Node<'_>) -> Vec<&Variable<'t>> {
        let mut found =
            Vec::from_iter(self.0.iter().filter(|it| it.scope.contains(&node.range().start)));
        found.sort_by_key(|it| (it.name, it.scope.len()));
        found.dedup_by_key(|it| it.name);
        found.sort_by_key(|it| it.scope.len());
        found
    }

    pub fn named(&self, name: &str, node: Node<'_>) -> Option<&Variable<'t>> {
        let visible =
            self.0.iter().filter(|it| it.name == name && it.scope.contains(&node.range().start));
        visible.min_by_key(|it| it.scope.len())
    }

    /// Whether the variables that `code` takes from around it are also there at the end of `place`.
    pub fn can_move(&self, code: Node<'_>, place: usize) -> bool {
        code.find(&["identifier"]).into_iter().all(|name| {
            let Some(own) = self.named(name.text(), name) else { return true };
            let is_alike = |it: &Variable<'_>| {
                it.name == own.name && it.of_type == own.of_type && it.scope.contains(&place)
            };
            code.range().contains(&own.scope.start) || self.0.iter().any(is_alike)
        })
    }

    /// Whether it is a count or a position, which may be off by one.
    pub fn is_number(&self, node: Node<'_>) -> bool {
        if let Some([left, operator, right]) = operands(node) {
            let is_cell = |side: Node<'_>| side.is(SUBSCRIPT) || side.is(&["list", "string"]);
            return ["+", "-", "*", "/", "//", "%"].contains(&operator.text())
                && !is_cell(left)
                && !is_cell(right)
                && (self.is_number(left) || self.is_number(right));
        }
        match node.kind() {
            "identifier" => {
                self.named(node.text(), node).is_some_and(|it| it.of_type == Type::Number)
            }
            "attribute" => is_used_as_index(node.text(), node.ancestors().last().unwrap_or(node)),
            "parenthesized_expression" | "cast_expression" | "unary_operator" => {
                node.children().pop().is_some_and(|inner| self.is_number(inner))
            }
            _ => integer(node).is_some() || calls(node, &["len", "size", "length", "static_cast"]),
        }
    }
}

/// That is how Python's numbers are told from its lists.
fn is_used_as_index(name: &str, scope: Node<'_>) -> bool {
    fn is_term(name: &str, sum: Node<'_>) -> bool {
        sum.text() == name
            || sum.is(BINARY) && sum.children().into_iter().any(|it| is_term(name, it))
    }
    scope.find(&["subscript", "call"]).into_iter().any(|user| match indexing(user) {
        Some([_, index]) => is_term(name, index),
        None => {
            calls(user, &["range"])
                && user.children_of("arguments").into_iter().any(|it| is_term(name, it))
        }
    })
}
