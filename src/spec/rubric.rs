//! How marks are shared out.

use super::{Check, Goal, Kind, Rule, Section, Share, sizes};
use crate::{
    engine::{Tile, TileError},
    text::{
        self, FileError,
        yaml::{self, Entries, Map, Mapping, Scalar},
    },
};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::{fmt, path::Path};

/// The total, the weights of sections and rules, and optionally the sizes.
/// The default is the exam's: 70 marks for sliding and 30 for merging.
///
/// ```
/// use tilecheck::{Board, Rubric, Settings};
/// # let file = tempfile::NamedTempFile::new()?;
/// std::fs::write(&file, "total: 20\nsections: {slide: 1, merge: 1}")?;
/// let settings = Settings::exam().sizes(3..=4).rubric(Rubric::load(&file)?);
/// assert_eq!(tilecheck::grade(tilecheck::from_board(Board::slide), &settings)?.mark(), 10.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rubric {
    pub(crate) total: f64,
    pub(crate) sizes: Option<Vec<usize>>,
    /// These three override what a candidate declares.
    pub(crate) goal: Option<Goal>,
    pub(crate) ends_at_win: Option<bool>,
    pub(crate) fours: Option<Share>,
    pub(crate) credit: Credit,
    /// Whether C++ is built with the standard library's bounds checks.
    pub(crate) bounds_checks: bool,
    /// The weight of each check of the game, if the rubric says which are marked.
    pub(crate) checks: Option<[f64; Check::NAMES.len()]>,
    sections: [f64; Section::NAMES.len()],
    rules: [f64; Rule::NAMES.len()],
}

/// What a group of moves earns if only some of its boards are right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Credit {
    /// Nothing.
    Whole,
    Proportional,
}

impl Default for Rubric {
    fn default() -> Rubric {
        Rubric {
            total: 100.0,
            sizes: None,
            goal: None,
            checks: None,
            ends_at_win: None,
            fours: None,
            credit: Credit::Whole,
            bounds_checks: true,
            sections: [70.0, 30.0, 100.0],
            rules: [1.0; 10],
        }
    }
}

impl Rubric {
    /// The default rubric as a file to edit.
    #[cfg(feature = "cli")]
    pub(crate) const TEMPLATE: &str = include_str!("rubric.yaml");

    /// Reads a rubric file. What it leaves out keeps its default.
    pub fn load(path: impl AsRef<Path>) -> Result<Rubric, FileError> {
        Rubric::parse(&text::read(path.as_ref(), text::MAX_MIB)?, path.as_ref())
    }

    pub(crate) fn parse(bytes: &[u8], path: &Path) -> Result<Rubric, FileError> {
        yaml::read(bytes, path, Rubric::default())
    }

    pub(crate) fn section_weight(&self, section: Section) -> f64 {
        self.sections[section as usize]
    }

    pub(crate) fn rule_weight(&self, kind: Kind) -> f64 {
        self.rules[kind.number()]
    }
}

impl Mapping for Rubric {
    type Value = Rubric;
    const WHAT: &str = "a rubric, with keys such as `total` and `sections`";
    const KEYS: &[&str] = &[
        "format",
        "total",
        "sizes",
        "sections",
        "rules",
        "checks",
        "goal",
        "ends_at_win",
        "fours",
        "credit",
        "bounds_checks",
    ];

    fn read<'de, A: MapAccess<'de>>(mut self, mut entries: Entries<A>) -> Result<Self, A::Error> {
        while let Some(key) = entries.key()? {
            match key {
                "format" => entries.format()?,
                "total" => self.total = entries.scalar(|text| number(text, 0.1))?,
                "sizes" => self.sizes = Some(entries.map.next_value_seed(SizeList)?),
                "ends_at_win" => self.ends_at_win = Some(entries.scalar(yaml::truth)?),
                "goal" => self.goal = Some(entries.scalar(goal)?),
                "checks" => entries
                    .map
                    .next_value_seed(Map(Checks(self.checks.insert(Default::default()))))?,
                "fours" => self.fours = Some(entries.scalar(share)?),
                "credit" => self.credit = entries.scalar(credit)?,
                "bounds_checks" => self.bounds_checks = entries.scalar(yaml::truth)?,
                "sections" => entries.map.next_value_seed(Map(Sections(&mut self.sections)))?,
                _ => entries.map.next_value_seed(Map(Rules(&mut self.rules)))?,
            }
        }
        Ok(self)
    }
}

fn number(text: &str, least: f64) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|value| (least..=1e6).contains(value));
    value.ok_or_else(|| format!("expected a number from {least} to 1000000, not {text:?}"))
}

fn credit(text: &str) -> Result<Credit, String> {
    let kinds = [Credit::Whole, Credit::Proportional];
    Ok(kinds[yaml::choice("credit", text, &["whole", "proportional"])?])
}

fn goal(text: &str) -> Result<Goal, String> {
    let tile: Tile = text.trim().parse().map_err(|error: TileError| error.to_string())?;
    Goal::new(tile.value())
}

/// `0.25` or `25%`.
fn share(text: &str) -> Result<Share, String> {
    match text.trim().strip_suffix('%') {
        Some(percent) => Share::new(number(percent, 0.0)? / 100.0),
        None => Share::new(number(text, 0.0)?),
    }
}

fn read_weights<'de, A: MapAccess<'de>>(
    mut entries: Entries<A>,
    names: &[&str],
    weights: &mut [f64],
) -> Result<(), A::Error> {
    while let Some(key) = entries.key()? {
        let place = names.iter().take_while(|name| **name != key).count();
        weights[place] = entries.scalar(|text| number(text, 0.0))?;
    }
    Ok(())
}

struct Sections<'a>(&'a mut [f64]);

impl Mapping for Sections<'_> {
    type Value = ();
    const WHAT: &'static str = "weights such as `slide: 70`";
    const KEYS: &'static [&'static str] = &Section::NAMES;

    fn read<'de, A: MapAccess<'de>>(self, entries: Entries<A>) -> Result<(), A::Error> {
        read_weights(entries, Self::KEYS, self.0)?;
        match self.0 {
            [0.0, 0.0, _] => Err(de::Error::custom("`slide` and `merge` cannot both weigh 0")),
            _ => Ok(()),
        }
    }
}

struct Rules<'a>(&'a mut [f64]);

impl Mapping for Rules<'_> {
    type Value = ();
    const WHAT: &'static str = "weights such as `triple: 2`";
    const KEYS: &'static [&'static str] = &Rule::NAMES;

    fn read<'de, A: MapAccess<'de>>(self, entries: Entries<A>) -> Result<(), A::Error> {
        read_weights(entries, Self::KEYS, self.0)
    }
}

struct Checks<'a>(&'a mut [f64; Check::NAMES.len()]);

impl Mapping for Checks<'_> {
    type Value = ();
    const WHAT: &'static str = "weights such as `{score: 2, win: 1}`";
    const KEYS: &'static [&'static str] = &Check::NAMES;

    fn read<'de, A: MapAccess<'de>>(self, entries: Entries<A>) -> Result<(), A::Error> {
        read_weights(entries, Self::KEYS, self.0)
    }
}

/// `4`, `3-6` or `[3, 5-7]`.
struct SizeList;

impl<'de> DeserializeSeed<'de> for SizeList {
    type Value = Vec<usize>;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Vec<usize>, D::Error> {
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for SizeList {
    type Value = Vec<usize>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("sizes such as 4 or 3-6")
    }

    fn visit_u64<E: de::Error>(self, size: u64) -> Result<Vec<usize>, E> {
        self.visit_str(&size.to_string())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<usize>, E> {
        sizes::parse(text).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<usize>, A::Error> {
        let mut all = std::collections::BTreeSet::new();
        while let Some(part) = list.next_element_seed(Scalar(sizes::parse))? {
            all.extend(part);
        }
        self.visit_str(&sizes::list(&Vec::from_iter(all)))
    }
}
