//! Reads the case file format.

use super::{Case, Claim, Query, read_board::Rows};
use crate::{
    engine::{Board, Direction, Notation},
    spec::{Rule, Script, Turn},
    text::{
        FileError,
        yaml::{self, Any, Entries, InnerPosition, Map, Mapping, choice},
    },
};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use std::{collections::HashSet, fmt, path::Path, sync::Arc};

const MAX_NAME: usize = 1000;
/// An alias repeats a value at no cost in file size.
const MAX_STEPS_TEXT: usize = 16 << 10;

impl Case {
    /// Reads the contents of a case file. `path` only names it in messages.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Vec<Case>, FileError> {
        let source = Source { path: path.into(), inner: InnerPosition::default() };
        yaml::read_with_blocks(bytes, path, File(&source), &source.inner)
    }
}

/// The file being read.
struct Source {
    path: Arc<Path>,
    inner: InnerPosition,
}

struct File<'a>(&'a Source);

impl Mapping for File<'_> {
    type Value = Vec<Case>;
    const WHAT: &'static str = "a file that starts with `cases:`";
    const KEYS: &'static [&'static str] = &["cases", "format"];

    fn read<'de, A: MapAccess<'de>>(self, mut entries: Entries<A>) -> Result<Vec<Case>, A::Error> {
        let mut cases = None;
        while let Some(key) = entries.key()? {
            match key {
                "format" => entries.format()?,
                _ => cases = Some(entries.map.next_value_seed(Any(List(self.0)))?),
            }
        }
        cases.ok_or_else(|| de::Error::custom("the key `cases` is missing"))
    }
}

struct List<'a>(&'a Source);

impl<'de> Visitor<'de> for List<'_> {
    type Value = Vec<Case>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cases, each starting with `- name:`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Case>, A::Error> {
        let mut cases = Vec::new();
        let mut names = HashSet::new();
        while let Some(case) =
            list.next_element_seed(Map(Entry { source: self.0, names_taken: &mut names }))?
        {
            cases.push(case);
        }
        if cases.is_empty() {
            Err(de::Error::custom("the list of cases is empty"))
        } else {
            Ok(cases)
        }
    }
}

/// One case.
struct Entry<'a> {
    source: &'a Source,
    names_taken: &'a mut HashSet<String>,
}

impl Mapping for Entry<'_> {
    type Value = Case;
    const WHAT: &'static str = "a case, with the keys `name`, `move`, `before` and `after`";
    const KEYS: &'static [&'static str] = &[
        "name",
        "rule",
        "move",
        "before",
        "after",
        "score",
        "board",
        "is_full",
        "has_moves_left",
        "won",
        "start",
        "steps",
    ];

    fn read<'de, A: MapAccess<'de>>(self, mut entries: Entries<A>) -> Result<Case, A::Error> {
        let mut name = None;
        let mut notation = Notation::Decimal;
        let mut given = Given::default();
        while let Some(key) = entries.key()? {
            let rows = Any(Rows { notation: &mut notation, inner: &self.source.inner });
            match key {
                "name" => name = Some(entries.scalar(|text| unique_name(text, self.names_taken))?),
                "rule" => given.rule = Some(entries.scalar(parse_rule)?),
                "move" => given.direction = Some(entries.scalar(str::parse)?),
                "score" => given.score = Some(entries.scalar(parse_score)?),
                "before" => given.before = Some(entries.map.next_value_seed(rows)?),
                "after" => given.after = Some(entries.map.next_value_seed(rows)?),
                "board" => given.board = Some(entries.map.next_value_seed(rows)?),
                "start" => given.start = Some(entries.map.next_value_seed(rows)?),
                "steps" => given.turns = Some(entries.map.next_value_seed(Any(Steps))?),
                _ => {
                    let said = entries.scalar(crate::text::yaml::truth)?;
                    if let Some(query) = Query::ALL.into_iter().find(|query| query.name() == key) {
                        given.answers.push((query, said));
                    }
                }
            }
        }
        let name = required(name, "name").map_err(de::Error::custom)?;
        let (board, claim) = given.into_claim().map_err(de::Error::custom)?;
        Ok(Case { name, file: self.source.path.clone(), board, claim, notation })
    }
}

/// A game's steps: a line of text, or a list.
struct Steps;

impl<'de> Visitor<'de> for Steps {
    type Value = Vec<Turn>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("steps, such as `left, up, auto 100`")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<Turn>, E> {
        if text.len() > MAX_STEPS_TEXT {
            return Err(E::custom("there are too many steps; `auto 1000` stands for a thousand"));
        }
        Turn::parse_all(text).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Turn>, A::Error> {
        let mut text = String::new();
        while text.len() <= MAX_STEPS_TEXT
            && let Some(step) = list.next_element::<String>()?
        {
            text.extend([&step, " "]);
        }
        self.visit_str(&text)
    }
}

/// The values of a case's keys, before it is known that they go together.
#[derive(Default)]
struct Given {
    rule: Option<Rule>,
    direction: Option<Direction>,
    before: Option<Board>,
    after: Option<Board>,
    score: Option<u64>,
    board: Option<Board>,
    answers: Vec<(Query, bool)>,
    start: Option<Board>,
    turns: Option<Vec<Turn>>,
}

impl Given {
    fn into_claim(self) -> Result<(Board, Claim), String> {
        let about_a_state = self.board.is_some() || !self.answers.is_empty();
        let about_a_move = self.before.is_some()
            || self.after.is_some()
            || self.direction.is_some()
            || self.rule.is_some()
            || self.score.is_some();
        if self.start.is_some() || self.turns.is_some() {
            if about_a_move || about_a_state {
                return Err("a game has only `name`, `start` and `steps`; the rules say what each step must give".into());
            }
            let (start, turns) = (required(self.start, "start")?, required(self.turns, "steps")?);
            return Ok((start.clone(), Claim::Game(Script { start, turns })));
        }
        if !about_a_state {
            return self.into_move();
        }
        if about_a_move {
            return Err("a case is either a move (`move`, `before`, `after`) \
                 or an end state (`board` with `is_full`, `has_moves_left` or `won`), not both"
                .into());
        }
        if self.answers.is_empty() {
            return Err("this case has no `is_full`, `has_moves_left` or `won`".into());
        }
        Ok((required(self.board, "board")?, Claim::State(self.answers)))
    }

    fn into_move(self) -> Result<(Board, Claim), String> {
        let direction = required(self.direction, "move")?;
        let before = required(self.before, "before")?;
        let after = required(self.after, "after")?;
        if before.size() != after.size() {
            return Err(format!(
                "`before` has {} rows, but `after` has {}",
                before.size(),
                after.size()
            ));
        }
        Ok((before, Claim::Move { direction, after, rule: self.rule, score: self.score }))
    }
}

fn required<T>(value: Option<T>, key: &str) -> Result<T, String> {
    value.ok_or_else(|| format!("this case has no `{key}`"))
}

fn unique_name(text: &str, taken: &mut HashSet<String>) -> Result<String, String> {
    let name = text.trim();
    if name.is_empty() || name.len() > MAX_NAME {
        Err(format!("a name has 1 to {MAX_NAME} bytes"))
    } else if taken.insert(name.into()) {
        Ok(name.into())
    } else {
        Err(format!("duplicate name: an earlier case is also called {name:?}"))
    }
}

fn parse_rule(text: &str) -> Result<Rule, String> {
    let names = &Rule::ALL.map(Rule::name);
    Ok(Rule::ALL[choice("rule", &text.trim().replace([' ', '_'], "-"), names)?])
}

fn parse_score(text: &str) -> Result<u64, String> {
    let score = match text.trim().split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u64::from_str_radix(digits, 16),
        _ => text.trim().parse(),
    };
    score.map_err(|_| format!("a score is a whole number, 0 or more, not {text:?}"))
}
