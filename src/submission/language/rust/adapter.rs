// A tilecheck adapter. It is compiled after the submission's text, and sees its private items.
// Its own names hide the submission's, which are then `super::name`.
// The submission defines:
//   (nothing was found)

// Declare what holds for the engine.
const TILECHECK_SIZES: &[usize] = &[4];
// const TILECHECK_MAX_TILE: u64 = 32768;
// const TILECHECK_SPAWNS_ON_MOVE: bool = true;
// const TILECHECK_GOAL: u64 = 512;
// const TILECHECK_ENDS_AT_WIN: bool = true;
// const TILECHECK_FOURS: f64 = 0.1;

// The board is rows from the top, with 0 for a blank. The direction is "left", "right", "up" or
// "down". To have them checked, return the score, whether it moved, or both as a tuple.
fn make_move(board: &mut [[u32; 4]; 4], direction: &str) {
    todo!("load {board:?} into the engine, move it {direction}, and copy the result back")
}

// Each of these is checked if it is defined:
// fn spawn(board: &mut [[u32; 4]; 4])
// fn is_full(board: &[[u32; 4]; 4]) -> bool, and likewise has_moves_left and won

// To have whole games checked, keep the game in a static, and define these and any of game_score,
// game_moves, game_spawn, game_reset, game_is_full, game_has_moves_left and game_won:
// fn game_load(board: &[[u32; 4]; 4]), fn game_board() -> [[u32; 4]; 4], fn game_move(direction: &str)

// For the exam profile, define this in place of all the above:
// fn move_0x800<const N: usize>(g: &mut [[String; N]; N], direction: &str)
