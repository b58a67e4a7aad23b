//! Finds `move_0x800` and `Move` in C++ text.

use super::tokens::{LITERAL, tokens};
use crate::engine::Direction;

pub(super) const FUNCTION: &str = "move_0x800";

/// The names of nested namespaces, outermost first.
pub(in crate::submission::language) type Namespace<'a> = Vec<&'a str>;

/// What it takes to call the function.
pub(in crate::submission::language) struct Interface<'a> {
    pub namespace: Namespace<'a>,
    /// `None` if `Move` is not declared as an enum of that name. It may be an alias.
    pub namespace_of_move: Option<Namespace<'a>>,
    members: Vec<&'a str>,
}

impl<'a> Interface<'a> {
    /// The member of `Move` for a direction. The question leaves its letter case open.
    pub fn spelling(&self, direction: Direction) -> &'a str {
        member_for(&self.members, direction).unwrap_or(direction.name())
    }
}

fn member_for<'a>(members: &[&'a str], direction: Direction) -> Option<&'a str> {
    let name = direction.name();
    if members.contains(&name) {
        return Some(name);
    }
    members.iter().copied().find(|member| member.eq_ignore_ascii_case(name))
}

/// Whether this text has the function's body, and not only a declaration, a call or a comment.
pub(super) fn defines_the_function(text: &str) -> bool {
    outline(text).has_body
}

pub(super) fn has_main(text: &str) -> bool {
    tokens(text).windows(2).any(|pair| pair == ["main", "("])
}

/// `text` has been preprocessed. `home` is the function's namespace, if that is known.
pub(super) fn interface<'a>(text: &'a str, home: Option<Namespace<'a>>) -> Interface<'a> {
    let Outline { mut functions, moves, direction_enums, .. } = outline(text);
    if let Some(home) = home {
        functions = vec![home];
    }
    // If there are several, the one beside `Move` is the one that the question asks for.
    let beside_move = functions.iter().find(|home| moves.contains(home));
    let namespace = beside_move.or(functions.last()).cloned().unwrap_or_default();
    let namespace_of_move = beside_move.or(moves.last()).cloned();
    let home = namespace_of_move.as_ref().unwrap_or(&namespace);
    let likeliest = direction_enums
        .into_iter()
        .max_by_key(|found| (found.is_called_move, found.namespace.as_ref() == Some(home)));
    let members = likeliest.map(|found| found.members).unwrap_or_default();
    Interface { namespace, namespace_of_move, members }
}

#[derive(Default)]
struct Outline<'a> {
    /// The namespaces that declare the function, and those that declare an enum called `Move`.
    functions: Vec<Namespace<'a>>,
    moves: Vec<Namespace<'a>>,
    direction_enums: Vec<DirectionEnum<'a>>,
    has_body: bool,
}

/// An enum that has a member for each direction.
struct DirectionEnum<'a> {
    /// `None` in a class or a function.
    namespace: Option<Namespace<'a>>,
    is_called_move: bool,
    members: Vec<&'a str>,
}

fn outline(text: &str) -> Outline<'_> {
    let tokens = tokens(text);
    let mut outline = Outline::default();
    // For each open brace, the names of its namespace, or `None` for a class or a function body.
    let mut scopes: Vec<Option<Namespace<'_>>> = Vec::new();
    let mut statement = 0;
    for (at, &token) in tokens.iter().enumerate() {
        let so_far = &tokens[statement..at];
        let rest = &tokens[at + 1..];
        match token {
            "{" => {
                if so_far.contains(&"enum") {
                    let members = members_of_enum(rest);
                    if Direction::ALL.iter().all(|&way| member_for(&members, way).is_some()) {
                        outline.direction_enums.push(DirectionEnum {
                            namespace: namespace_of(&scopes),
                            is_called_move: so_far.contains(&"Move"),
                            members,
                        });
                    }
                }
                scopes.push(namespace_opened_by(so_far));
            }
            "}" => drop(scopes.pop()),
            "Move" if so_far.contains(&"enum") => outline.moves.extend(namespace_of(&scopes)),
            FUNCTION if matches!(rest.first(), Some(&("(" | "="))) => {
                let home = namespace_of(&scopes);
                // A brace that is missing further up must not hide the student's attempt.
                let is_head = home.is_some() || so_far.last() == Some(&"void");
                let next = rest.iter().find(|token| matches!(**token, "{" | ";"));
                outline.has_body |= is_head && next == Some(&"{");
                // A qualified name was declared elsewhere.
                if so_far.last() != Some(&":") {
                    outline.functions.extend(home);
                }
            }
            _ => {}
        }
        if matches!(token, "{" | "}" | ";") {
            statement = at + 1;
        }
    }
    outline
}

/// `None` inside a class or a function body.
pub(super) fn namespace_of<'a>(scopes: &[Option<Namespace<'a>>]) -> Option<Namespace<'a>> {
    let mut names = Vec::new();
    for scope in scopes {
        names.extend(scope.as_ref()?);
    }
    Some(names)
}

/// `rest` starts just inside the enum's brace.
fn members_of_enum<'a>(rest: &[&'a str]) -> Vec<&'a str> {
    let body = rest.split(|&token| token == "}").next().unwrap_or_default();
    body.split(|&token| token == ",").filter_map(|member| member.first().copied()).collect()
}

/// The names in `namespace a::b`. What is in an inline or unnamed namespace, or in an `extern`
/// block, is visible outside it, so those have none.
pub(super) fn namespace_opened_by<'a>(statement: &[&'a str]) -> Option<Vec<&'a str>> {
    let Some(keyword) = statement.iter().position(|&token| token == "namespace") else {
        return if statement == ["extern", LITERAL] { Some(Vec::new()) } else { None };
    };
    if statement[..keyword].contains(&"inline") {
        return Some(Vec::new());
    }
    let mut words: Vec<&str> =
        statement[keyword + 1..].iter().copied().filter(|&token| token != ":").collect();
    if let Some(attributes) = words.iter().rposition(|&token| token == "]") {
        words.drain(..=attributes);
    }
    Some(
        words.into_iter().take_while(|&word| word != "inline" && word != "__attribute__").collect(),
    )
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
            assert_eq!(interface(&text, None).namespace.join("::"), expected, "{text}");
        }
    }

    #[test]
    fn the_directions_are_spelt_as_the_submission_spells_them() {
        for (declarations, expected) in [
            ("enum class Move { up, down, left, right };", "left"),
            ("enum Move { LEFT, RIGHT, UP, DOWN };", "LEFT"),
            ("enum struct Move : char { Up = 'u', Down = f(1, 2), Left, Right, };", "Left"),
            ("enum class Move : int; enum class Move : int { Up, Down, Left, Right };", "Left"),
            ("typedef enum { UP, DOWN, LEFT, RIGHT } Move; enum Side { left, right };", "LEFT"),
            ("enum class Way { Up, Down, Left, Right }; using Move = Way;", "Left"),
            (
                "enum Move { UP, DOWN, LEFT, RIGHT }; enum class K { Up, Down, Left, Right };",
                "LEFT",
            ),
            ("enum Move { LEFT, left = LEFT, right, up, down };", "left"),
            ("enum Move { north, south, east, west };", "left"),
        ] {
            let text = format!("{declarations} void move_0x800(G& g, Move d) {{}}");
            assert_eq!(interface(&text, None).spelling(Direction::Left), expected, "{text}");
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
