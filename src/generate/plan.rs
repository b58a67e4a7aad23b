//! The standard run: which boards are asked, in which order, and what each counts for.

use super::{lines, whole};
use crate::{
    engine::{Board, Direction, Line, Random},
    spec::{Case, Domain, Kind, Rule, Section},
};
use std::collections::BTreeMap;

/// Every line up to this length, over a blank and three consecutive values, is always asked.
pub(crate) const STANDARD_LENGTH: usize = 6;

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

pub(crate) struct Plan<'a> {
    domain: &'a Domain,
    seed: u64,
    length: usize,
    cases: BTreeMap<Lane, Vec<Item>>,
}

impl<'a> Plan<'a> {
    /// `length` is the length to which lines are enumerated. Cases outside the domain are left out.
    pub fn new(domain: &'a Domain, seed: u64, length: usize, user_cases: &'a [Case]) -> Plan<'a> {
        let mut cases = BTreeMap::<_, Vec<_>>::new();
        let builtin = Case::builtin().iter().map(|case| (case, None));
        let own = user_cases.iter().enumerate().map(|(number, case)| (case, Some(number)));
        for (case, number) in builtin.chain(own) {
            if let Some(direction) = case.direction()
                && domain.admits(&case.board, Some(direction))
            {
                let kind = Kind::of_board(&case.board, direction);
                let lane = Lane { section: kind.section(), size: case.board.size(), direction };
                cases.entry(lane).or_default().push(Item {
                    kind,
                    board: case.board.clone(),
                    case: number,
                });
            }
        }
        Plan { domain, seed, length, cases }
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

    /// The lane's standard boards, one kind after another, then those of a longer enumeration.
    /// Some of the latter may be of the other section, and are for the caller to pass over: it is
    /// then never kept waiting, and can notice Ctrl-C.
    pub fn items(&self, lane: Lane) -> impl Iterator<Item = Item> {
        let purpose = [lane.section as usize, lane.size, lane.direction as usize];
        let mut random = Random::stream(self.seed, &purpose);
        let mut items = self.rule_items(lane, &mut random);
        items.extend(self.whole_items(lane, &mut random));
        items.extend(self.cases.get(&lane).into_iter().flatten().cloned());
        let standard = self.line_length(lane.size, STANDARD_LENGTH);
        items.extend(standard.into_iter().flat_map(|length| self.enumerated(lane, length)));
        items.sort_by_key(|item| item.kind);

        let longer = self.line_length(lane.size, self.length).filter(|&n| Some(n) != standard);
        let longer = longer.into_iter().flat_map(move |length| self.enumerated(lane, length));
        items.into_iter().chain(longer).chain(self.run_on(lane))
    }

    /// About how many boards `items` gives, for a progress bar.
    pub fn estimate(&self, lane: Lane) -> u64 {
        let lines = self.line_length(lane.size, self.length).map_or(0, |length| 1 << (2 * length));
        let enumerated = lines / lane.size as u64
            + self.run_on_cells(lane.size).map_or(0, |cells| 1 << (2 * cells));
        if lane.section == Section::Merge {
            50 + self.extra(lane.size) as u64 + enumerated
        } else {
            12
        }
    }

    /// With few sizes there is time for more whole boards at each, so that a 4×4 game is still
    /// asked over 5,000.
    fn extra(&self, size: usize) -> usize {
        let sizes = self.domain.sizes.len();
        if sizes <= 4 { 28_000 / (sizes * sizes * size.max(4).pow(2)) } else { 0 }
    }

    /// The length of the lines to enumerate at this size: the whole side if that is within `limit`.
    /// If no size that is being graded equals `limit`, the next one up stands in for it.
    fn line_length(&self, size: usize, limit: usize) -> Option<usize> {
        let stand_in = self.domain.sizes.iter().find(|&&size| size >= limit);
        (size <= limit || stand_in == Some(&size)).then_some(size.min(limit))
    }

    fn rule_items(&self, lane: Lane, random: &mut Random) -> Vec<Item> {
        let Lane { section, size, direction } = lane;
        let example = |rule| lines::example(self.domain, rule, 0);
        let mut items = Vec::new();
        for kind in Kind::all(section, size) {
            let mut add = |lines: &[Line]| {
                let mut queued = Vec::new();
                lines
                    .iter()
                    .for_each(|line| lines::queue(&mut queued, line.clone(), section, size));
                let boards = queued.chunks(size).map(|lines| lines::pack(size, direction, lines));
                items.extend(boards.map(|board| Item { kind, board, case: None }));
            };
            let must_change =
                example(if section == Section::Slide { Rule::Slide } else { Rule::Pair });
            let Kind::Rule(rule) = kind else {
                add(&[must_change, example(Rule::Blocked)]);
                continue;
            };
            add(&[example(rule)]);
            // Doing nothing must not earn `blocked` or `apart`. For `pair`, this asks the same
            // question twice running, which shows up flags that outlive a call.
            if matches!(rule, Rule::Blocked | Rule::Apart | Rule::Pair) {
                add(&[must_change]);
            }
            if rule == Rule::Blocked {
                add(&[Line::new()]);
            } else if rule == Rule::Apart {
                add(&lines::touching(self.domain, size));
            }
            let mut all = lines::fixed(self.domain, rule, size);
            let count = all.len().next_multiple_of(size) + size * if size <= 8 { 3 } else { 1 };
            all.resize_with(count, || lines::random(self.domain, rule, size, random));
            add(&all);
        }
        items
    }

    fn whole_items(&self, lane: Lane, random: &mut Random) -> impl Iterator<Item = Item> {
        let (domain, Lane { section, size, direction }) = (self.domain, lane);
        let (rounds, played) = if size <= 8 { (5, 30) } else { (1, 2) };
        let fills = [20, 60, 85, 100].repeat(rounds).into_iter();
        let mut boards = Vec::new();
        if section == Section::Slide {
            boards
                .extend(fills.map(|fill| whole::merge_free(domain, size, direction, fill, random)));
        } else {
            boards
                .extend(fills.map(|fill| whole::scattered(domain, size, direction, fill, random)));
            boards.extend((0..played).map(|_| whole::played(domain, size, direction, random)));
            boards
                .extend((0..self.extra(size)).map(|_| whole::any(domain, size, direction, random)));
        }
        boards
            .into_iter()
            .map(move |board| Item::mixed(board, direction))
            .filter(move |item| item.kind.section() == section)
    }

    /// Every line of this length that belongs to the lane's section, packed by rule.
    fn enumerated(&self, lane: Lane, length: usize) -> impl Iterator<Item = Item> + use<'a> {
        let domain = self.domain;
        let mut waiting: [Vec<Line>; Rule::ALL.len()] = Default::default();
        let mut numbers = lines::numbers(length, length, lane.section);
        std::iter::from_fn(move || {
            let full = numbers.find_map(|number| {
                let line: Line = lines::numbered(domain, number, length).collect();
                let rule = Rule::of_line(&line).filter(|rule| rule.section() == lane.section)?;
                lines::queue(&mut waiting[rule as usize], line, lane.section, lane.size);
                (waiting[rule as usize].len() >= lane.size).then_some(rule)
            });
            let left_over =
                || Rule::ALL.into_iter().find(|&rule| !waiting[rule as usize].is_empty());
            let rule = full.or_else(left_over)?;
            let waiting = &mut waiting[rule as usize];
            let count = waiting.len().min(lane.size);
            let board = lines::pack(lane.size, lane.direction, &waiting[..count]);
            waiting.drain(..count);
            Some(Item { kind: Kind::Rule(rule), board, case: None })
        })
    }

    /// When a raised length exceeds every size, the enumerated cells run on into the next lines
    /// of the largest board.
    fn run_on_cells(&self, size: usize) -> Option<usize> {
        let runs_on =
            self.length > size.max(STANDARD_LENGTH) && self.domain.sizes.last() == Some(&size);
        runs_on.then_some(self.length.min(size * size))
    }

    fn run_on(&self, lane: Lane) -> impl Iterator<Item = Item> {
        let Lane { section, size, direction } = lane;
        let numbers = self.run_on_cells(size).map(|cells| lines::numbers(cells, size, section));
        numbers.into_iter().flatten().map(move |number| {
            let mut board = Board::blank(size);
            for line in 0..self.length.div_ceil(size).min(size) {
                let cells = lines::numbered(self.domain, number >> (2 * size * line), size);
                board.set_line(direction, line, &cells.collect::<Line>());
            }
            Item::mixed(board, direction)
        })
    }
}

impl Item {
    /// A whole board counts as mixed even if chance gave it lines of one rule only, so that the
    /// seed has little say in which groups a fault costs.
    pub fn mixed(board: Board, direction: Direction) -> Self {
        Item { kind: Kind::Mixed(Section::of_board(&board, direction)), board, case: None }
    }
}
