//! Finds `move_0x800`, and the namespace that it is in, in C++ text.

const FUNCTION: &str = "move_0x800";

/// Whether this text has the function's body, and not only a declaration, a call or a comment.
pub(crate) fn defines_the_function(text: &str) -> bool {
    outline(text).has_body
}

/// The namespaces of the function and of `Move`, outermost first. `text` has been preprocessed.
pub(crate) fn namespaces(text: &str) -> (Vec<&str>, Option<Vec<&str>>) {
    let Outline { functions, enums, .. } = outline(text);
    // If there are several, the one beside `Move` is the one that the question asks for.
    match functions.iter().find(|home| enums.contains(home)) {
        Some(home) => (home.clone(), Some(home.clone())),
        None => (functions.last().cloned().unwrap_or_default(), enums.last().cloned()),
    }
}

#[derive(Default)]
struct Outline<'a> {
    /// The namespaces that declare the function, and those that declare `Move`.
    functions: Vec<Vec<&'a str>>,
    enums: Vec<Vec<&'a str>>,
    has_body: bool,
}

fn outline(text: &str) -> Outline<'_> {
    let tokens: Vec<&str> = Tokens(text).collect();
    let mut outline = Outline::default();
    // For each open brace, the names of its namespace, or `None` for a class or a function body.
    let mut scopes: Vec<Option<Vec<&str>>> = Vec::new();
    let mut statement = 0;
    for (at, &token) in tokens.iter().enumerate() {
        let so_far = &tokens[statement..at];
        let namespace =
            || scopes.iter().cloned().collect::<Option<Vec<_>>>().map(|names| names.concat());
        match token {
            "{" => scopes.push(namespace_opened_by(so_far)),
            "}" => drop(scopes.pop()),
            "Move" if so_far.contains(&"enum") => outline.enums.extend(namespace()),
            FUNCTION if matches!(tokens.get(at + 1), Some(&("(" | "="))) => {
                let home = namespace();
                // A brace that is missing further up must not hide the student's attempt.
                let is_head = home.is_some() || so_far.last() == Some(&"void");
                let next = tokens[at..].iter().find(|token| matches!(**token, "{" | ";"));
                outline.has_body |= is_head && next == Some(&"{");
                outline.functions.extend(home.filter(|_| so_far.last() != Some(&":")));
            }
            _ => {}
        }
        if matches!(token, "{" | "}" | ";") {
            statement = at + 1;
        }
    }
    outline
}

/// The names in `namespace a::b`. What is in an inline or unnamed namespace, or in an `extern`
/// block, is visible outside it, so those have none.
fn namespace_opened_by<'a>(statement: &[&'a str]) -> Option<Vec<&'a str>> {
    let Some(keyword) = statement.iter().position(|&token| token == "namespace") else {
        return (statement == ["extern", "\""]).then(Vec::new);
    };
    let mut words: Vec<&str> =
        statement[keyword + 1..].iter().copied().filter(|&token| token != ":").collect();
    if let Some(attributes) = words.iter().rposition(|&token| token == "]") {
        words.drain(..=attributes);
    }
    let named = words.into_iter().take_while(|&word| word != "inline" && word != "__attribute__");
    Some(named.filter(|_| !statement[..keyword].contains(&"inline")).collect())
}

/// Words and single marks. A literal is the one token `"`; comments and directives are skipped.
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let text = self.0.trim_start();
            let first = text.chars().next()?;
            let through = |end: &str, from: usize| {
                text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
            };
            let (length, token) = if text.starts_with("//") || first == '#' {
                let mut lines = text.split_inclusive('\n');
                let continued: usize = lines
                    .by_ref()
                    .take_while(|line| line.trim_end().ends_with('\\'))
                    .map(str::len)
                    .sum();
                (through("\n", continued), None)
            } else if text.starts_with("/*") {
                (through("*/", 2), None)
            } else if first == '"' || first == '\'' {
                let mut escaped = false;
                let end = text[1..].find(|c| {
                    !std::mem::replace(&mut escaped, false) && {
                        escaped = c == '\\';
                        c == first || c == '\n'
                    }
                });
                (end.map_or(text.len(), |at| at + 2), Some("\""))
            } else {
                // In a number, an apostrophe separates digits.
                let in_word = |c: char| {
                    c.is_alphanumeric() || c == '_' || (c == '\'' && first.is_ascii_digit())
                };
                let (word, rest) = text.split_at(
                    text.find(|c| !in_word(c)).unwrap_or(text.len()).max(first.len_utf8()),
                );
                match rest
                    .strip_prefix('"')
                    .filter(|_| matches!(word, "R" | "LR" | "uR" | "UR" | "u8R"))
                    .and_then(|rest| rest.split_once('('))
                {
                    Some((delimiter, _)) => {
                        (through(&format!("){delimiter}\""), word.len()), Some("\""))
                    }
                    None => (word.len(), Some(word)),
                }
            };
            self.0 = &text[length..];
            if token.is_some() {
                return token;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_namespace_is_found_however_it_is_written() {
        let body = "template <size_t n> void move_0x800(G<n>& g, Move d) {}";
        for (before, after, expected) in [
            ("", "", ""),
            ("namespace game {", "}", "game"),
            ("namespace a::b { namespace c {", "}}", "a::b::c"),
            ("namespace a { inline namespace v1 { namespace {", "}}}", "a"),
            ("namespace old {} using namespace std; namespace q2 {", "}", "q2"),
            (
                "namespace q2 { auto s = \"}\\\"}\"; auto r = R\"x(\"})x\"; char c = '}'; int n = 1'000;",
                "}",
                "q2",
            ),
            (
                "// namespace no {\n/* namespace no { */\n#define X \\\n {\nnamespace yes {",
                "}",
                "yes",
            ),
            ("namespace game { enum class Move {};", "} void move_0x800(int) {}", "game"),
            (
                "namespace game { void move_0x800(G&, Move); } namespace test { void t() {",
                "}}",
                "game",
            ),
        ] {
            let text = format!("{before}\n{body}\n{after}");
            assert_eq!(namespaces(&text).0.join("::"), expected, "{text}");
        }
    }

    #[test]
    fn only_a_body_defines_the_function() {
        assert!(defines_the_function(
            "template <size_t n = 4> auto move_0x800(G& g, Move d) -> void { }"
        ));
        assert!(defines_the_function("void game::move_0x800(G& g, Move d) { }"));
        assert!(!defines_the_function(
            "void move_0x800(G& g, Move d); int main() { move_0x800(g, d); }"
        ));
        assert!(!defines_the_function("// void move_0x800(G& g, Move d) { }"));
        assert!(!defines_the_function("TEST_CASE(\"x\") { if (move_0x800(g, d)) { } }"));
    }
}
