//! The one random source. A seed means the same on every machine and in every release.

use rand_pcg::{
    Pcg64Mcg,
    rand_core::{Rng, SeedableRng},
};

/// PCG's output is fixed by its crate. Ranges are drawn here because `rand` may change its method.
#[derive(Clone, Debug)]
pub(crate) struct Random(Pcg64Mcg);

impl Random {
    pub(crate) fn new(seed: u64) -> Random {
        Random(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A source for one purpose, unaffected by how much the others have drawn.
    pub(crate) fn stream(seed: u64, purpose: &[usize]) -> Random {
        let mixed = |seed: u64, &part: &usize| Random::new(seed).0.next_u64() ^ part as u64;
        Random::new(purpose.iter().fold(seed, mixed))
    }

    /// Uniform in `0..bound`, to within `bound` parts in 2^64.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub(crate) fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    pub(crate) fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
