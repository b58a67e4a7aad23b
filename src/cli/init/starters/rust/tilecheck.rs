mod engine;

use proptest::prelude::*;
use tilecheck::strategies::{positions_within, scripts_within};

/// Asks many thousands of boards. A failure names the mistake, and shows its smallest board.
#[test]
fn moves_follow_the_rules() {
    tilecheck::assert_conforms(engine::candidate(), &engine::settings());
}

/// A change in behaviour shows as a diff. To accept it: `INSTA_UPDATE=always cargo test`.
#[test]
fn behaviour() {
    let transcript = tilecheck::transcript(engine::candidate(), &engine::settings());
    insta::assert_snapshot!(transcript);
}

proptest! {
    #[test]
    fn any_move_is_right(position in positions_within(&engine::settings())) {
        tilecheck::check_move(engine::candidate(), &engine::settings(), &position)?;
    }

    /// Delete this, and the `games` fuzz target, if your engine has only the move.
    #[test]
    fn any_game_is_right(script in scripts_within(&engine::settings())) {
        tilecheck::check_game(engine::candidate(), &engine::settings(), &script)?;
    }
}
