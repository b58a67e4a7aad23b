//! A right answer to the exam in Rust: 100.

pub enum Move {
    Up,
    Down,
    Left,
    Right,
}

pub fn move_0x800<const N: usize>(g: &mut [[String; N]; N], direction: Move) {
    for line in 0..N {
        let place = |steps: usize| match direction {
            Move::Left => (line, steps),
            Move::Right => (line, N - 1 - steps),
            Move::Up => (steps, line),
            Move::Down => (N - 1 - steps, line),
        };
        let mut tiles: Vec<String> = Vec::new();
        let mut may_merge = false;
        for (row, column) in (0..N).map(place) {
            let tile = std::mem::take(&mut g[row][column]);
            if may_merge && tiles.last() == Some(&tile) {
                let value = u64::from_str_radix(&tile[2..], 16).unwrap();
                tiles.pop();
                tiles.push(format!("{:#x}", 2 * value));
                may_merge = false;
            } else if !tile.is_empty() {
                tiles.push(tile);
                may_merge = true;
            }
        }
        for (steps, tile) in tiles.into_iter().enumerate() {
            let (row, column) = place(steps);
            g[row][column] = tile;
        }
    }
}
