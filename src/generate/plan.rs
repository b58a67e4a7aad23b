//! The standard run: which boards are asked, in which order, and what each counts for.

use super::{
    enumerate::{self, Odometer, SMALL_BASE},
    lines, nearly_stuck, whole,
};
use crate::{
    engine::{Board, Direction, Line, Random, Tile},
    spec::{Case, Domain, Kind, Profile, Rule, Section},
};
use std::collections::BTreeMap;

/// Every line up to this length, over a blank and three consecutive values, is always asked.
pub(crate) const STANDARD_LENGTH: usize = 6;
/// Up to this size there are few enough lines to ask them all, with every tile.
const LARGEST_SIZE_WITH_EVERY_LINE: usize = 4;
/// Above this size a board is slow to ask, so there are fewer random ones.
const LARGEST_QUICK_SIZE: usize = 8;
/// How full the random whole boards are, in percent.
const FILLS: [usize; 4] = [20, 60, 85, 100];
/// With this many sizes or fewer, there is time for extra whole boards...
const FEW_SIZES: usize = 4;
/// ...with about this many cells in each direction, so that a 4×4 game is asked over 5,000.
const EXTRA_CELLS: usize = 28_000;

/// The boards of one section, size and direction. It is what a hang forfeits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lane {
    pub section: Section,
    pub size: usize,
    pub direction: Direction,
}

/// A board to ask, what it counts for, and its place among the user's cases if it is one.
#[derive(Clone)]
pub(crate) struct Item {
    pub kind: Kind,
    pub board: Board,
    pub case: Option<usize>,
}

impl Item {
    /// A whole board counts as mixed even if chance gave it lines of one rule only, so that the
    /// seed has little say in which groups a fault costs.
    fn mixed(board: Board, direction: Direction) -> Item {
        Item { kind: Kind::Mixed(Section::of_board(&board, direction)), board, case: None }
    }
}

/// How far the enumerations go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Depth {
    /// The length to which lines of small tiles are enumerated.
    pub length: usize,
    /// Whether every line, with every tile, is asked at the small sizes.
    pub every_line: bool,
}

impl Depth {
    pub const STANDARD: Depth = Depth { length: STANDARD_LENGTH, every_line: true };
}

pub(crate) struct Plan<'a> {
    domain: &'a Domain,
    seed: u64,
    depth: Depth,
    cases: BTreeMap<Lane, Vec<Item>>,
}

impl<'a> Plan<'a> {
    /// Cases outside the domain are left out.
    pub fn new(domain: &'a Domain, seed: u64, depth: Depth, user_cases: &[Case]) -> Plan<'a> {
        let mut cases = BTreeMap::<_, Vec<_>>::new();
        let builtin = Case::builtin().iter().map(|case| (case, None));
        let own = user_cases.iter().enumerate().map(|(number, case)| (case, Some(number)));
        for (case, number) in builtin.chain(own) {
            if let Some(direction) = case.direction()
                && domain.admits(&case.board, Some(direction))
            {
                let kind = Kind::of_board(&case.board, direction);
                let lane = Lane { section: kind.section(), size: case.board.size(), direction };
                let item = Item { kind, board: case.board.clone(), case: number };
                cases.entry(lane).or_default().push(item);
            }
        }
        Plan { domain, seed, depth, cases }
    }

    /// All sliding comes before any merging, so that state which a merge corrupts cannot cost
    /// sliding marks.
    pub fn lanes(&self) -> Vec<Lane> {
        let mut lanes = Vec::new();
        for section in [Section::Slide, Section::Merge] {
            for &size in &self.domain.sizes {
                lanes.extend(Direction::LISTED.map(|direction| Lane { section, size, direction }));
            }
        }
        lanes
    }

    /// All the lane's boards. Those of a raised length may be of the other section, and the caller
    /// passes over them. Doing that here could take minutes, in which Ctrl-C would go unnoticed.
    pub fn items(&self, lane: Lane) -> impl Iterator<Item = Item> {
        let standard = self.line_length(lane.size, STANDARD_LENGTH);
        let raised = self.line_length(lane.size, self.depth.length);
        let longer = if raised == standard { None } else { raised };
        let longer = longer.into_iter().flat_map(move |length| self.enumerated(lane, length));
        let items = self.basic_items(lane).into_iter();
        items.chain(self.every_line(lane)).chain(longer).chain(self.run_on(lane))
    }

    /// The lane's boards that do not depend on the depth, one kind after another.
    pub fn basic_items(&self, lane: Lane) -> Vec<Item> {
        let purpose = [lane.section as usize, lane.size, lane.direction as usize];
        let mut random = Random::stream(self.seed, &purpose);
        let mut items = self.rule_items(lane, &mut random);
        items.extend(self.whole_items(lane, &mut random));
        items.extend(self.cases.get(&lane).into_iter().flatten().cloned());
        if let Some(length) = self.line_length(lane.size, STANDARD_LENGTH) {
            items.extend(self.enumerated(lane, length));
        }
        items.sort_by_key(|item| item.kind);
        items.extend(self.related_items(lane));
        items.extend(self.lone_items(lane));
        for board in nearly_stuck::boards(self.domain, lane.size, lane.direction) {
            let item = Item::mixed(board, lane.direction);
            if item.kind.section() == lane.section {
                items.push(item);
            }
        }
        items
    }

    /// If every line is asked at this size, the largest tile in them.
    pub fn every_line_up_to(&self, size: usize) -> Option<Tile> {
        if self.depth.every_line && size <= LARGEST_SIZE_WITH_EVERY_LINE {
            Some(enumerate::largest_in_every_line(self.domain))
        } else {
            None
        }
    }

    /// About how many boards `items` gives, for a progress bar.
    pub fn estimate(&self, lane: Lane) -> u64 {
        const OTHER_BOARDS: u64 = 30;
        let count = |base: usize, cells: usize| (base as u64).pow(cells as u32);
        let size = lane.size;
        let mut boards = OTHER_BOARDS;
        if self.every_line_up_to(size).is_some() {
            // The two sections have about half each.
            boards += count(enumerate::full_base(self.domain), size) / (2 * size as u64);
        }
        if lane.section == Section::Merge {
            let length = self.line_length(size, self.depth.length);
            boards += length.map_or(0, |length| count(SMALL_BASE, length) / size as u64);
            boards += self.run_on_cells(size).map_or(0, |cells| count(SMALL_BASE, cells));
            boards += self.extra_boards(size) as u64;
        }
        boards
    }

    fn extra_boards(&self, size: usize) -> usize {
        let sizes = self.domain.sizes.len();
        if sizes <= FEW_SIZES { EXTRA_CELLS / (sizes * sizes * size.max(4).pow(2)) } else { 0 }
    }

    /// The length of the lines to enumerate at this size: the whole side if that is within `limit`.
    /// If no size that is being graded equals `limit`, the next one up stands in for it.
    fn line_length(&self, size: usize, limit: usize) -> Option<usize> {
        let stand_in = self.domain.sizes.iter().find(|&&size| size >= limit);
        if size <= limit || stand_in == Some(&size) { Some(size.min(limit)) } else { None }
    }

    fn rule_items(&self, lane: Lane, random: &mut Random) -> Vec<Item> {
        let Lane { section, size, .. } = lane;
        let example = |rule| lines::example(self.domain, rule, 0);
        let must_change = example(if section == Section::Slide { Rule::Slide } else { Rule::Pair });
        let mut items = Vec::new();
        for kind in Kind::all(section, size) {
            let mut add = |lines: &[Line]| items.extend(packed(lane, kind, lines));
            let Kind::Rule(rule) = kind else {
                add(&[must_change.clone(), example(Rule::Blocked)]);
                continue;
            };
            add(&[example(rule)]);
            // Doing nothing must not earn `blocked` or `apart`. For `pair`, this asks the same
            // question twice running, which shows up flags that outlive a call.
            if matches!(rule, Rule::Blocked | Rule::Apart | Rule::Pair) {
                add(std::slice::from_ref(&must_change));
            }
            if rule == Rule::Blocked {
                add(&[Line::new()]);
            } else if rule == Rule::Apart {
                add(&lines::touching(self.domain, size));
            }
            let mut all = lines::fixed(self.domain, rule, size);
            let random_boards = if size <= LARGEST_QUICK_SIZE { 3 } else { 1 };
            let count = all.len().next_multiple_of(size) + size * random_boards;
            all.resize_with(count, || lines::random(self.domain, rule, size, random));
            add(&all);
        }
        items
    }

    fn whole_items(&self, lane: Lane, random: &mut Random) -> Vec<Item> {
        let Lane { section, size, direction } = lane;
        let domain = self.domain;
        let (rounds, played) = if size <= LARGEST_QUICK_SIZE { (5, 30) } else { (1, 2) };
        let mut boards = Vec::new();
        for fill in FILLS.repeat(rounds) {
            let make = if section == Section::Slide { whole::merge_free } else { whole::scattered };
            boards.push(make(domain, size, direction, fill, random));
        }
        if section == Section::Merge {
            for _ in 0..played {
                boards.push(whole::played(domain, size, direction, random));
            }
            for _ in 0..self.extra_boards(size) {
                boards.push(whole::any(domain, size, direction, random));
            }
        }
        let items = boards.into_iter().map(|board| Item::mixed(board, direction));
        items.filter(|item| item.kind.section() == section).collect()
    }

    /// Boards with lines that are equal, mirrored, or one the result of another. They show up code
    /// that finds a line by its contents, or shares one between two places.
    fn related_items(&self, lane: Lane) -> Vec<Item> {
        let mut items = Vec::new();
        for pairs in lines::related(self.domain, lane.section, lane.size).chunks(lane.size / 2) {
            items.extend(packed(lane, Kind::Mixed(lane.section), pairs.as_flattened()));
        }
        items
    }

    /// Each small line on a board of its own. A game decides for the whole board whether anything
    /// moved, and so whether to add a tile: any other line that moves would hide a mistake in that.
    fn lone_items(&self, lane: Lane) -> Vec<Item> {
        let Lane { section, size, direction } = lane;
        let mut items = Vec::new();
        if self.domain.profile == Profile::Exam || size > LARGEST_SIZE_WITH_EVERY_LINE {
            return items;
        }
        // The first is all blanks.
        for line in Odometer::new(self.domain, SMALL_BASE, size, size, section).skip(1) {
            if Section::of_line(&line) == section {
                let mut board = Board::blank(size);
                board.set_line(direction, items.len() % size, &line);
                items.push(Item::mixed(board, direction));
            }
        }
        items
    }

    fn enumerated(&self, lane: Lane, length: usize) -> impl Iterator<Item = Item> {
        enumerate::by_rule(self.domain, length, lane.section, lane.size, lane.direction)
            .map(|(rule, board)| Item { kind: Kind::Rule(rule), board, case: None })
    }

    /// These count as mixed, so that asking them changes the price of no rule.
    fn every_line(&self, lane: Lane) -> impl Iterator<Item = Item> {
        let Lane { section, size, direction } = lane;
        let boards = self
            .every_line_up_to(size)
            .map(|_| enumerate::every_line(self.domain, section, size, direction));
        boards.into_iter().flatten().map(move |board| Item {
            kind: Kind::Mixed(section),
            board,
            case: None,
        })
    }

    /// When a raised length exceeds every size, the enumerated cells run on into the next lines
    /// of the largest board.
    fn run_on_cells(&self, size: usize) -> Option<usize> {
        let length = self.depth.length;
        let runs_on = length > size.max(STANDARD_LENGTH) && self.domain.sizes.last() == Some(&size);
        if runs_on { Some(length.min(size * size)) } else { None }
    }

    fn run_on(&self, lane: Lane) -> impl Iterator<Item = Item> {
        let Lane { section, size, direction } = lane;
        let odometer = |cells| Odometer::new(self.domain, SMALL_BASE, cells, size, section);
        let mut odometer = self.run_on_cells(size).map(odometer);
        let mut board = Board::blank(size);
        // The first line changes at every turn, and the others seldom. So they are laid out only
        // when the first has come round to blanks again.
        let mut others_merge = false;
        std::iter::from_fn(move || {
            let (first, rest) = odometer.as_mut()?.advance()?.split_at(size);
            if first.iter().all(Option::is_none) {
                others_merge = false;
                for (number, line) in rest.chunks(size).enumerate() {
                    board.set_line(direction, 1 + number, line);
                    others_merge |= Section::of_line(line) == Section::Merge;
                }
            }
            board.set_line(direction, 0, first);
            let kind =
                Kind::Mixed(if others_merge { Section::Merge } else { Section::of_line(first) });
            Some(Item { kind, board: board.clone(), case: None })
        })
    }
}

/// As many boards as it takes to hold these lines.
fn packed(lane: Lane, kind: Kind, lines: &[Line]) -> Vec<Item> {
    let mut queued = Vec::new();
    for line in lines {
        lines::queue(&mut queued, line.clone(), lane.section, lane.size);
    }
    let boards =
        queued.chunks(lane.size).map(|lines| lines::pack(lane.size, lane.direction, lines));
    boards.map(|board| Item { kind, board, case: None }).collect()
}
