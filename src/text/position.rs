//! A place in a text.

use crate::engine::BoardError;

/// A line and a column, both counted from 1 as in an editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Position = Position { line: 1, column: 1 };

    /// Where the row or cell that `error` is about stands in `board`, the text that was parsed.
    pub fn of_cell(board: &str, error: &BoardError) -> Option<Position> {
        let before = board.get(..error.offset_in(board)?)?;
        let start_of_line = before.rfind('\n').map_or(0, |end| end + 1);
        Some(Position {
            line: before.matches('\n').count() + 1,
            column: before[start_of_line..].chars().count() + 1,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Position;
    use crate::engine::Board;

    #[test]
    fn an_error_is_placed_at_its_cell_however_the_board_was_typed() {
        for (text, line, column) in [
            ("2 2\n. 3", 2, 3),
            ("\n\n2 2\n\n  . 3", 5, 5),
            ("2 2 / . '3'", 1, 10),
            ("2,,\n,,3\n,,", 2, 3),
            ("2 2\n  2", 2, 3),
            // In a square from a spreadsheet, a line of tabs is a row of blanks.
            ("\t\t\n2\t3\t\n\t\t4", 2, 3),
            ("\t\t\n\t\t\n\t\t3", 3, 3),
            // Anywhere else it is an empty line.
            ("\t\n2 2\n. 3", 3, 3),
        ] {
            let error = text.parse::<Board>().unwrap_err();
            assert_eq!(
                Position::of_cell(text, &error),
                Some(Position { line, column }),
                "{text:?}"
            );
        }
        assert_eq!(Position::of_cell("2", &"2".parse::<Board>().unwrap_err()), None);
    }
}
