//! Lists the functions that C or C++ text defines.

use super::{
    scan::{Namespace, namespace_of, namespace_opened_by},
    tokens::tokens,
};

/// A bracket after one of these does not hold parameters.
const NOT_NAMES: [&str; 7] =
    ["__attribute__", "__declspec", "alignas", "decltype", "noexcept", "requires", "operator"];

#[derive(Clone)]
pub(in crate::submission::language) struct Function<'a> {
    pub name: &'a str,
    /// `None` for a member of a class.
    pub namespace: Option<Namespace<'a>>,
    /// The last token of its return type.
    pub returns: &'a str,
    /// The tokens of each.
    pub parameters: Vec<Vec<&'a str>>,
}

/// Only those that have a body here, in order.
pub(in crate::submission::language) fn functions(text: &str) -> Vec<Function<'_>> {
    let tokens = tokens(text);
    let mut functions = Vec::new();
    let mut scopes = Vec::new();
    let mut statement = 0;
    let mut at = 0;
    while let Some(&token) = tokens.get(at) {
        let so_far = &tokens[statement..at];
        match token {
            "(" => at = closing(&tokens, at),
            "{" => match head(so_far, namespace_of(&scopes)) {
                Some(function) => {
                    functions.push(function);
                    at = closing(&tokens, at);
                }
                None => scopes.push(namespace_opened_by(so_far)),
            },
            "}" => drop(scopes.pop()),
            _ => {}
        }
        at += 1;
        if matches!(token, "{" | "}" | ";") {
            statement = at.min(tokens.len());
        }
    }
    functions
}

/// Where the bracket at `open` is closed, or the end if it never is.
fn closing(tokens: &[&str], open: usize) -> usize {
    let close = if tokens[open] == "(" { ")" } else { "}" };
    let mut depth = 0;
    for (at, &token) in tokens.iter().enumerate().skip(open) {
        depth += i32::from(token == tokens[open]) - i32::from(token == close);
        if depth == 0 {
            return at;
        }
    }
    tokens.len()
}

/// The function whose body follows these tokens, if one does.
fn head<'a>(tokens: &[&'a str], namespace: Option<Namespace<'a>>) -> Option<Function<'a>> {
    let mut open = 0;
    loop {
        open += tokens.get(open..)?.iter().position(|&token| token == "(")?;
        let close = closing(tokens, open);
        let (&name, before) = tokens[..open].split_last()?;
        if is_name(name) && !NOT_NAMES.contains(&name) && before.last() != Some(&"=") {
            let returns = before.last().copied().unwrap_or_default();
            let namespace = if returns == ":" { None } else { namespace };
            let parameters = split_parameters(&tokens[open + 1..close]);
            return Some(Function { name, namespace, returns, parameters });
        }
        open = close;
    }
}

fn split_parameters<'a>(tokens: &[&'a str]) -> Vec<Vec<&'a str>> {
    if matches!(tokens, [] | ["void"]) {
        return Vec::new();
    }
    let mut parameters = Vec::new();
    let mut parameter = Vec::new();
    let mut depth = 0;
    for &token in tokens {
        match token {
            "(" | "<" | "{" => depth += 1,
            ")" | ">" | "}" => depth -= 1,
            _ => {}
        }
        if token == "," && depth == 0 {
            parameters.push(std::mem::take(&mut parameter));
        } else {
            parameter.push(token);
        }
    }
    parameters.push(parameter);
    parameters
}

fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// Where a parameter's own name is among its tokens, if it has one.
pub(in crate::submission::language) fn name_in(parameter: &[&str]) -> Option<usize> {
    let end = parameter.iter().position(|token| matches!(*token, "[" | ")" | "="));
    let last = end.unwrap_or(parameter.len()).checked_sub(1)?;
    if last > 0 && is_name(parameter[last]) { Some(last) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_bodies_count_and_each_has_its_place_and_parameters() {
        let text = "int declared(int); // void commented() {}
            namespace a { template <class T = f(1)> __attribute__((hot))
              bool first(std::array<int, 4>& row, T t = {}) { if (x) { g(); } }
              struct S { void method() const {} }; }
            void S::apart(void) {}
            int table[] = { f(1) }; static long last(int b[4][4]) { \"}\"; }
            void cut(";
        let found: Vec<_> = functions(text)
            .iter()
            .map(|it| (it.name, it.namespace.clone(), it.returns, it.parameters.len()))
            .collect();
        let expected = [
            ("first", Some(vec!["a"]), "bool", 2),
            ("method", None, "void", 0),
            ("apart", None, ":", 0),
            ("last", Some(vec![]), "long", 1),
        ];
        assert_eq!(found, expected);
    }
}
