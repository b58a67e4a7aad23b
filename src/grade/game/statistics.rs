//! The one statistical test: is a count plausible for a given probability?
//!
//! It rests on the Chernoff bound. In `n` draws with probability `p`, the chance of a share as far
//! out as `q` on that side is at most `exp(-n D(q, p))`, with `D` the relative entropy. That holds
//! for every `n`, unlike the normal approximation, whose error matters this far out in the tails.

/// Enough draws to tell 9% from 10%.
pub(super) const DRAWS: u64 = 60_000;
/// The chance that a right engine fails the test of the rate, and any of the tests of the place.
pub(super) const RATE_RISK: f64 = 2.5e-7;
pub(super) const PLACE_RISK: f64 = 2e-7;
/// Halving an interval this often leaves less than a float can tell apart.
const BISECTIONS: usize = 50;

#[derive(Clone, Copy, Debug)]
pub(super) struct Count {
    pub hits: u64,
    pub draws: u64,
}

impl Count {
    pub fn share(self) -> f64 {
        self.hits as f64 / self.draws as f64
    }

    /// Larger the less likely the count is under `probability`.
    pub fn surprise(self, probability: f64) -> f64 {
        let term = |seen: f64, due: f64| if seen == 0.0 { 0.0 } else { seen * (seen / due).ln() };
        self.draws as f64
            * (term(self.share(), probability) + term(1.0 - self.share(), 1.0 - probability))
    }

    /// If `probability` is the true one, this says `true` with a chance of `risk` at most.
    pub fn rules_out(self, probability: f64, risk: f64) -> bool {
        !(0.0..=1.0).contains(&probability) || self.surprise(probability) > (2.0 / risk).ln()
    }

    /// The probabilities that the count does not rule out.
    pub fn interval(self, risk: f64) -> [f64; 2] {
        [0.0, 1.0].map(|mut outside| {
            let mut inside = self.share();
            for _ in 0..BISECTIONS {
                let middle = f64::midpoint(inside, outside);
                if self.rules_out(middle, risk) {
                    outside = middle;
                } else {
                    inside = middle;
                }
            }
            inside
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exact chance that the rate test fails an engine whose true share of 4s is `rate`.
    fn chance_of_failing(rate: f64) -> f64 {
        let mut log_chance = DRAWS as f64 * (1.0 - rate).ln();
        let mut total = 0.0;
        for hits in 0..=DRAWS {
            if (Count { hits, draws: DRAWS }).rules_out(0.1, RATE_RISK) {
                total += log_chance.exp();
            }
            log_chance += ((DRAWS - hits) as f64 / (hits + 1) as f64 * rate / (1.0 - rate)).ln();
        }
        total
    }

    #[test]
    fn a_right_engine_fails_less_than_once_in_a_million_runs() {
        assert!(chance_of_failing(0.1) < RATE_RISK);
        // An engine may spawn both on request and in its move, and then takes each test twice.
        assert!(2.0 * (chance_of_failing(0.1) + PLACE_RISK) < 1e-6);
    }

    #[test]
    fn a_rate_of_nine_percent_is_caught_99_times_in_100() {
        let power = chance_of_failing(0.09);
        assert!((0.996..0.997).contains(&power), "{power}");
    }

    #[test]
    fn the_interval_holds_the_share_and_ends_where_the_test_starts_to_fail() {
        let count = Count { hits: 6000, draws: 60_000 };
        let [low, high] = count.interval(RATE_RISK);
        assert!((0.093..0.094).contains(&low) && (0.107..0.108).contains(&high), "{low} {high}");
        assert_eq!(Count { hits: 0, draws: 100 }.interval(RATE_RISK)[0], 0.0);
    }
}
