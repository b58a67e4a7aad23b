//! Boards close to a witness: to put a condition to the test, and to show where it ends.

use crate::{
    Error,
    engine::{Board, Direction, Line, Random, Tile},
    generate::whole,
    grade::{examiner::Examiner, observation::Observation},
    spec::Domain,
};

const MOST_QUESTIONS: usize = 40;
const MOST_EDITS: usize = 3;

/// A board that the run has most likely not asked: a random one, or the witness with a few edits.
pub(super) fn fresh(
    domain: &Domain,
    witness: &Observation,
    direction: Direction,
    random: &mut Random,
) -> Board {
    // Small boards are quicker, and more like a witness.
    let sizes = &domain.sizes;
    let any_size = sizes[random.below(sizes.len()).min(random.below(sizes.len()))];
    if random.percent(40) {
        return whole::any(domain, any_size, direction, random);
    }
    let mut lines: Vec<Line> = witness.board.lines(witness.direction).collect();
    let mut size = lines.len();
    for _ in 0..random.between(1, MOST_EDITS) {
        let number = random.below(lines.len());
        let at = random.below(lines[number].len());
        let other = random.below(lines.len());
        match random.below(6) {
            0 => size = any_size,
            1 => lines.swap(number, other),
            2 => lines[number].rotate_right(1),
            3 => lines[number][at] = None,
            4 => lines[number][at] = Some(domain.tile(random.below(domain.values()))),
            _ => {
                let steps = random.below(domain.values());
                for tile in lines.iter_mut().flatten().flatten() {
                    let own = usize::from(tile.exponent() - domain.smallest.exponent());
                    *tile = domain.tile((own + steps) % domain.values());
                }
            }
        }
    }
    domain.fit(&from_lines(&lines, size, direction), direction)
}

/// The first board, one edit from the witness, that `is_wanted` and is answered rightly.
pub(super) fn answered_rightly(
    examiner: &mut Examiner<'_>,
    witness: &Observation,
    is_wanted: impl Fn(&Board) -> bool,
) -> Result<Option<Board>, Error> {
    let domain = &examiner.terms.domain;
    let direction = witness.direction;
    let merges = witness.expected().score > 0;
    // A board on which there is less to do would show nothing.
    let is_as_hard = |board: &Board| {
        let result = board.shift(direction);
        result.moved && (result.score > 0 || !merges)
    };
    let mut boards = one_edit_away(domain, &witness.board, direction);
    boards.retain(|board| domain.admits(board, Some(direction)) && is_as_hard(board));
    for board in boards.into_iter().filter(is_wanted).take(MOST_QUESTIONS) {
        let seen = examiner.observe(board, direction)?;
        if seen.right {
            return Ok(Some(seen.board));
        } else if seen.is_runaway() {
            break;
        }
    }
    Ok(None)
}

fn one_edit_away(domain: &Domain, board: &Board, direction: Direction) -> Vec<Board> {
    let size = board.size();
    let halved = |tile: Tile| Tile::from_exponent(tile.exponent().saturating_sub(1));
    let mut boards = vec![board.map_tiles(halved), board.map_tiles(Tile::doubled)];
    let lines: Vec<Line> = board.lines(direction).collect();
    for (number, line) in lines.iter().enumerate() {
        let mut edits = vec![Line::from_iter(vec![None; size])];
        for at in 0..size {
            let mut edited = line.clone();
            edited.swap(at, at.saturating_sub(1));
            edits.push(edited);
            let mut edited = line.clone();
            edited[at] = None;
            edits.push(edited);
        }
        let mut slid = line.clone();
        crate::engine::line::slide(&mut slid);
        edits.insert(0, slid);
        for edited in edits.into_iter().filter(|edited| edited != line) {
            let mut board = board.clone();
            board.set_line(direction, number, &edited);
            boards.push(board);
        }
    }
    for &other in domain.sizes.iter().filter(|other| other.abs_diff(size) == 1) {
        boards.push(from_lines(&lines, other, direction));
    }
    boards
}

/// A board of these lines, each cut or padded at its far end.
fn from_lines(lines: &[Line], size: usize, direction: Direction) -> Board {
    let mut board = Board::blank(size);
    for (number, line) in lines.iter().take(size).enumerate() {
        board.set_line(direction, number, &line[..line.len().min(size)]);
    }
    board
}
