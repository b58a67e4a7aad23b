//! One line of glue for each common shape of engine, and the tests that an author would write.
//!
//! `cargo test --example real_engines` runs the tests. The program itself serves an engine over the
//! protocol: `tilecheck grade --profile classic -- cargo run --example real_engines`.

mod engines;

use tilecheck::{Candidate, from_grid};

fn candidate() -> impl Candidate {
    from_grid(|grid, direction| engines::move_numbers(grid, direction.into()))
}

fn main() -> Result<(), tilecheck::Error> {
    tilecheck::serve(candidate())
}

#[cfg(test)]
mod tests {
    use super::{candidate, engines::*};
    use proptest::prelude::*;
    use tilecheck::{
        Settings, assert_conforms, check_invariants, check_move, from_bitboard, from_exam,
        from_exponents, strategies::positions_within, transcript,
    };

    #[test]
    fn an_array_with_a_score() {
        assert_conforms(candidate(), &Settings::classic());
    }

    #[test]
    fn exponents() {
        let candidate = from_exponents(|grid, direction| move_exponents(grid, direction.into()));
        assert_conforms(candidate, &Settings::classic());
    }

    #[test]
    fn a_bitboard() {
        let candidate = from_bitboard(|board, direction| move_bitboard(board, direction.into()));
        assert_conforms(candidate, &Settings::classic());
    }

    #[test]
    fn the_exams_own_function() {
        let candidate = from_exam!(|grid, direction| move_0x800(grid, direction.into()));
        assert_conforms(candidate, &Settings::exam());
    }

    #[test]
    fn behaviour() {
        insta::assert_snapshot!(transcript(candidate(), &Settings::classic()));
    }

    proptest! {
        #[test]
        fn any_move_is_right(position in positions_within(&Settings::classic())) {
            check_move(candidate(), &Settings::classic(), &position)?;
            check_invariants(candidate(), &Settings::classic(), &position)?;
        }
    }
}
