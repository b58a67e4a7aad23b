//! What to grade against.

use super::groups;
use crate::{
    Error,
    candidate::TimePolicy,
    engine::Tile,
    generate::{Depth, STANDARD_LENGTH},
    spec::{Case, Check, Domain, Kind, Profile, Rubric, Section, sizes},
    text::suggest,
};
use std::path::PathBuf;

/// 4^16 lines take hours already.
const MAX_LENGTH: usize = 16;

/// The profile and its options. With the same settings, a candidate gets the same mark.
///
/// ```
/// let settings = tilecheck::Settings::classic().sizes(4..=5).max_tile(65536).seed(7);
/// tilecheck::assert_conforms(tilecheck::from_game(tilecheck::Game::new(0)), &settings);
/// ```
#[derive(Clone, Debug, PartialEq)]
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
    pub(crate) required: Vec<String>,
    pub(crate) saves_failures: Option<PathBuf>,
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
            required: Vec::new(),
            saves_failures: None,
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

    /// Requires a check of the game, such as `score`, `spawn-count` or `win`. A candidate that does
    /// not offer it then fails, where it would have passed with that check not made.
    ///
    /// ```
    /// use tilecheck::{Board, Settings, from_board, grade};
    /// let move_alone = || from_board(|board: &Board, way| board.shift(way).board);
    /// let settings = Settings::classic().quick();
    /// assert!(grade(move_alone(), &settings)?.not_checked().any(|check| check == "score"));
    /// assert!(!grade(move_alone(), &settings.require("score"))?.conforms());
    /// # Ok::<(), tilecheck::Error>(())
    /// ```
    pub fn require(mut self, check: impl Into<String>) -> Settings {
        self.required.push(check.into());
        self
    }

    /// Has each failed `assert_…` write its smallest case to a new file in this folder. If that is
    /// where your cases are loaded from, the next `cargo test` runs it by name.
    pub fn save_failures(self, folder: impl Into<PathBuf>) -> Settings {
        Settings { saves_failures: Some(folder.into()), ..self }
    }

    /// Whether a candidate loses marks for not offering this check.
    pub(crate) fn requires(&self, check: Check) -> bool {
        let is_listed = self.rubric.checks.is_some_and(|weights| weights[check as usize] > 0.0);
        is_listed || self.required.iter().any(|name| name == check.name())
    }

    /// A check's share of the `game` section. One that weighs 0 is made, but not marked.
    pub(super) fn check_weight(&self, check: Check) -> f64 {
        match self.rubric.checks.map(|weights| weights[check as usize]) {
            Some(0.0) if self.requires(check) => 1.0,
            Some(listed) => listed,
            None => 1.0,
        }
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
        domain.goal = self.rubric.goal.unwrap_or(domain.goal);
        self.check_weights(&domain.sizes)?;
        self.check_requirements(&domain)?;
        if self.depth.length > MAX_LENGTH {
            let cause = format!("lines can be enumerated up to length {MAX_LENGTH} at most");
            return Err(Error::Settings(cause));
        }
        for pattern in &self.only {
            groups::check_pattern(pattern)?;
        }
        for case in &self.cases {
            case.validate(domain.goal)?;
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

    /// A required check that no candidate could pass, or that is never made, would mislead.
    fn check_requirements(&self, domain: &Domain) -> Result<(), Error> {
        if let Some(name) = self.required.iter().find(|name| Check::named(name).is_none()) {
            let advice = suggest(name, &Check::NAMES);
            return Err(Error::Settings(format!("there is no check `{name}`; {advice}")));
        }
        for check in Check::ALL.into_iter().filter(|&check| self.requires(check)) {
            let obstacle = if self.profile == Profile::Exam {
                "the exam profile has only the move; choose the classic profile"
            } else if self.rubric.section_weight(Section::Game) == 0.0 {
                "the `game` section weighs 0"
            } else if check == Check::Win && domain.largest < domain.goal.tile() {
                "the largest tile is below the goal"
            } else {
                continue;
            };
            let name = check.name();
            return Err(Error::Settings(format!("the check `{name}` is required, but {obstacle}")));
        }
        Ok(())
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
