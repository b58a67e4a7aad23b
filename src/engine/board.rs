//! A valid board, and the move on it.

use super::{Cell, Direction, Line, Notation, Tile, TileError, line, tile::as_byte, value_of};
use std::{
    fmt,
    hash::{Hash, Hasher},
};

/// A square of tiles and blanks, of side 2 to 32. Row 0 is the top.
///
/// The tiles add up to [`Tile::MAX`] at most, so no series of moves can overflow.
///
/// ```
/// use tilecheck::{Board, Direction};
/// let board: Board = "2 2 4 / . . . / . . 8".parse()?;
/// let moved = board.shift(Direction::Left);
/// assert_eq!(moved.board, Board::from_values(&[[4, 4, 0], [0, 0, 0], [8, 0, 0]])?);
/// assert_eq!((moved.score, moved.moved), (4, true));
/// # Ok::<(), tilecheck::BoardError>(())
/// ```
#[derive(Eq)]
pub struct Board {
    size: usize,
    cells: Cells,
}

/// Row by row. A 4×4 board, of which a run asks tens of thousands, needs no allocation.
type Cells = smallvec::SmallVec<[Cell; 16]>;

/// The result of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moved {
    /// The board afterwards. No tile has been added.
    pub board: Board,
    /// The sum of the tiles that merges made.
    pub score: u64,
    /// Whether the board changed.
    pub moved: bool,
}

/// Why something is not a board. Rows and columns count from 1 here, as in an editor.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum BoardError {
    #[error("a board has 2 to 32 rows, not {0}")]
    Size(usize),
    #[error("row {row} has length {cells}, but a board of {rows} rows needs {rows} cells in each")]
    Ragged { row: usize, cells: usize, rows: usize },
    #[error("row {row}, column {column}: {cause}")]
    Cell { row: usize, column: usize, cause: TileError },
    #[error("the tiles add up to more than 2^52")]
    TooLarge,
}

/// Where, in row-major order, to find the cell `step` away from the wall in line number `line`.
#[inline(always)]
pub(crate) fn cell_index(size: usize, direction: Direction, line: usize, step: usize) -> usize {
    match direction {
        Direction::Left => line * size + step,
        Direction::Right => line * size + (size - 1 - step),
        Direction::Up => step * size + line,
        Direction::Down => (size - 1 - step) * size + line,
    }
}

/// The same for each step in turn. The cells of a line are evenly spaced.
#[inline(always)]
pub(crate) fn places(
    size: usize,
    direction: Direction,
    line: usize,
) -> impl Iterator<Item = usize> {
    let first = cell_index(size, direction, line, 0) as isize;
    let spacing = cell_index(size, direction, line, 1) as isize - first;
    (0..size as isize).map(move |step| (first + step * spacing) as usize)
}

impl Board {
    /// The smallest side.
    pub const MIN_SIZE: usize = 2;
    /// The largest side.
    pub const MAX_SIZE: usize = line::MAX_LENGTH;

    /// A board of blanks.
    pub fn empty(size: usize) -> Result<Board, BoardError> {
        if !(Self::MIN_SIZE..=Self::MAX_SIZE).contains(&size) {
            return Err(BoardError::Size(size));
        }
        Ok(Board::blank(size))
    }

    /// A board from rows of numbers, with 0 for a blank.
    pub fn from_values(rows: &[impl AsRef<[u64]>]) -> Result<Board, BoardError> {
        Board::from_rows(rows, |&value| match value {
            0 => Ok(None),
            _ => Tile::new(value).map(Some),
        })
    }

    /// The one place where outside data is checked and becomes a board.
    pub(crate) fn from_rows<T>(
        rows: &[impl AsRef<[T]>],
        read: impl Fn(&T) -> Result<Cell, TileError>,
    ) -> Result<Board, BoardError> {
        let size = rows.len();
        let mut board = Board::empty(size)?;
        let cells = board.cells_mut();
        for (r, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if row.len() != size {
                return Err(BoardError::Ragged { row: r + 1, cells: row.len(), rows: size });
            }
            for (c, cell) in row.iter().enumerate() {
                let located = |cause| BoardError::Cell { row: r + 1, column: c + 1, cause };
                cells[r * size + c] = read(cell).map_err(located)?;
            }
        }
        board.checked()
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The rows from the top. `None` is a blank.
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Tile>]> {
        self.cells.chunks(self.size)
    }

    /// The rows as numbers, with 0 for a blank.
    pub fn to_values(&self) -> Vec<Vec<u64>> {
        self.rows().map(|row| row.iter().copied().map(value_of).collect()).collect()
    }

    /// The tile in one cell, counting from 0. It is `None` for a blank, and outside the board.
    pub fn get(&self, row: usize, column: usize) -> Option<Tile> {
        if row < self.size && column < self.size { self.at(row, column) } else { None }
    }

    /// A board from rows of exponents: 0 is a blank, 1 is a 2, and 11 is 2048.
    pub fn from_exponents(rows: &[impl AsRef<[u8]>]) -> Result<Board, BoardError> {
        Board::from_rows(rows, |&exponent| match exponent {
            0 => Ok(None),
            _ if exponent <= Tile::MAX.exponent() => Ok(Some(Tile::from_exponent(exponent))),
            _ => Err(TileError::TooLarge(format!("2^{exponent}"))),
        })
    }

    /// The reverse. It is `None` if the board has the exam's tile 1, which would read as a blank.
    pub fn to_exponents(&self) -> Option<Vec<Vec<u8>>> {
        let exponent =
            |cell: &Cell| cell.map_or(Some(0), |tile| Some(tile.exponent()).filter(|&it| it > 0));
        self.rows().map(|row| row.iter().map(exponent).collect()).collect()
    }

    /// A 4×4 board from 4-bit exponents. The lowest 4 bits are the top left cell, and the lowest 16
    /// the top row.
    ///
    /// ```
    /// use tilecheck::{Board, Direction};
    /// let board = Board::from_bitboard(0x1100);
    /// assert_eq!(board.get(0, 3).map(|tile| tile.value()), Some(2));
    /// assert_eq!(board.shift(Direction::Right.opposite()).board.to_bitboard(), Some(0x2));
    /// assert_eq!(Board::from_exponents(&board.to_exponents().unwrap()), Ok(board));
    /// ```
    #[inline]
    pub fn from_bitboard(bits: u64) -> Board {
        let cell = |at: usize| match (bits >> (4 * at)) as u8 & 0xf {
            0 => None,
            exponent => Some(Tile::from_exponent(exponent)),
        };
        Board { size: 4, cells: Cells::from_buf(std::array::from_fn(cell)) }
    }

    /// The reverse. It is `None` unless the board is 4×4, with tiles from 2 to 32768.
    #[inline]
    pub fn to_bitboard(&self) -> Option<u64> {
        let cells: &[Cell; 16] = self.cells().try_into().ok()?;
        let mut bits = 0;
        let mut fits = true;
        for (at, cell) in cells.iter().enumerate() {
            let exponent = cell.map_or(0, Tile::exponent);
            fits &= cell.is_none() | (1..=0xf).contains(&exponent);
            bits |= u64::from(exponent) << (4 * at);
        }
        fits.then_some(bits)
    }

    /// The tiles, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.cells.iter().flatten().copied()
    }

    /// Makes a move: slides, and merges. It adds no tile.
    pub fn shift(&self, direction: Direction) -> Moved {
        let mut score = 0;
        let board = self.map_lines(direction, |cells| score += line::shift(cells));
        Moved { moved: board != *self, board, score }
    }

    /// Slides without merging.
    pub fn slide(&self, direction: Direction) -> Board {
        self.map_lines(direction, line::slide)
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        !self.cells.contains(&None)
    }

    /// False only for a full board with no equal neighbours.
    pub fn has_moves_left(&self) -> bool {
        !self.is_full() || Direction::ALL.iter().any(|&direction| self.shift(direction).moved)
    }

    /// Whether some tile is 2048 or more.
    pub fn won(&self) -> bool {
        self.tiles().any(|tile| tile >= Tile::WINNING)
    }

    /// Aligned rows, with `.` for a blank. `parse` reads it back.
    pub fn to_text(&self, notation: Notation) -> String {
        let spell = |cell: &Cell| cell.map_or(".".into(), |tile| notation.spell(tile.value()));
        let width = spell(&self.tiles().max()).len();
        let rows = self.rows().map(|row| {
            let cells: Vec<_> = row.iter().map(|cell| format!("{:width$}", spell(cell))).collect();
            format!("{}\n", cells.join(" ").trim_end())
        });
        rows.collect()
    }

    fn map_lines(&self, direction: Direction, change: impl FnMut(&mut [Cell])) -> Board {
        // The same code each time, but the compiler unrolls it for the size that is asked most.
        match (self.size, direction) {
            (4, Direction::Left) => self.map_lines_of(4, Direction::Left, change),
            (4, Direction::Right) => self.map_lines_of(4, Direction::Right, change),
            (4, Direction::Up) => self.map_lines_of(4, Direction::Up, change),
            (4, Direction::Down) => self.map_lines_of(4, Direction::Down, change),
            (size, _) => self.map_lines_of(size, direction, change),
        }
    }

    #[inline(always)]
    fn map_lines_of(
        &self,
        size: usize,
        direction: Direction,
        mut change: impl FnMut(&mut [Cell]),
    ) -> Board {
        let mut board = self.clone();
        let cells = board.cells_mut();
        let mut room = [None; Board::MAX_SIZE];
        let line = &mut room[..size];
        for number in 0..size {
            for (cell, at) in line.iter_mut().zip(places(size, direction, number)) {
                *cell = cells[at];
            }
            change(line);
            for (&cell, at) in line.iter().zip(places(size, direction, number)) {
                cells[at] = cell;
            }
        }
        board
    }
}

/// Unchecked building blocks. Callers keep to valid sizes, and to small tiles or call `checked`.
impl Board {
    pub(crate) fn blank(size: usize) -> Board {
        Board { size, cells: Cells::from_elem(None, size * size) }
    }

    pub(crate) fn from_fn(size: usize, mut cell: impl FnMut(usize, usize) -> Cell) -> Board {
        let mut board = Board::blank(size);
        for (row, cells) in board.cells.chunks_exact_mut(size).enumerate() {
            for (column, place) in cells.iter_mut().enumerate() {
                *place = cell(row, column);
            }
        }
        board
    }

    /// Two 2s, as a game begins.
    pub(crate) fn opening(size: usize) -> Board {
        let mut board = Board::blank(size);
        for at in [0, size + 1] {
            board.cells[at] = Some(Tile::from_exponent(1));
        }
        board
    }

    pub(crate) fn checked(self) -> Result<Board, BoardError> {
        if self.sum() > Tile::MAX.value() { Err(BoardError::TooLarge) } else { Ok(self) }
    }

    pub(crate) fn sum(&self) -> u64 {
        self.values().sum()
    }

    /// Row by row, with 0 for a blank.
    pub(crate) fn values(&self) -> impl Iterator<Item = u64> {
        self.cells.iter().copied().map(value_of)
    }

    pub(crate) fn at(&self, row: usize, column: usize) -> Cell {
        self.cells[row * self.size + column]
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [Cell] {
        &mut self.cells
    }

    /// The row-major positions of the blanks.
    pub(crate) fn blanks(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&at| self.cells[at].is_none())
    }

    #[inline]
    pub(crate) fn line(&self, direction: Direction, number: usize) -> Line {
        let mut line = Line::from([None; Board::MAX_SIZE]);
        line.truncate(self.size);
        let cells = self.cells();
        for (cell, at) in line.iter_mut().zip(places(self.size, direction, number)) {
            *cell = cells[at];
        }
        line
    }

    pub(crate) fn lines(&self, direction: Direction) -> impl Iterator<Item = Line> {
        (0..self.size).map(move |number| self.line(direction, number))
    }

    pub(crate) fn set_line(&mut self, direction: Direction, number: usize, line: &[Cell]) {
        let places = places(self.size, direction, number);
        let cells = self.cells_mut();
        for (&cell, at) in line.iter().zip(places) {
            cells[at] = cell;
        }
    }

    pub(crate) fn map_tiles(&self, change: impl Fn(Tile) -> Tile) -> Board {
        Board { size: self.size, cells: self.cells.iter().map(|cell| cell.map(&change)).collect() }
    }

    /// A quarter turn clockwise.
    pub(crate) fn turned(&self) -> Board {
        Board::from_fn(self.size, |row, column| self.at(self.size - 1 - column, row))
    }

    pub(crate) fn transposed(&self) -> Board {
        Board::from_fn(self.size, |row, column| self.at(column, row))
    }
}

// The derived ones would copy and compare the cells of a 4×4 board one by one.
impl Clone for Board {
    #[inline]
    fn clone(&self) -> Board {
        let cells = match self.cells().try_into() {
            Ok(sixteen) => Cells::from_buf(sixteen),
            Err(_) => Cells::from_slice(&self.cells),
        };
        Board { size: self.size, cells }
    }
}

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Board) -> bool {
        match (<&[Cell; 16]>::try_from(self.cells()), <&[Cell; 16]>::try_from(other.cells())) {
            (Ok(ours), Ok(theirs)) => ours.map(as_byte) == theirs.map(as_byte),
            _ => self.cells == other.cells,
        }
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A hasher is slow to take the cells one by one.
        let bytes: smallvec::SmallVec<[u8; 64]> = self.cells.iter().copied().map(as_byte).collect();
        bytes.hash(state);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(Notation::Decimal))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<_> = self.to_string().lines().map(String::from).collect();
        write!(f, "Board({:?})", rows.join(" / "))
    }
}
