//! A fuzzer's bytes as a position or a script within the settings.

use crate::{
    generate::{Position, from_bytes},
    grade::{Settings, agreed},
    spec::{Domain, Script},
};
use std::rc::Rc;

impl Position {
    /// The position that these bytes stand for, within the settings, so that it is asked just as
    /// it is. Any bytes will do: one chooses each cell, and cells past their end are blank.
    ///
    /// ```
    /// use tilecheck::{Position, Settings};
    /// let position = Position::from_bytes(b"any bytes at all", &Settings::classic().max_tile(64));
    /// assert_eq!(position.board.size(), 4);
    /// assert!(position.board.shift(position.direction).board.tiles().all(|tile| tile.value() <= 64));
    /// ```
    ///
    /// # Panics
    ///
    /// If the settings are not valid.
    #[track_caller]
    pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Position {
        from_bytes::position(bytes, &domain_of(settings))
    }
}

impl Script {
    /// The script that these bytes stand for, within the settings. Any bytes will do: the first
    /// choose the start, and each of the rest a step, or many moves of good play.
    ///
    /// # Panics
    ///
    /// If the settings are not valid.
    #[track_caller]
    pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Script {
        from_bytes::script(bytes, &domain_of(settings))
    }
}

/// For the usual game: size 4, with tiles up to 32768.
#[cfg(feature = "arbitrary")]
impl<'a> arbitrary::Arbitrary<'a> for Script {
    fn arbitrary(data: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Script> {
        Ok(Script::from_bytes(data.arbitrary()?, &Settings::classic()))
    }

    fn arbitrary_take_rest(data: arbitrary::Unstructured<'a>) -> arbitrary::Result<Script> {
        Ok(Script::from_bytes(data.take_rest(), &Settings::classic()))
    }
}

#[track_caller]
pub(super) fn domain_of(settings: &Settings) -> Rc<Domain> {
    match agreed::domain(settings) {
        Ok(domain) => domain,
        Err(error) => panic!("tilecheck cannot use these settings: {error}"),
    }
}
