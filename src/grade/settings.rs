//! What to grade against.

use super::known::KnownFailures;
use crate::{
    Error,
    candidate::{Offer, TimePolicy},
    engine::Tile,
    generate::STANDARD_LENGTH,
    spec::{Case, Domain, Kind, Profile, Rubric, Section, sizes},
    text::FileError,
};
use std::time::Instant;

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
    pub(crate) exhaustive: usize,
    pub(crate) cases: Vec<Case>,
    pub(crate) rubric: Rubric,
    pub(crate) only: Vec<String>,
    pub(crate) known: Option<KnownFailures>,
    pub(crate) time: TimePolicy,
    /// The candidate is being marked by someone else, so it has no say in what is asked.
    pub(crate) imposed: bool,
    /// After the standard run, random boards are asked until then.
    pub(crate) hunt_until: Option<Instant>,
}

impl Settings {
    /// The standard run of a profile.
    pub fn new(profile: Profile) -> Settings {
        Settings {
            profile,
            sizes: None,
            max_tile: None,
            seed: 0,
            exhaustive: STANDARD_LENGTH,
            cases: Vec::new(),
            rubric: Rubric::default(),
            only: Vec::new(),
            known: None,
            time: TimePolicy::default(),
            imposed: false,
            hunt_until: None,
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
        Settings { exhaustive: length.max(STANDARD_LENGTH), ..self }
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
    pub fn only(mut self, pattern: impl Into<String>) -> Settings {
        self.only.push(pattern.into());
        self
    }

    /// Checks the settings, and gives the boards that they allow.
    pub(crate) fn validate(&self) -> Result<Domain, Error> {
        let refuse = |cause: String| Err(Error::Settings(cause));
        let (profile, mut domain) = (self.profile, Domain::of(self.profile));
        if let Some(sizes) = self.chosen_sizes() {
            let allowed = profile.allowed_sizes();
            if sizes.is_empty() || !sizes.iter().all(|size| allowed.contains(size)) {
                let (low, high) = allowed.into_inner();
                return refuse(format!("sizes run from {low} to {high} in the {profile} profile"));
            }
            domain.sizes = allowed.filter(|size| sizes.contains(size)).collect();
        }
        if let Some(value) = self.max_tile {
            let allowed = profile.allowed_max_tiles();
            let Some(tile) = Tile::new(value).ok().filter(|tile| allowed.contains(tile)) else {
                let [low, high] =
                    [allowed.start(), allowed.end()].map(|t| profile.notation().spell(t.value()));
                return refuse(format!(
                    "the largest tile is a power of two from {low} to {high} in the {profile} profile"
                ));
            };
            domain.largest = tile;
        }
        for section in [Section::Slide, Section::Merge] {
            let mut kinds = domain.sizes.iter().flat_map(|&size| Kind::all(section, size));
            if self.rubric.section_weight(section) > 0.0
                && kinds.all(|kind| self.rubric.rule_weight(kind) == 0.0)
            {
                let (section, sizes) = (section.name(), sizes::describe(&domain.sizes));
                return refuse(format!(
                    "the rubric gives `{section}` marks, but at {sizes} all of its rules weigh 0"
                ));
            }
        }
        if self.exhaustive > MAX_LENGTH {
            return refuse(format!("lines can be enumerated up to length {MAX_LENGTH} at most"));
        }
        for case in &self.cases {
            case.check().map_err(|wrong| {
                FileError::new(case.file(), format!("the case {:?} is wrong: {wrong}", case.name()))
            })?;
        }
        Ok(domain)
    }

    fn chosen_sizes(&self) -> Option<&Vec<usize>> {
        self.sizes.as_ref().or(self.rubric.sizes.as_ref())
    }

    /// Keeps to what the candidate declares. In the exam, it has no say.
    pub(super) fn narrow(&self, mut domain: Domain, offer: &mut Offer) -> Result<Domain, Error> {
        if self.profile == Profile::Exam {
            *offer = Offer { warnings: std::mem::take(&mut offer.warnings), ..Offer::default() };
        }
        if self.imposed && (offer.sizes.take().is_some() | offer.max_tile.take().is_some()) {
            offer.warnings.push("a submission cannot choose its sizes or its largest tile".into());
        }
        if let Some(declared) = &offer.sizes {
            let declared: Vec<_> =
                self.profile.allowed_sizes().filter(|s| declared.contains(s)).collect();
            let (shared, lacking): (Vec<_>, Vec<_>) =
                domain.sizes.iter().partition(|s| declared.contains(s));
            let handles = format!("the candidate declares only {}", sizes::describe(&declared));
            let lacks = format!("{handles}, so {} cannot be checked", sizes::describe(&lacking));
            domain.sizes = match (shared.is_empty(), self.chosen_sizes(), declared.first()) {
                (false, ..) => shared,
                (true, None, Some(&smallest)) => vec![smallest],
                (true, ..) => return Err(Error::Settings(lacks)),
            };
            offer.warnings.extend((!lacking.is_empty()).then_some(lacks));
        }
        if let Some(declared) = offer.max_tile.filter(|&value| value < domain.largest.value()) {
            domain.largest = Tile::from_exponent(declared.max(1).ilog2() as u8);
            let lacks = format!("the candidate declares no tile above {declared}");
            if !self.profile.allowed_max_tiles().contains(&domain.largest) {
                return Err(Error::Settings(format!("{lacks}; the rules need tiles up to 16")));
            }
            offer.warnings.push(format!("{lacks}, so larger ones are not checked"));
        }
        Ok(domain)
    }
}
