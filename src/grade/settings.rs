//! What to grade against.

use super::selection;
use crate::{
    Error,
    candidate::TimePolicy,
    engine::Tile,
    generate::{Depth, STANDARD_LENGTH},
    spec::{Case, Domain, Kind, Profile, Rubric, Section, sizes},
};

/// 4^16 lines take hours already.
const MAX_LENGTH: usize = 16;

/// The profile and its options. With the same settings, a candidate gets the same mark.
///
/// ```
/// let settings = tilecheck::Settings::classic().sizes(4..=5).max_tile(65536).seed(7);
/// tilecheck::assert_conforms(tilecheck::from_game(tilecheck::Game::new(0)), &settings);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Settings {
    pub(crate) profile: Profile,
    pub(crate) sizes: Option<Vec<usize>>,
    pub(crate) max_tile: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) depth: Depth,
    pub(crate) merges_largest: bool,
    pub(crate) cases: Vec<Case>,
    pub(crate) rubric: Rubric,
    pub(crate) only: Vec<String>,
    pub(crate) time: TimePolicy,
    /// The candidate is being marked by someone else, so it has no say in what is asked.
    pub(crate) imposed: bool,
}

impl Settings {
    /// The standard run of a profile.
    pub fn new(profile: Profile) -> Settings {
        Settings {
            profile,
            sizes: None,
            max_tile: None,
            seed: 0,
            depth: Depth::STANDARD,
            merges_largest: false,
            cases: Vec::new(),
            rubric: Rubric::default(),
            only: Vec::new(),
            time: TimePolicy::default(),
            imposed: false,
        }
    }

    /// The 0x800 question: sizes 3 to 20, tiles 0x1 to 0x400.
    pub fn exam() -> Settings {
        Settings::new(Profile::Exam)
    }

    /// The game: size 4, tiles 2 to 32768.
    pub fn classic() -> Settings {
        Settings::new(Profile::Classic)
    }

    /// The board sizes to grade, in place of the rubric's or the profile's.
    pub fn sizes(self, sizes: impl IntoIterator<Item = usize>) -> Settings {
        Settings { sizes: Some(sizes.into_iter().collect()), ..self }
    }

    /// The largest tile that a board may hold or a move may make.
    pub fn max_tile(self, value: u64) -> Settings {
        Settings { max_tile: Some(value), ..self }
    }

    /// Chooses the random boards. The default is 0.
    pub fn seed(self, seed: u64) -> Settings {
        Settings { seed, ..self }
    }

    /// Raises the length, from 6 to at most 16, up to which every line over a blank and three
    /// values is asked. Each step takes about four times as long.
    pub fn exhaustive(self, length: usize) -> Settings {
        Settings { depth: Depth { length: length.max(STANDARD_LENGTH), ..self.depth }, ..self }
    }

    /// For slow engines: leaves out the boards that ask every line, with every tile, at sizes up to
    /// 4. They are nine tenths of a classic run's moves. Without them, one wrong entry in a table
    /// of rows is likely to be missed.
    pub fn quick(self) -> Settings {
        Settings { depth: Depth { every_line: false, ..self.depth }, ..self }
    }

    /// Also merges two of the largest tile. No board holds what that makes, so an engine is never
    /// handed a tile above [`max_tile`](Self::max_tile).
    pub fn merge_largest(self) -> Settings {
        Settings { merges_largest: true, ..self }
    }

    /// Adds cases to the built-in ones.
    pub fn cases(mut self, cases: impl IntoIterator<Item = Case>) -> Settings {
        self.cases.extend(cases);
        self
    }

    /// Shares out the marks in another way.
    pub fn rubric(self, rubric: Rubric) -> Settings {
        Settings { rubric, ..self }
    }

    /// Grades only the groups that match this pattern or an earlier one, such as `triple`,
    /// `left/4` or `merge/*/up`. A group's id is like `merge/triple/left/4` or `game/score/4`.
    /// A pattern that no id could match is an error.
    pub fn only(mut self, pattern: impl Into<String>) -> Settings {
        self.only.push(pattern.into());
        self
    }

    /// Checks the settings, and gives the boards that they allow.
    pub(crate) fn validate(&self) -> Result<Domain, Error> {
        let mut domain = Domain::of(self.profile);
        if let Some(sizes) = self.chosen_sizes() {
            domain.sizes = self.checked_sizes(sizes)?;
        }
        if let Some(value) = self.max_tile {
            domain.largest = self.checked_max_tile(value)?;
        }
        domain.merges_largest = self.merges_largest;
        self.check_weights(&domain.sizes)?;
        if self.depth.length > MAX_LENGTH {
            let cause = format!("lines can be enumerated up to length {MAX_LENGTH} at most");
            return Err(Error::Settings(cause));
        }
        for pattern in &self.only {
            selection::check_pattern(pattern)?;
        }
        for case in &self.cases {
            case.validate()?;
        }
        Ok(domain)
    }

    pub(super) fn chosen_sizes(&self) -> Option<&Vec<usize>> {
        self.sizes.as_ref().or(self.rubric.sizes.as_ref())
    }

    /// The sizes in ascending order, each once.
    fn checked_sizes(&self, sizes: &[usize]) -> Result<Vec<usize>, Error> {
        let allowed = self.profile.allowed_sizes();
        if sizes.is_empty() || !sizes.iter().all(|size| allowed.contains(size)) {
            return Err(Error::Settings(format!(
                "sizes run from {} to {} in the {} profile",
                allowed.start(),
                allowed.end(),
                self.profile
            )));
        }
        Ok(allowed.filter(|size| sizes.contains(size)).collect())
    }

    fn checked_max_tile(&self, value: u64) -> Result<Tile, Error> {
        let allowed = self.profile.allowed_max_tiles();
        match Tile::new(value) {
            Ok(tile) if allowed.contains(&tile) => Ok(tile),
            _ => Err(Error::Settings(format!(
                "the largest tile is a power of two from {} to {} in the {} profile",
                self.profile.notation().spell(allowed.start().value()),
                self.profile.notation().spell(allowed.end().value()),
                self.profile
            ))),
        }
    }

    /// A section that has marks must have boards to earn them with.
    fn check_weights(&self, sizes: &[usize]) -> Result<(), Error> {
        for section in [Section::Slide, Section::Merge] {
            let mut kinds = sizes.iter().flat_map(|&size| Kind::all(section, size));
            if self.rubric.section_weight(section) > 0.0
                && kinds.all(|kind| self.rubric.rule_weight(kind) == 0.0)
            {
                return Err(Error::Settings(format!(
                    "the rubric gives `{}` marks, but at {} all of its rules weigh 0",
                    section.name(),
                    sizes::describe(sizes)
                )));
            }
        }
        Ok(())
    }
}
