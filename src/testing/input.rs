//! A fuzzer's bytes as a position within the settings.

use crate::{
    engine::{Board, Direction},
    generate::Position,
    grade::Settings,
    spec::Domain,
};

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
        let domain = domain_of(settings);
        let mut bytes = bytes.iter().copied();
        let mut below = |bound: usize| usize::from(bytes.next().unwrap_or(0)) % bound;
        let direction = Direction::LISTED[below(Direction::LISTED.len())];
        let size = domain.sizes[below(domain.sizes.len())];
        // Tiles come from a window of values, often a narrow one, so that merges are common.
        let widths = [3, 2, 4, domain.values()];
        let width = widths[below(widths.len())];
        let lowest = below(domain.values() - width + 1);
        let board = Board::from_fn(size, |_, _| {
            let steps = below(width + 1).checked_sub(1)?;
            Some(domain.tile(lowest + steps))
        });
        Position { board: domain.fit(&board, direction), direction }
    }
}

#[track_caller]
pub(super) fn domain_of(settings: &Settings) -> Domain {
    match settings.validate() {
        Ok(domain) => domain,
        Err(error) => panic!("tilecheck cannot use these settings: {error}"),
    }
}
