//! What will be asked of one candidate: the settings, narrowed by what it declares.

use super::settings::Settings;
use crate::{
    Error,
    candidate::{Offer, TimePolicy},
    engine::Tile,
    spec::{Domain, Goal, Profile, Share, sizes},
};

pub(super) struct Terms {
    pub domain: Domain,
    /// What it can do. Its limits have gone into `domain` and `fours`.
    pub offer: Offer,
    /// The share of new tiles that must be 4s.
    pub fours: Share,
    pub time: TimePolicy,
    pub warnings: Vec<String>,
}

impl Terms {
    pub fn agree(settings: &Settings, domain: Domain, mut offer: Offer) -> Result<Terms, Error> {
        let mut warnings = std::mem::take(&mut offer.warnings);
        if settings.profile == Profile::Exam {
            offer = Offer::default();
        }
        if settings.imposed && !offer.is_from_adapter {
            warnings.extend(drop_declarations(&mut offer, &domain));
        }
        let rubric = &settings.rubric;
        let fours = rubric.fours.or(offer.fours).unwrap_or(Share::USUAL_FOURS);
        let ends_at_win = rubric.ends_at_win.unwrap_or(offer.ends_at_win);
        let mut terms = Terms { domain, offer, fours, time: settings.time, warnings };
        terms.narrow_sizes(settings.chosen_sizes().is_some())?;
        terms.narrow_tiles()?;
        let goal = rubric.goal.or(terms.offer.goal).unwrap_or(Goal::USUAL);
        terms.domain.goal = goal;
        if ends_at_win && settings.profile != Profile::Exam {
            terms.domain.end_at_win();
            terms
                .warnings
                .push(format!("play stops at {goal}, so no move is asked on a won board"));
        } else if goal != Goal::USUAL && settings.profile != Profile::Exam {
            terms.warnings.push(format!("the game is won at {goal}, not {}", Goal::USUAL));
        }
        if terms.offer.cannot_load {
            terms
                .warnings
                .push("the game cannot be loaded, so only what came up in play was checked".into());
        }
        if fours != Share::USUAL_FOURS && terms.spawns() {
            terms.warnings.push(format!("{fours} of new tiles are meant to be 4s, not 10%"));
        }
        Ok(terms)
    }

    /// Whether the candidate adds new tiles, on request or as part of its move.
    pub fn spawns(&self) -> bool {
        self.offer.spawn || self.offer.spawns_on_move
    }

    fn narrow_sizes(&mut self, chosen_by_user: bool) -> Result<(), Error> {
        let Some(declared) = &self.offer.sizes else { return Ok(()) };
        let allowed = self.domain.profile.allowed_sizes();
        let declared: Vec<_> = allowed.filter(|size| declared.contains(size)).collect();
        let (shared, lacking): (Vec<_>, Vec<_>) =
            self.domain.sizes.iter().partition(|size| declared.contains(size));
        let shortfall = format!(
            "the candidate declares only {}, so {} cannot be checked",
            sizes::describe(&declared),
            sizes::describe(&lacking)
        );
        if !shared.is_empty() {
            self.domain.sizes = shared;
        } else if !chosen_by_user && !declared.is_empty() {
            self.domain.sizes = vec![declared[0]];
        } else {
            return Err(Error::Settings(shortfall));
        }
        if !lacking.is_empty() {
            self.warnings.push(shortfall);
        }
        let unasked: Vec<_> =
            declared.into_iter().filter(|size| !self.domain.sizes.contains(size)).collect();
        if !unasked.is_empty() {
            self.warnings.push(format!(
                "the candidate also declares {}, which this run does not ask; add to the sizes to check",
                sizes::describe(&unasked)
            ));
        }
        Ok(())
    }

    fn narrow_tiles(&mut self) -> Result<(), Error> {
        let Some(declared) = self.offer.max_tile else { return Ok(()) };
        if declared >= self.domain.largest.value() {
            return Ok(());
        }
        self.domain.largest = Tile::from_exponent(declared.max(1).ilog2() as u8);
        let shortfall = format!("the candidate declares no tile above {declared}");
        if !self.domain.profile.allowed_max_tiles().contains(&self.domain.largest) {
            return Err(Error::Settings(format!("{shortfall}; the rules need tiles up to 16")));
        }
        self.warnings.push(format!("{shortfall}, so larger ones are not checked"));
        Ok(())
    }
}

/// A student has no say in what is asked. Gives a warning for each kind of declaration dropped.
fn drop_declarations(offer: &mut Offer, domain: &Domain) -> Vec<String> {
    let mut warnings = Vec::new();
    let lacks_a_size = |sizes: &Vec<usize>| domain.sizes.iter().any(|size| !sizes.contains(size));
    if offer.sizes.as_ref().is_some_and(lacks_a_size)
        || offer.max_tile.is_some_and(|tile| tile < domain.largest.value())
    {
        warnings.push("a submission cannot choose its sizes or its largest tile".into());
    }
    if offer.ends_at_win || offer.fours.is_some() || offer.goal.is_some() {
        warnings.push(
            "a submission cannot declare `goal`, `ends_at_win` or `fours`; a rubric can".into(),
        );
    }
    offer.sizes = None;
    offer.max_tile = None;
    offer.ends_at_win = false;
    offer.fours = None;
    offer.goal = None;
    warnings
}
