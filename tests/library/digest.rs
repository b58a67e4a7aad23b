//! The boards that a seed asks. Marks are compared across years, so these change only on purpose.

use crate::{Grid, right};
use tilecheck::{Direction, Settings};

/// FNV-1a, which unlike the standard library's hasher is the same in every release.
struct Digest(u64);

impl Digest {
    fn add(&mut self, number: u64) {
        self.0 = (self.0 ^ number).wrapping_mul(0x0100_0000_01b3);
    }
}

/// How many moves are asked, and a digest of their boards and directions in order.
fn asked(settings: &Settings) -> String {
    let mut digest = Digest(0xcbf2_9ce4_8422_2325);
    let spy = |grid: &mut Grid, way: Direction| {
        digest.add(way as u64);
        for &cell in grid.iter().flatten() {
            digest.add(cell);
        }
        right(grid, way);
    };
    let boards = crate::grade(spy, settings).boards();
    format!("{boards} {:016x}", digest.0)
}

#[test]
fn a_seed_asks_the_same_boards_in_the_same_order() {
    let runs = [
        ("exam", Settings::exam()),
        ("exam, seed 7, quick", Settings::exam().seed(7).quick()),
        ("exam, size 3, length 7", Settings::exam().sizes([3]).exhaustive(7)),
        ("exam, size 9, length 7", Settings::exam().sizes([9]).exhaustive(7)),
        ("classic", Settings::classic()),
        ("classic, sizes 2 and 5, to 64", Settings::classic().sizes([2, 5]).max_tile(64).seed(1)),
    ];
    let lines = runs.map(|(name, settings)| format!("{name}: {}", asked(&settings)));
    insta::assert_snapshot!(lines.join("\n"));
}
