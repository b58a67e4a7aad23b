//! Simple things that can be true of a line before a move. A condition is made of one or two.

use crate::engine::{Board, Direction, Line, Notation, Tile};

/// One line of a board, with all that facts ask about it.
#[derive(Clone)]
pub(super) struct LineFacts {
    /// From the wall.
    cells: Line,
    number: usize,
    tiles: usize,
    /// The tiles that it holds, and those that merge, as sums of distinct values.
    held: u64,
    merging: u64,
    merges: usize,
    longest_run: usize,
    /// The most blanks between a tile and the wall.
    longest_slide: usize,
    has_spaced_pair: bool,
    has_sliding_pair: bool,
    could_merge_twice: bool,
    others: OtherLines,
}

#[derive(Clone, Copy, Default)]
struct OtherLines {
    tiles: usize,
    merges: usize,
    /// Those in the lines above it, or to its left.
    earlier_merges: usize,
    slides: usize,
}

impl LineFacts {
    pub fn of_board(board: &Board, direction: Direction) -> Vec<LineFacts> {
        let lines = board.lines(direction).enumerate();
        let mut lines: Vec<_> =
            lines.map(|(number, cells)| LineFacts::new(cells, number)).collect();
        let tiles: usize = lines.iter().map(|line| line.tiles).sum();
        let merges: usize = lines.iter().map(|line| line.merges).sum();
        let slides: usize = lines.iter().map(|line| line.longest_slide).sum();
        let mut earlier_merges = 0;
        for line in &mut lines {
            line.others = OtherLines {
                tiles: tiles - line.tiles,
                merges: merges - line.merges,
                earlier_merges,
                slides: slides - line.longest_slide,
            };
            earlier_merges += line.merges;
        }
        lines
    }

    fn new(cells: Line, number: usize) -> LineFacts {
        let mut line = LineFacts {
            cells: cells.clone(),
            number,
            tiles: 0,
            held: 0,
            merging: 0,
            merges: 0,
            longest_run: 0,
            longest_slide: 0,
            has_spaced_pair: false,
            has_sliding_pair: false,
            could_merge_twice: false,
            others: OtherLines::default(),
        };
        // The tile before, its place, and the run of equal tiles that it ends.
        let mut previous: Option<(Tile, usize, usize)> = None;
        // The last two tiles of the result so far.
        let mut result: [Option<Tile>; 2] = [None; 2];
        let mut last_was_made = false;
        for (at, cell) in cells.into_iter().enumerate() {
            let Some(tile) = cell else { continue };
            let (run, previous_at) = match previous {
                Some((before, before_at, run)) if before == tile => (run + 1, before_at),
                _ => (1, at),
            };
            let merges = run % 2 == 0;
            if merges {
                line.merges += 1;
                line.merging |= tile.value();
                line.has_spaced_pair |= previous_at + 1 < at;
                line.has_sliding_pair |= previous_at >= line.tiles;
                result[1] = Some(tile.doubled());
            } else {
                result = [result[1], Some(tile)];
            }
            line.could_merge_twice |= (merges || last_was_made) && result[0] == result[1];
            last_was_made = merges;
            line.longest_run = line.longest_run.max(run);
            line.longest_slide = at - line.tiles;
            line.held |= tile.value();
            line.tiles += 1;
            previous = Some((tile, at, run));
        }
        line
    }

    fn size(&self) -> usize {
        self.cells.len()
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Fact {
    IsExactly(Line),
    IsEmpty,
    Merges,
    MergesTile(u64),
    MergesTileFrom(u64),
    MergesTwice,
    NothingMerges,
    SpacedPair,
    SlidingPair,
    CouldMergeTwice,
    RunOf(usize),
    Holds(u64),
    HoldsFrom(u64),
    SlidesPast(usize),
    NothingSlides,
    IsFull,
    FarCell { holds_a_tile: bool },
    WallCell { holds_a_tile: bool },
    TilesFrom(usize),
    IsFirst,
    IsLast,
    IsNotFirst,
    AnotherMerges,
    AnEarlierMerges,
    AnotherSlides,
    AnotherHoldsATile,
    SomethingSlides,
    SizeIs(usize),
    SizeFrom(usize),
    SizeUpTo(usize),
    SizeIsOdd(bool),
    BoardTilesFrom(usize),
}

impl Fact {
    /// The facts that are true of every unit, the likeliest to be the reason first. A unit is one
    /// line, or the lines of a board, of which any one may make a fact true.
    pub fn common_to(units: &[Vec<LineFacts>]) -> Vec<Fact> {
        use Fact::*;
        let Some(first) = units.first() else { return Vec::new() };
        // The highest threshold that every unit reaches.
        let least = |measure: fn(&LineFacts) -> u64| {
            let best = |unit: &Vec<LineFacts>| unit.iter().map(measure).max().unwrap_or(0);
            units.iter().map(best).min().unwrap_or(0)
        };
        let count = |measure: fn(&LineFacts) -> u64| least(measure) as usize;
        let values = |set: u64| (0..u64::BITS).map(|bit| 1 << bit).filter(move |v| set & v != 0);
        let largest_size = units.iter().map(|unit| unit[0].size()).max().unwrap_or(0);

        let mut facts = vec![IsEmpty, Merges];
        facts.extend(values(first.iter().fold(0, |all, line| all | line.merging)).map(MergesTile));
        facts.push(MergesTileFrom(least(|line| highest(line.merging))));
        facts.extend([MergesTwice, NothingMerges, SpacedPair, SlidingPair, CouldMergeTwice]);
        facts.push(RunOf(count(|line| line.longest_run as u64).max(3)));
        facts.extend(values(first.iter().fold(0, |all, line| all | line.held)).map(Holds));
        facts.push(HoldsFrom(least(|line| highest(line.held))));
        facts.push(SlidesPast(count(|line| line.longest_slide as u64).max(1)));
        facts.extend([NothingSlides, IsFull]);
        for holds_a_tile in [true, false] {
            facts.extend([FarCell { holds_a_tile }, WallCell { holds_a_tile }]);
        }
        facts.push(TilesFrom(count(|line| line.tiles as u64).max(3)));
        if first.len() == 1 {
            facts.insert(1, IsExactly(first[0].cells.clone()));
            facts.extend([IsFirst, IsLast, IsNotFirst]);
            facts.extend([
                AnotherMerges,
                AnEarlierMerges,
                AnotherSlides,
                AnotherHoldsATile,
                SomethingSlides,
            ]);
        }
        facts.extend([SizeIs(largest_size), SizeFrom(count(|line| line.size() as u64))]);
        facts.extend([SizeUpTo(largest_size), SizeIsOdd(true), SizeIsOdd(false)]);
        facts.push(BoardTilesFrom(count(|line| (line.tiles + line.others.tiles) as u64).max(4)));
        facts.retain(|fact| units.iter().all(|unit| fact.is_true_of(unit)));
        facts
    }

    pub fn is_true_of(&self, unit: &[LineFacts]) -> bool {
        unit.iter().any(|line| self.holds(line))
    }

    fn holds(&self, line: &LineFacts) -> bool {
        match *self {
            Fact::IsExactly(ref cells) => line.cells == *cells,
            Fact::IsEmpty => line.tiles == 0,
            Fact::Merges => line.merges > 0,
            Fact::MergesTile(value) => line.merging & value != 0,
            Fact::MergesTileFrom(value) => value > 0 && line.merging >= value,
            Fact::MergesTwice => line.merges > 1,
            Fact::NothingMerges => line.merges == 0,
            Fact::SpacedPair => line.has_spaced_pair,
            Fact::SlidingPair => line.has_sliding_pair,
            Fact::CouldMergeTwice => line.could_merge_twice,
            Fact::RunOf(length) => line.longest_run >= length,
            Fact::Holds(value) => line.held & value != 0,
            Fact::HoldsFrom(value) => value > 2 && line.held >= value,
            Fact::SlidesPast(blanks) => line.longest_slide >= blanks,
            Fact::NothingSlides => line.longest_slide == 0,
            Fact::IsFull => line.tiles == line.size(),
            Fact::FarCell { holds_a_tile } => line.cells[line.size() - 1].is_some() == holds_a_tile,
            Fact::WallCell { holds_a_tile } => line.cells[0].is_some() == holds_a_tile,
            Fact::TilesFrom(count) => line.tiles >= count,
            Fact::IsFirst => line.number == 0,
            Fact::IsLast => line.number + 1 == line.size(),
            Fact::IsNotFirst => line.number > 0,
            Fact::AnotherMerges => line.others.merges > 0,
            Fact::AnEarlierMerges => line.others.earlier_merges > 0,
            Fact::AnotherSlides => line.others.slides > 0,
            Fact::AnotherHoldsATile => line.others.tiles > 0,
            Fact::SomethingSlides => line.longest_slide + line.others.slides > 0,
            Fact::SizeIs(size) => line.size() == size,
            Fact::SizeFrom(size) => line.size() >= size,
            Fact::SizeUpTo(size) => line.size() <= size,
            Fact::SizeIsOdd(odd) => (line.size() % 2 == 1) == odd,
            Fact::BoardTilesFrom(count) => line.tiles + line.others.tiles >= count,
        }
    }

    /// Whether it is about where the line is, not what it holds. That is worth knowing even if
    /// most such lines are answered rightly.
    pub fn is_about_surroundings(&self) -> bool {
        use Fact::*;
        matches!(
            self,
            IsFirst
                | IsLast
                | AnotherMerges
                | AnEarlierMerges
                | SizeIs(_)
                | SizeFrom(_)
                | SizeUpTo(_)
        )
    }

    /// Words that follow "only". `line` is "the line" or "some line".
    pub fn describe(&self, line: &str, notation: Notation) -> String {
        let tile = |value: u64| notation.spell(value);
        let state = |holds_a_tile| if holds_a_tile { "holds a tile" } else { "is blank" };
        let clause = match *self {
            Fact::SizeIs(size) => return format!("at size {size}"),
            Fact::SizeFrom(size) => return format!("from size {size}"),
            Fact::SizeUpTo(size) => return format!("up to size {size}"),
            Fact::SizeIsOdd(odd) => {
                return format!("at {} sizes", if odd { "odd" } else { "even" });
            }
            Fact::IsExactly(ref cells) => {
                let spell = |cell: &Option<Tile>| cell.map_or(".".into(), |t| tile(t.value()));
                let cells: Vec<_> = cells.iter().map(spell).collect();
                format!("{line}, read from the wall, is `{}`", cells.join(" "))
            }
            Fact::IsEmpty => format!("{line} is empty"),
            Fact::Merges => format!("{line} has a pair to merge"),
            Fact::MergesTile(value) => format!("{line} has a pair of {} to merge", tile(value)),
            Fact::MergesTileFrom(value) => {
                format!("{line} has a pair of {} or more to merge", tile(value))
            }
            Fact::MergesTwice => format!("{line} has two or more pairs to merge"),
            Fact::NothingMerges => format!("{line} has nothing to merge"),
            Fact::SpacedPair => format!("{line} has a pair with a blank between its tiles"),
            Fact::SlidingPair => format!("{line} has a pair with a blank between it and the wall"),
            Fact::CouldMergeTwice => {
                format!("a merge in {line} makes a tile equal to its neighbour")
            }
            Fact::RunOf(length) => format!("{line} has {length} equal tiles in a row"),
            Fact::Holds(value) => format!("{line} holds {}", tile(value)),
            Fact::HoldsFrom(value) => format!("{line} holds {} or more", tile(value)),
            Fact::SlidesPast(1) => format!("{line} has a blank between a tile and the wall"),
            Fact::SlidesPast(blanks) => {
                format!("{line} has {blanks} or more blanks between a tile and the wall")
            }
            Fact::NothingSlides => format!("{line} has no blank between a tile and the wall"),
            Fact::IsFull => format!("{line} is full"),
            Fact::FarCell { holds_a_tile } => {
                format!("the cell furthest from the wall in {line} {}", state(holds_a_tile))
            }
            Fact::WallCell { holds_a_tile } => {
                format!("the cell of {line} at the wall {}", state(holds_a_tile))
            }
            Fact::TilesFrom(count) => format!("{line} holds {count} or more tiles"),
            Fact::IsFirst => format!("{line} is the top row or the leftmost column"),
            Fact::IsLast => format!("{line} is the bottom row or the rightmost column"),
            Fact::IsNotFirst => format!("{line} is not the top row or the leftmost column"),
            Fact::AnotherMerges => "another line has a pair to merge".into(),
            Fact::AnEarlierMerges => {
                "another line has a pair to merge, above it or to its left".into()
            }
            Fact::AnotherSlides => "another line has a tile to slide".into(),
            Fact::AnotherHoldsATile => "another line holds a tile".into(),
            Fact::SomethingSlides => "the board has a tile to slide".into(),
            Fact::BoardTilesFrom(count) => format!("the board holds {count} or more tiles"),
        };
        format!("when {clause}")
    }
}

/// The largest of a sum of distinct tiles, or 0.
fn highest(set: u64) -> u64 {
    set.checked_ilog2().map_or(0, |bit| 1 << bit)
}
