//! The nine rules, and which of them a line or a board puts to the test.

use crate::engine::{Board, Cell, Direction, Tile};
use std::fmt;

/// A part of the mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    Slide,
    Merge,
    /// Everything outside the move. Only the classic profile has it.
    Game,
}

impl Section {
    pub const ALL: [Section; 3] = [Section::Slide, Section::Merge, Section::Game];
    pub const NAMES: [&str; 3] = ["slide", "merge", "game"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// A line counts for sliding only if it holds no value twice.
    pub fn of_line(line: &[Cell]) -> Section {
        let mut values_seen = 0;
        for tile in line.iter().flatten() {
            if values_seen & tile.value() != 0 {
                return Section::Merge;
            }
            values_seen |= tile.value();
        }
        Section::Slide
    }

    /// A board counts for sliding only if every line along the move does.
    pub fn of_board(board: &Board, direction: Direction) -> Section {
        let merges = board.lines(direction).any(|line| Section::of_line(&line) == Section::Merge);
        if merges { Section::Merge } else { Section::Slide }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rule {
    Slide,
    Blocked,
    Pair,
    Gap,
    Apart,
    NoChain,
    Triple,
    Quad,
    LongRun,
}

impl Rule {
    /// From the plainest to the most particular. Rules are asked in this order.
    pub const ALL: [Rule; 9] = {
        use Rule::*;
        [Slide, Blocked, Pair, Gap, Apart, NoChain, Triple, Quad, LongRun]
    };
    /// The names of the rules, then the name for boards that mix them.
    pub const NAMES: [&str; 10] = [
        "slide", "blocked", "pair", "gap", "apart", "no-chain", "triple", "quad", "long-run",
        "mixed",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn section(self) -> Section {
        match self {
            Rule::Slide | Rule::Blocked => Section::Slide,
            _ => Section::Merge,
        }
    }

    /// The shortest line that shows the rule, from the wall: 0 is a blank, 1 the smallest tile.
    pub fn example(self) -> &'static [usize] {
        match self {
            Rule::Slide => &[0, 1],
            Rule::Blocked => &[1, 2],
            Rule::Pair => &[1, 1],
            Rule::Gap => &[1, 0, 1],
            Rule::Apart => &[1, 2, 1],
            Rule::NoChain => &[1, 1, 2],
            Rule::Triple => &[1, 1, 1],
            Rule::Quad => &[1, 1, 1, 1],
            Rule::LongRun => &[1, 1, 1, 1, 1],
        }
    }

    /// Whether the rule plays a part in this line. Several may.
    pub fn shows_in(self, line: &[Cell]) -> bool {
        rules_shown(line) & self.bit() != 0
    }

    /// The one rule that a line counts for: the most particular that it shows. `None` if blank.
    pub fn of_line(line: &[Cell]) -> Option<Rule> {
        let shown = rules_shown(line);
        // `apart` is for lines in which nothing merges.
        let merges = shown & !Rule::Apart.bit();
        let highest = if merges == 0 { shown } else { merges }.checked_ilog2()?;
        Some(Rule::ALL[highest as usize])
    }

    const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// The rules that play a part in a line, as a set of bits.
fn rules_shown(line: &[Cell]) -> u16 {
    // A run is a stretch of equal tiles with only blanks between them.
    struct Run {
        tile: Tile,
        length: usize,
        last: usize,
    }
    let mut shown = 0;
    let mut values_seen = 0_u64;
    let mut tiles = 0;
    let mut run: Option<Run> = None;
    let mut before_run = None;
    let long_rule = |run: &Run| match run.length {
        0..=2 => 0,
        3 => Rule::Triple.bit(),
        4 => Rule::Quad.bit(),
        _ => Rule::LongRun.bit(),
    };
    for (at, tile) in line.iter().enumerate().filter_map(|(at, cell)| Some((at, (*cell)?))) {
        tiles += 1;
        if let Some(run) = run.as_mut().filter(|run| run.tile == tile) {
            shown |= if run.last + 1 == at { Rule::Pair } else { Rule::Gap }.bit();
            if before_run == Some(tile.doubled()) {
                shown |= Rule::NoChain.bit();
            }
            run.length += 1;
            run.last = at;
            continue;
        }
        if let Some(ended) = &run {
            shown |= long_rule(ended);
            if ended.length > 1 && ended.tile.doubled() == tile {
                shown |= Rule::NoChain.bit();
            }
        }
        if values_seen & tile.value() != 0 {
            shown |= Rule::Apart.bit();
        }
        values_seen |= tile.value();
        before_run = run.replace(Run { tile, length: 1, last: at }).map(|ended| ended.tile);
    }
    match run {
        None => 0,
        Some(run) if shown != 0 => shown | long_rule(&run),
        Some(run) if run.last + 1 == tiles => Rule::Blocked.bit(),
        Some(_) => Rule::Slide.bit(),
    }
}

/// What a board counts for: one rule, or a mixture within a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Rule(Rule),
    Mixed(Section),
}

impl Kind {
    pub fn of_board(board: &Board, direction: Direction) -> Kind {
        let mut rules = board.lines(direction).filter_map(|line| Rule::of_line(&line));
        let first = rules.next().unwrap_or(Rule::Blocked);
        if rules.all(|rule| rule == first) {
            Kind::Rule(first)
        } else {
            Kind::Mixed(Section::of_board(board, direction))
        }
    }

    /// The kinds of board that a section has at this size.
    pub fn all(section: Section, size: usize) -> impl Iterator<Item = Kind> {
        let fits = move |rule: &Rule| rule.section() == section && rule.example().len() <= size;
        Rule::ALL.into_iter().filter(fits).map(Kind::Rule).chain([Kind::Mixed(section)])
    }

    pub fn section(self) -> Section {
        match self {
            Kind::Rule(rule) => rule.section(),
            Kind::Mixed(section) => section,
        }
    }

    /// The position of its name in `Rule::NAMES`.
    pub fn number(self) -> usize {
        match self {
            Kind::Rule(rule) => rule as usize,
            Kind::Mixed(_) => Rule::ALL.len(),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.section().name(), Rule::NAMES[self.number()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::parse_cell;

    #[test]
    fn a_line_counts_for_the_most_particular_rule_it_shows() {
        for (text, rule) in [
            (". . .", None),
            (". 2 . 4", Some("slide")),
            ("2 4 8 .", Some("blocked")),
            ("2 4 2 .", Some("apart")),
            (". 2 4 . 2", Some("apart")),
            ("2 2 . .", Some("pair")),
            (". 2 2 8 2", Some("pair")),
            ("8 2 4", Some("blocked")),
            ("2 . . 2", Some("gap")),
            ("2 2 8 . 8", Some("gap")),
            ("2 2 4 8", Some("no-chain")),
            ("4 2 . 2", Some("no-chain")),
            ("2 . 2 2 4", Some("triple")),
            ("2 2 2 2", Some("quad")),
            ("2 2 2 2 8 8 8", Some("quad")),
            ("2 2 2 2 2", Some("long-run")),
        ] {
            let line: Vec<_> = text.split(' ').map(|cell| parse_cell(cell).unwrap()).collect();
            assert_eq!(Rule::of_line(&line).map(Rule::name), rule, "{text}");
        }
    }

    #[test]
    fn one_repeated_value_takes_a_board_out_of_the_slide_section() {
        let kind = |text: &str, way| Kind::of_board(&text.parse().unwrap(), way).to_string();
        assert_eq!(kind(". 2 4 / 2 4 . / 2 4 2", Direction::Left), "merge/mixed");
        assert_eq!(kind(". 2 4 / 2 4 . / 2 4 8", Direction::Left), "slide/mixed");
        assert_eq!(kind(". 2 4 / . . . / . 2 .", Direction::Left), "slide/slide");
        assert_eq!(kind(". 2 . / . . . / . 2 .", Direction::Up), "merge/gap");
    }
}
