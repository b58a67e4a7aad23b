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

#[cfg(test)]
mod tests {
    use super::Random;
    use std::collections::BTreeSet;

    #[test]
    fn draws_cover_their_range_and_no_more() {
        let mut random = Random::new(0);
        let between: BTreeSet<_> = (0..200).map(|_| random.between(3, 7)).collect();
        assert!(between.into_iter().eq(3..=7));
        assert!((0..2000).all(|_| !random.percent(0) && random.percent(100)));
        let orders = (0..200).map(|_| {
            let mut items = [0, 1, 2];
            random.shuffle(&mut items);
            items
        });
        assert_eq!(orders.collect::<BTreeSet<_>>().len(), 6);
    }

    #[test]
    fn each_seed_and_purpose_has_its_own_stream() {
        let first = |n: usize| Random::stream(n as u64 / 64, &[n / 8 % 8, n % 8]).below(usize::MAX);
        assert_eq!((0..512).map(first).collect::<BTreeSet<_>>().len(), 512);
    }
}
