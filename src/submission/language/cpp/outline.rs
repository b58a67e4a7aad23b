//! What the types in C or C++ text amount to, and so what its functions can be given.

use super::{
    reader::{Body, Head, Text, Tokens, Type, depths, is_among, split_name},
    sources::Include,
};
use crate::{
    engine::Direction,
    submission::{
        contract::{Function, Parameter},
        language::outline::{Definition, Outline},
    },
};

/// The name that the contract suggests for the type of the directions.
pub(super) const ENUM: &str = "Move";
const NUMBERS: &str = "int long short signed unsigned float double";
const MOST_ALIASES: usize = 8;

/// A type, with its aliases followed.
#[derive(Clone, Copy)]
pub(super) struct Shape<'t> {
    /// How many arrays, vectors or pointers are around the core.
    pub depth: usize,
    pub core: Core<'t>,
}

#[derive(Clone, Copy)]
pub(super) enum Core<'t> {
    Void,
    Truth,
    Number,
    Character,
    String,
    Enum(&'t str, &'t Type<'t>),
    Record(&'t [Tokens<'t>]),
    /// `auto`, or a template's parameter.
    Generic,
    /// It is declared in another file, or in a way that is not read.
    Unknown(&'t str),
}

pub(super) fn outline(source: &str) -> Outline {
    let text = Text::read(source);
    let mut outline = Outline::default();
    for head in &text.functions {
        let function = text.function(head);
        if !head.is_member {
            outline.offered.push(function.clone());
        }
        let parameters = Vec::from_iter(head.parameters.iter().map(|it| written(it))).join(", ");
        let name = [&head.scope[..], &[head.name]].concat().join("::");
        let shown = format!("{} {name}({parameters})", written(&head.returns));
        let shown = format!("{:.200}", shown.trim());
        outline.definitions.push(Definition {
            function,
            is_member: head.is_member,
            head: shown,
            mentions: Vec::new(),
        });
    }
    outline.included = source.lines().filter_map(Include::on).map(|it| it.name.into()).collect();
    outline.declares_directions = text.types.contains_key(ENUM);
    outline
}

/// With spaces only where a person would put them.
pub(super) fn written(tokens: &[&str]) -> String {
    let mut text = String::new();
    for token in tokens {
        let is_word = |it: char| it.is_alphanumeric() || it == '_';
        if token.starts_with(is_word) && text.ends_with(|it| is_word(it) || "&*>,".contains(it)) {
            text.push(' ');
        }
        text += token;
    }
    text
}

/// The member of an enum for each direction, in any letter case, if it has all four.
pub(super) fn members<'t>(of: &Type<'t>) -> Option<Vec<&'t str>> {
    let Body::Enum(members) = &of.body else { return None };
    let member = |direction: Direction| {
        let spelt = members.iter().copied().filter(|it| it.eq_ignore_ascii_case(direction.name()));
        spelt.min_by_key(|it| *it != direction.name())
    };
    Direction::ALL.into_iter().map(member).collect()
}

impl<'t> Text<'t> {
    pub fn function(&'t self, head: &Head<'t>) -> Function {
        let mut parameters: Vec<_> =
            head.parameters.iter().map(|it| self.parameter(it, head)).collect();
        if let [first, Parameter::Board, ..] = &mut parameters[..]
            && let Shape { depth: 0, core: Core::Number } = self.shape(&head.parameters[0], head)
        {
            *first = Parameter::Size;
        }
        let is_its =
            |it: &&Head<'t>| it.name == head.name && it.parameters.len() == parameters.len();
        let declared = self.prototypes.iter().find(is_its).unwrap_or(head);
        Function {
            name: head.name.into(),
            scope: head.scope.join("::"),
            parameters,
            optional: declared.parameters.iter().filter(|it| it.contains(&"=")).count(),
            ..Function::default()
        }
    }

    fn parameter(&'t self, declaration: &[&'t str], head: &Head<'t>) -> Parameter {
        let Shape { depth, core } = self.shape(declaration, head);
        let is_first = head.parameters[0] == declaration;
        match (depth, core) {
            (_, Core::Record(_)) => Parameter::Other,
            (2, _) => Parameter::Board,
            (0, Core::String) | (1, Core::Character) => Parameter::Direction,
            (0, Core::Enum(name, of)) if name == ENUM || members(of).is_some() => {
                Parameter::Direction
            }
            // As after `typedef int Move`.
            (0, Core::Number)
                if declaration.contains(&ENUM) && self.likeliest_enum(head).is_some() =>
            {
                Parameter::Direction
            }
            (0, Core::Unknown(name)) if name == ENUM || name.starts_with("Dir") => {
                Parameter::Direction
            }
            (0, Core::Unknown(_)) if is_first => Parameter::Named(split_name(declaration).0.into()),
            (0 | 1, Core::Generic) => Parameter::Named(split_name(declaration).0.into()),
            _ => Parameter::Other,
        }
    }

    /// Of a parameter or a field.
    pub fn shape(&'t self, declaration: &[&'t str], head: &Head<'t>) -> Shape<'t> {
        self.shape_of_type(&split_name(declaration).1, head, MOST_ALIASES)
    }

    pub fn shape_of_result(&'t self, head: &Head<'t>) -> Shape<'t> {
        self.shape_of_type(&head.returns, head, MOST_ALIASES)
    }

    /// The first name that means something is the core.
    fn shape_of_type(&'t self, tokens: &[&'t str], head: &Head<'t>, aliases: usize) -> Shape<'t> {
        let mut shape = Shape { depth: 0, core: Core::Unknown("") };
        // Round brackets only group, as in `int (*rows)[4]`.
        let tokens = &Vec::from_iter(tokens.iter().copied().filter(|it| !is_among(it, "( )")));
        for ((at, &token), brackets) in tokens.iter().enumerate().zip(depths(tokens)) {
            let is_list = is_among(token, "array vector") && tokens.get(at + 1) == Some(&"<");
            shape.depth += usize::from(is_list || matches!((token, brackets), ("*", 0) | ("[", 1)));
            if !matches!(shape.core, Core::Unknown(_)) || is_list || token.is_empty() {
                continue;
            }
            shape.core = match (token, self.type_called(token, tokens, head)) {
                ("void", _) => Core::Void,
                ("bool" | "_Bool", _) => Core::Truth,
                ("char", _) => Core::Character,
                ("string" | "string_view", None) => Core::String,
                ("auto", _) => Core::Generic,
                _ if is_among(token, NUMBERS) => Core::Number,
                _ if head
                    .generics
                    .windows(2)
                    .any(|it| is_among(it[0], "class typename") && it[1] == token) =>
                {
                    Core::Generic
                }
                (_, Some(Type { body: Body::Alias(alias), .. })) if aliases > 0 => {
                    let aliased = self.shape_of_type(alias, head, aliases - 1);
                    shape.depth += aliased.depth;
                    aliased.core
                }
                (_, Some(found @ Type { body: Body::Enum(_), .. })) => Core::Enum(token, found),
                (_, Some(Type { body: Body::Record(fields), .. })) => Core::Record(fields),
                _ if token.ends_with("_t") => Core::Number,
                _ if token.starts_with(char::is_uppercase) && brackets == 0 => Core::Unknown(token),
                _ => continue,
            };
        }
        shape
    }

    /// Of several, the one that `tokens` qualify it with, or else the nearest to the function.
    fn type_called(&'t self, name: &str, tokens: &[&str], head: &Head<'_>) -> Option<&'t Type<'t>> {
        // A name before `::` only qualifies another.
        if tokens.windows(2).any(|it| it == [name, ":"]) {
            return None;
        }
        self.types.get(name)?.iter().max_by_key(|it| {
            let is_qualified = it.scope.last().is_some_and(|last| tokens.contains(last));
            let nearness = head.scope.starts_with(&it.scope).then_some(it.scope.len());
            (is_qualified, nearness, !matches!(it.body, Body::Alias(_)))
        })
    }

    /// The enum of the directions that a function would most likely be given.
    pub fn likeliest_enum(&'t self, head: &Head<'t>) -> Option<(&'t str, &'t Type<'t>)> {
        if let Core::Enum(name, of) = self.shape_of_type(&[ENUM], head, MOST_ALIASES).core {
            return Some((name, of));
        }
        let all = self.types.iter().flat_map(|(name, all)| all.iter().map(move |it| (*name, it)));
        all.filter(|(_, it)| members(it).is_some()).max_by_key(|(_, it)| it.scope == head.scope)
    }
}
