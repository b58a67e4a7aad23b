//! What a check costs, beside what an author would write without tilecheck: a loop that compares a
//! table-driven bitboard engine with a short reference. Run it with `cargo bench --bench beside_plain`.

use std::{hint::black_box, sync::LazyLock, time::Instant};
use tilecheck::{
    Board, Direction, Position, Settings, check_invariants, check_move, from_bitboard, grade,
};

const POSITIONS: usize = 20_000;
/// The contestants take turns, and each one's best round counts.
const ROUNDS: usize = 15;

/// Where the cell so many steps from the wall starts, in bits.
fn place(direction: Direction, line: u64, step: u64) -> u64 {
    4 * match direction {
        Direction::Left => 4 * line + step,
        Direction::Right => 4 * line + 3 - step,
        Direction::Up => 4 * step + line,
        Direction::Down => 4 * (3 - step) + line,
    }
}

fn plain_reference(bits: u64, direction: Direction) -> (u64, u32) {
    let (mut after, mut score) = (0, 0);
    for line in 0..4 {
        let (mut free, mut waiting) = (0, 0);
        for step in 0..4 {
            let tile = bits >> place(direction, line, step) & 0xf;
            if tile != 0 && tile == waiting {
                after += 1 << place(direction, line, free - 1);
                score += 2 << tile;
                waiting = 0;
            } else if tile != 0 {
                after |= tile << place(direction, line, free);
                free += 1;
                waiting = tile;
            }
        }
    }
    (after, score)
}

fn engine(bits: u64, direction: Direction) -> (u64, u32) {
    static ROWS: LazyLock<Vec<(u16, u32)>> = LazyLock::new(|| {
        let moved = (0..1 << 16).map(|row| plain_reference(row, Direction::Left));
        moved.map(|(row, score)| (row as u16, score)).collect()
    });
    let is_upright = matches!(direction, Direction::Up | Direction::Down);
    let is_backward = matches!(direction, Direction::Right | Direction::Down);
    let upright = |bits| if is_upright { transposed(bits) } else { bits };
    let backward = |bits| if is_backward { mirrored(bits) } else { bits };
    let before = backward(upright(bits));
    let (mut after, mut score) = (0, 0);
    for shift in [0, 16, 32, 48] {
        let (row, gain) = ROWS[usize::from((before >> shift) as u16)];
        after |= u64::from(row) << shift;
        score += gain;
    }
    (upright(backward(after)), score)
}

/// Swaps the bits under the mask with those so far above them.
fn swapped(bits: u64, mask: u64, distance: u32) -> u64 {
    let differing = (bits ^ bits >> distance) & mask;
    bits ^ differing ^ differing << distance
}

fn transposed(bits: u64) -> u64 {
    swapped(swapped(bits, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

fn mirrored(bits: u64) -> u64 {
    swapped(swapped(bits, 0x0f0f_0f0f_0f0f_0f0f, 4), 0x00ff_00ff_00ff_00ff, 8)
}

fn main() {
    let settings = Settings::classic();
    let position = |number: usize| {
        let byte = |at: usize| {
            (((number * 20 + at) as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8
        };
        Position::from_bytes(&Vec::from_iter((0..20).map(byte)), &settings)
    };
    let positions = Vec::from_iter((0..POSITIONS).map(position));
    let bitboards = Vec::from_iter(
        positions.iter().flat_map(|it| Some((Board::to_bitboard(&it.board)?, it.direction))),
    );

    let each = |check: &dyn Fn(&Position)| {
        positions.iter().for_each(check);
        POSITIONS
    };
    let contestants: [(&str, &dyn Fn() -> usize); 4] = [
        ("plain comparison", &|| {
            for &(bits, direction) in black_box(&bitboards) {
                assert_eq!(engine(bits, direction), plain_reference(bits, direction));
            }
            bitboards.len()
        }),
        ("check_move", &|| each(&|it| check_move(from_bitboard(engine), &settings, it).unwrap())),
        ("standard run", &|| grade(from_bitboard(engine), &settings).unwrap().boards() as usize),
        ("check_invariants", &|| {
            each(&|it| check_invariants(from_bitboard(engine), &settings, it).unwrap())
        }),
    ];
    let mut best = [0.0_f64; 4];
    for _ in 0..ROUNDS {
        for (best, (_, run)) in best.iter_mut().zip(contestants) {
            let start = Instant::now();
            *best = best.max(run() as f64 / start.elapsed().as_secs_f64());
        }
    }
    for (rate, (name, _)) in best.iter().zip(contestants) {
        println!("{name:18} {rate:>12.0} boards a second   {:.3} of plain", rate / best[0]);
    }
}
