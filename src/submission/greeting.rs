//! The start of a conversation with a runner: from what it lists to a binding and an offer.

use super::{
    contract::{self, Binding, Declarations, Function, Listing},
    language::{self, Language, StartError},
    probe::probe,
    session::Session,
};
use crate::{Board, Error, candidate::Offer, spec::Profile};
use serde::Deserialize;

const MOST_NOTES: usize = 4;

pub(super) struct Greeting<'a> {
    pub language: &'static Language,
    pub profile: Profile,
    pub sizes: &'a [usize],
    /// Nobody named its adapter.
    pub is_guessed: bool,
    /// Which to take if several functions fit as the move.
    pub chosen: Option<usize>,
}

impl Greeting<'_> {
    /// Gives the offer, and a description of each function that fits as the move.
    pub fn greet(&self, session: &mut Session) -> Result<(Offer, Vec<String>), StartError> {
        let has_adapter = session.runner().has_adapter;
        let listing = Listing::deserialize(session.connect()?.fields).map_err(|error| {
            StartError::does_not_build(format!("it garbled its runner: {error}"))
        })?;
        let blame = |cause: String| match has_adapter {
            true => Error::Adapter(cause).into(),
            false => StartError::does_not_build(cause),
        };
        let declarations = match self.profile {
            Profile::Exam => Declarations::default(),
            Profile::Classic => Declarations::read(&listing.declared).map_err(blame)?,
        };
        if !declarations.has_game && !contract::offers_a_move(&listing.functions, self.profile) {
            return Err(self.no_move(&listing, has_adapter));
        }
        let moves = contract::moves(&listing.functions, self.profile);
        let rivals: Vec<_> = moves.iter().copied().map(Function::describe).collect();
        if moves.len() > 1 && self.chosen.is_none() {
            return Err(StartError::Submission(language::several_moves(&rivals)));
        }
        let the_move = moves.get(self.chosen.unwrap_or(0)).copied();
        let mut binding = Binding::new(&listing.functions, the_move, self.profile, self.sizes);
        if declarations.has_game {
            // Attributes show only on an object, so one is made, with two tiles as at the start.
            let board = Board::opening(self.sample_size(&declarations.offer));
            binding
                .add_game(&session.perform(&Binding::survey_of_game(), &board)?)
                .map_err(blame)?;
        }
        let mut offer = binding.offer(declarations.offer.clone()).map_err(blame)?;
        session.binding = binding;
        offer.is_from_adapter = has_adapter;
        offer.warnings.extend(listing.notes.iter().take(MOST_NOTES).map(|it| format!("{it:.600}")));
        // A compiler has already said what a submission lacks.
        let may_lack_a_part =
            (has_adapter || !listing.notes.is_empty()) && !self.language.is_compiled;
        if may_lack_a_part || declarations.detects_spawning || declarations.detects_result {
            probe(session, &declarations, self.sample_size(&offer), self.is_guessed, &mut offer)?;
        }
        Ok((offer, rivals))
    }

    /// A size that it takes: one that will be asked, if there is one, and 4 for choice.
    fn sample_size(&self, offer: &Offer) -> usize {
        let declared = offer.sizes.as_deref().unwrap_or(self.sizes);
        let valid = declared.iter().copied().filter(|&size| Board::empty(size).is_ok());
        valid.min_by_key(|size| (!self.sizes.contains(size), *size != 4)).unwrap_or(4)
    }

    fn no_move(&self, listing: &Listing, has_adapter: bool) -> StartError {
        match language::missing_move(self.language, self.profile, has_adapter && !listing.passes_on)
        {
            StartError::Submission(missing) if !listing.cut_short.is_empty() => {
                StartError::does_not_build(missing.detail + &listing.cut_short)
            }
            error => error,
        }
    }
}
