//! A probability that is known to be one.

use std::fmt;

/// A number from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Share(f64);

// `new` refuses NaN, the one number that differs from itself.
impl Eq for Share {}

impl Share {
    /// The share of new tiles that are 4s in the classic game.
    pub const USUAL_FOURS: Share = Share(0.1);

    pub fn new(share: f64) -> Result<Share, String> {
        if (0.0..=1.0).contains(&share) {
            Ok(Share(share))
        } else {
            Err(format!("`fours` is a share from 0 to 1, such as 0.25, not {share}"))
        }
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

/// As a percentage.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", (self.0 * 10_000.0).round() / 100.0)
    }
}
