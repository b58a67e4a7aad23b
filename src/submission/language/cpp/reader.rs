//! Reads the functions and types that C or C++ text defines. It follows braces and little else, so
//! it copes with text that does not compile.

use super::tokens::{LITERAL, tokens};
use std::collections::BTreeMap;

/// A name that marks, in preprocessed text, where the submission ends and its adapter starts.
pub(super) const ADAPTER_MARK: &str = "tilecheck_adapter_starts";
pub(super) const EXAM_MOVE: &str = "move_0x800";
/// A bracket after one of these does not hold parameters.
const NOT_NAMES: &str = "__declspec __typeof__ alignas decltype noexcept requires operator if for \
    while switch catch";
const TYPE_WORDS: &str = "int long short char unsigned signed bool void auto const";

pub(super) type Tokens<'a> = Vec<&'a str>;

#[derive(Default)]
pub(super) struct Text<'a> {
    /// Only those that have a body here, in order.
    pub functions: Vec<Head<'a>>,
    /// Several scopes may each have a type of one name.
    pub types: BTreeMap<&'a str, Vec<Type<'a>>>,
    /// The declarations without a body that give a parameter its default.
    pub prototypes: Vec<Head<'a>>,
    /// The last namespace that mentions the exam's function, in whatever form.
    pub home_of_exam_move: Tokens<'a>,
}

#[derive(Clone, Default)]
pub(super) struct Head<'a> {
    pub name: &'a str,
    /// The namespaces and classes around it, outermost first.
    pub scope: Tokens<'a>,
    pub is_member: bool,
    pub is_adapters: bool,
    /// What is between the brackets after `template`.
    pub generics: Tokens<'a>,
    pub returns: Tokens<'a>,
    pub parameters: Vec<Tokens<'a>>,
}

pub(super) struct Type<'a> {
    pub scope: Tokens<'a>,
    pub body: Body<'a>,
}

pub(super) enum Body<'a> {
    /// The declaration of a `typedef` or `using`, without the new name.
    Alias(Tokens<'a>),
    Enum(Tokens<'a>),
    /// The declaration of each public field.
    Record(Vec<Tokens<'a>>),
}

/// A pair of braces that is being read.
struct Block<'a> {
    names: Tokens<'a>,
    is_class: bool,
    end: usize,
}

impl<'a> Text<'a> {
    pub fn read(text: &'a str) -> Text<'a> {
        let tokens = without_attributes(&tokens(text));
        let ends = ends_of_blocks(&tokens);
        let mut read = Text::default();
        let mut blocks: Vec<Block<'a>> = Vec::new();
        let mut namespaces = Vec::new();
        let mut is_adapters = false;
        let (mut start, mut at) = (0, 0);
        while let Some(&token) = tokens.get(at) {
            let statement = &tokens[start..at];
            let scope = || Vec::from_iter(blocks.iter().flat_map(|it| it.names.iter().copied()));
            let in_class = blocks.last().is_some_and(|it| it.is_class);
            match (token, ends.get(&at).copied()) {
                (ADAPTER_MARK, _) => is_adapters = true,
                (EXAM_MOVE, _) if !in_class => read.home_of_exam_move = scope(),
                ("(", Some(end)) => at = end,
                (";", _) if !in_class => read.add_declaration(statement, scope(), is_adapters),
                ("}", _) => drop(blocks.pop_if(|it| it.end == at)),
                // A brace that is never closed must not hide what follows it.
                ("{", None) => {}
                ("{", Some(end)) => {
                    if let Some(names) = namespace_opened_by(statement) {
                        namespaces.extend(names.clone());
                        if names.first().is_some_and(|it| *it == "std" || it.starts_with("__")) {
                            at = end;
                        } else {
                            blocks.push(Block { names, is_class: false, end });
                        }
                    } else if let Some(mut head) = head(statement) {
                        // What qualifies a name is a namespace or a class.
                        head.is_member =
                            in_class || head.scope.iter().any(|it| !namespaces.contains(it));
                        head.scope.splice(..0, scope());
                        read.functions.push(Head { is_adapters, ..head });
                        at = end;
                    } else {
                        let after = tokens.get(end + 1).copied().unwrap_or_default();
                        match read.add_type(statement, &tokens[at + 1..end], after, scope()) {
                            Some(name) if blocks.len() < 16 => {
                                blocks.push(Block { names: vec![name], is_class: true, end });
                            }
                            _ => at = end,
                        }
                    }
                }
                _ => {}
            }
            at += 1;
            if matches!(token, "{" | "}" | ";") {
                start = at;
            }
        }
        read
    }

    fn add(&mut self, name: &'a str, scope: Tokens<'a>, body: Body<'a>) {
        self.types.entry(name).or_default().push(Type { scope, body });
    }

    fn add_declaration(&mut self, statement: &[&'a str], scope: Tokens<'a>, is_adapters: bool) {
        match split_generics(statement).1 {
            ["using", name, "=", rest @ ..] => self.add(name, scope, Body::Alias(rest.into())),
            ["typedef", rest @ ..] => {
                for (name, declared) in declarators(rest).iter().map(|it| split_name(it)) {
                    self.add(name, scope.clone(), Body::Alias(declared));
                }
            }
            // Another name for a function.
            [.., name, "=", value] | [.., name, "=", "&", value] => {
                let function = self.functions.iter().rfind(|it| it.name == *value).cloned();
                self.functions.extend(function.map(|it| Head { name, scope, is_adapters, ..it }));
            }
            rest if rest.contains(&"=") => self.prototypes.extend(head(statement)),
            _ => {}
        }
    }

    /// `after` is the token after its braces. It gives the name of a class.
    fn add_type(
        &mut self,
        statement: &[&'a str],
        body: &[&'a str],
        after: &'a str,
        scope: Tokens<'a>,
    ) -> Option<&'a str> {
        let statement = split_generics(statement).1;
        let is_keyword = |token: &&str| ["enum", "struct", "class", "union"].contains(token);
        let keyword = statement.iter().position(is_keyword)?;
        if statement.contains(&"=") {
            return None;
        }
        let own_name = statement[keyword..].iter().copied().find(|it| !is_keyword(it));
        let mut names = Vec::from_iter(own_name.filter(|it| is_name(it)));
        if statement.contains(&"typedef") {
            names.push(after);
        }
        if statement[keyword] == "enum" {
            let members: Tokens<'a> =
                split_at_commas(body).iter().flat_map(|it| it.first().copied()).collect();
            for name in if names.is_empty() { vec![""] } else { names } {
                self.add(name, scope.clone(), Body::Enum(members.clone()));
            }
            return None;
        }
        for name in &names {
            self.add(
                name,
                scope.clone(),
                Body::Record(fields(body, statement[keyword] != "class")),
            );
        }
        names.first().copied()
    }
}

/// Where each round or curly bracket is closed, by where it opens.
fn ends_of_blocks(tokens: &[&str]) -> BTreeMap<usize, usize> {
    let mut ends = BTreeMap::new();
    let (mut round, mut curly) = (Vec::new(), Vec::new());
    for (at, &token) in tokens.iter().enumerate() {
        match token {
            "(" => round.push(at),
            "{" => curly.push(at),
            ")" => ends.extend(round.pop().map(|start| (start, at))),
            "}" => ends.extend(curly.pop().map(|start| (start, at))),
            _ => {}
        }
    }
    ends
}

/// They may stand almost anywhere, and say nothing of what a function takes.
fn without_attributes<'a>(mut tokens: &[&'a str]) -> Tokens<'a> {
    let mut kept = Vec::new();
    while let [first, rest @ ..] = tokens {
        tokens = match tokens {
            ["[", "[", ..] => split_bracket(tokens).1,
            ["__attribute__", "(", ..] => split_bracket(rest).1,
            _ => {
                kept.push(*first);
                rest
            }
        };
    }
    kept
}

/// How many brackets of any kind are open after each token. A `<` is one only after a name.
pub(super) fn depths(tokens: &[&str]) -> impl Iterator<Item = usize> {
    let mut open = Vec::new();
    tokens.iter().enumerate().map(move |(at, &token)| {
        match token {
            "(" | "[" | "{" => open.push(token),
            "<" if at > 0 && is_name(tokens[at - 1]) && tokens.get(at + 1) != Some(&"<") => {
                open.push(token)
            }
            ">" => drop(open.pop_if(|it| *it == "<")),
            ")" | "]" | "}" => open.truncate(open.iter().rposition(|it| *it != "<").unwrap_or(0)),
            _ => {}
        }
        open.len()
    })
}

/// Splits after the end of the bracket that the first or the second token opens.
fn split_bracket<'t, 'a>(tokens: &'t [&'a str]) -> (&'t [&'a str], &'t [&'a str]) {
    let last = depths(tokens).skip(1).position(|depth| depth == 0);
    tokens.split_at(last.map_or(tokens.len(), |at| at + 2))
}

/// A template's parameters, and what follows them.
fn split_generics<'t, 'a>(statement: &'t [&'a str]) -> (&'t [&'a str], &'t [&'a str]) {
    match statement.iter().position(|it| *it == "template") {
        Some(at) => split_bracket(&statement[at..]),
        None => (&[], statement),
    }
}

/// The names in `namespace a::b`. What is in an inline or unnamed namespace, or in an `extern`
/// block, is visible outside it, so those have none.
fn namespace_opened_by<'a>(statement: &[&'a str]) -> Option<Tokens<'a>> {
    let Some(keyword) = statement.iter().position(|&token| token == "namespace") else {
        return statement.ends_with(&["extern", LITERAL]).then(Vec::new);
    };
    if statement[..keyword].contains(&"inline") {
        return Some(Vec::new());
    }
    Some(statement[keyword + 1..].iter().copied().filter(|it| !is_among(it, ": inline")).collect())
}

/// The function, or the named lambda, whose body follows this statement. Its scope is only what
/// qualifies its name.
fn head<'a>(statement: &[&'a str]) -> Option<Head<'a>> {
    let (generics, tokens) = split_generics(statement);
    let lambda = tokens.windows(2).position(|it| it == ["=", "["]).unwrap_or(tokens.len());
    let mut at = 0;
    let (mut before, (brackets, after)) = loop {
        let (before, rest) = tokens.split_at(at);
        let last = before.last().copied().unwrap_or_default();
        at += match *rest.first()? {
            "(" if lambda < at => break (&tokens[..lambda], split_bracket(rest)),
            // As in `int (*move(…))[4]`.
            "(" if rest.get(1) == Some(&"*") => 1,
            "(" if is_name(last) && !is_among(last, NOT_NAMES) && !before.contains(&"=") => {
                break (before, split_bracket(rest));
            }
            "(" => split_bracket(rest).0.len(),
            _ if rest.get(1) == Some(&"<") => split_bracket(rest).0.len(),
            _ => 1,
        };
    };
    let mut head =
        Head { name: before.split_off_last()?, generics: generics.into(), ..Head::default() };
    while let [rest @ .., qualifier, ":", ":"] = before
        && !is_among(qualifier, TYPE_WORDS)
    {
        head.scope.insert(0, qualifier);
        before = rest;
    }
    head.returns = match after.windows(2).position(|it| it == ["-", ">"]) {
        Some(arrow) => after[arrow + 2..].into(),
        None if after.starts_with(&[")"]) => [before, after].concat(),
        None => before.into(),
    };
    if let ["(", inside @ .., ")"] = brackets
        && !matches!(inside, [] | ["void"])
    {
        head.parameters = split_at_commas(inside);
    }
    Some(head)
}

/// Those that come before any method, nested type or private part.
fn fields<'a>(body: &[&'a str], is_public: bool) -> Vec<Tokens<'a>> {
    let body = body.strip_prefix(&["public", ":"]).unwrap_or(if is_public { body } else { &[] });
    let is_no_field =
        |it: &&str| is_among(it, "( private protected enum class using typedef static");
    let statements = body.split(|it| *it == ";").take_while(|it| !it.iter().any(is_no_field));
    statements.flat_map(declarators).collect()
}

/// In `int score, moved`, the first names the type of both.
fn declarators<'a>(statement: &[&'a str]) -> Vec<Tokens<'a>> {
    let mut all = split_at_commas(statement);
    for declarator in &mut all[1..] {
        declarator.insert(0, statement[0]);
    }
    all
}

fn split_at_commas<'a>(tokens: &[&'a str]) -> Vec<Tokens<'a>> {
    let mut depths = depths(tokens);
    tokens.split(|token| depths.next() == Some(0) && *token == ",").map(Vec::from).collect()
}

fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || first == '_' || first == '\\')
}

pub(super) fn is_among(token: &str, words: &str) -> bool {
    words.split(' ').any(|word| word == token)
}

/// The name that a declaration declares, which may be empty, and the declaration with an empty
/// token in its place. Any initial value is dropped.
pub(super) fn split_name<'a>(declaration: &[&'a str]) -> (&'a str, Tokens<'a>) {
    let mut tokens: Tokens<'a> =
        declaration.iter().copied().take_while(|it| !is_among(it, "= {")).collect();
    // The name follows all template arguments, and comes before any size.
    let ends_arguments = Vec::from_iter(depths(&tokens).zip(&tokens).map(|it| it == (0, &">")));
    let from = ends_arguments.iter().rposition(|it| *it).unwrap_or(0);
    let end = (from..tokens.len()).find(|&at| is_among(tokens[at], "[ )")).unwrap_or(tokens.len());
    match &mut tokens[..end] {
        [.., before, name]
            if is_name(name)
                && !is_among(name, TYPE_WORDS)
                && !is_among(before, ": enum struct") =>
        {
            (std::mem::take(name), tokens)
        }
        _ => ("", tokens),
    }
}
