//! The things that can happen to tiles, and the words for them.

/// From the most telling to the least: a finding takes its title from the first that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symptom {
    WrongShape,
    Turned,
    WrongWall,
    UnequalMerged,
    NotATile,
    LeftItsLine,
    ValueLost,
    ValueGained,
    TileSplit,
    OrderChanged,
    MergedTwice,
    WrongPair,
    PairUnmerged,
    GapLeft,
    Unchanged,
    OtherLineMatters,
}

impl Symptom {
    pub const ALL: [Symptom; 16] = {
        use Symptom::*;
        [
            WrongShape,
            Turned,
            WrongWall,
            UnequalMerged,
            NotATile,
            LeftItsLine,
            ValueLost,
            ValueGained,
            TileSplit,
            OrderChanged,
            MergedTwice,
            WrongPair,
            PairUnmerged,
            GapLeft,
            Unchanged,
            OtherLineMatters,
        ]
    };

    /// Its id in JSON, what happened in plain words, and what to try.
    pub fn describe(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::WrongShape => (
                "wrong-shape",
                "the answer is not a grid of the same size",
                "after taking out blanks or merged tiles, fill each line up again with blanks",
            ),
            Self::Turned => (
                "turned",
                "the board comes back turned or mirrored",
                "undo each turn, reversal and transposition after the move, in the opposite order",
            ),
            Self::WrongWall => (
                "wrong-wall",
                "the tiles move toward the wrong wall",
                "check what each direction runs, and that it runs nothing else; row 0 is the top",
            ),
            Self::UnequalMerged => (
                "unequal-merged",
                "two different tiles are added together",
                "check that the two tiles which are compared are the two which are merged",
            ),
            Self::NotATile => (
                "not-a-tile",
                "a cell ends up with something that is neither a tile nor a blank",
                "check each value that is written to a cell, and that each function returns its result",
            ),
            Self::LeftItsLine => (
                "left-its-line",
                "tiles end up in another row or column than the one that they move along",
                "check the order of row and column in each index, and where each line is written back",
            ),
            Self::ValueLost => (
                "value-lost",
                "a tile is lost, or loses value",
                "check what a merge writes, and that no tile is overwritten or cleared before it is copied",
            ),
            Self::ValueGained => (
                "value-gained",
                "the tiles add up to more than they did before",
                "check what a merge writes, and that a tile which moves or merges leaves a blank behind",
            ),
            Self::TileSplit => (
                "tile-split",
                "a line ends up with more tiles than it had",
                "check that each line is read from, and written back to, the same cells",
            ),
            Self::OrderChanged => (
                "order-changed",
                "tiles pass each other",
                "tiles keep their order: each stops at the first tile in its way",
            ),
            Self::MergedTwice => (
                "merged-twice",
                "three or more tiles become one in a single move",
                "a tile that a merge made must not merge again in the same move",
            ),
            Self::WrongPair => (
                "wrong-pair",
                "of three equal tiles in a line, the two nearest the wall are not the ones that merge",
                "slide all the way first, then look for pairs starting at the wall",
            ),
            Self::PairUnmerged => (
                "pair-unmerged",
                "two equal tiles meet, but do not merge",
                "every pair of equal neighbours merges; follow your code on this board to see why this one does not",
            ),
            Self::GapLeft => (
                "gap-left",
                "a blank is left between a tile and the wall",
                "every tile must slide as far as it can, both before and after merging",
            ),
            Self::Unchanged => (
                "unchanged",
                "the board is left as it was",
                "check that the result reaches the caller's grid",
            ),
            Self::OtherLineMatters => (
                "other-line-matters",
                "a line that is right on its own goes wrong beside another",
                "look for a variable that keeps its value from one line to the next, or an index that reaches into another line",
            ),
        }
    }

    pub fn id(self) -> &'static str {
        self.describe().0
    }
}

/// A set of symptoms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symptoms(u16);

impl Symptoms {
    pub fn of(symptom: Symptom) -> Symptoms {
        Symptoms(1 << symptom as u16)
    }

    pub fn add(&mut self, symptom: Symptom) {
        *self = self.and(Symptoms::of(symptom));
    }

    pub fn and(self, other: Symptoms) -> Symptoms {
        Symptoms(self.0 | other.0)
    }

    pub fn without(self, other: Symptoms) -> Symptoms {
        Symptoms(self.0 & !other.0)
    }

    pub fn has(self, symptom: Symptom) -> bool {
        self.0 & Symptoms::of(symptom).0 != 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The most telling first.
    pub fn iter(self) -> impl Iterator<Item = Symptom> {
        Symptom::ALL.into_iter().filter(move |&symptom| self.has(symptom))
    }
}
