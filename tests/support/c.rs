//! Exam answers in C, for tests that are not about C++: they build five times as fast.

const EXAM: &str = "enum Move { UP, DOWN, LEFT, RIGHT };
void move_0x800(int size, int g[size][size], enum Move way) {
    for (int line = 0; line < size; line++) {
        int *cells[20], tiles[20], count = 0;
        for (int step = 0; step < size; step++) {
            int at = way == UP || way == LEFT ? step : size - 1 - step;
            cells[step] = way == UP || way == DOWN ? &g[at][line] : &g[line][at];
            if (*cells[step]) tiles[count++] = *cells[step];
            *cells[step] = 0;
        }
        MERGE
        for (int at = 0, step = 0; at < count; at++) if (tiles[at]) *cells[step++] = tiles[at];
    }
}
";

/// Its body is `{}`.
pub const DOES_NOTHING: &str = "enum Move { UP, DOWN, LEFT, RIGHT };
void move_0x800(int size, int g[size][size], enum Move way) {}
";

/// Merges each pair that `walk` comes to, after running `statement`.
fn merging(walk: &str, statement: &str) -> String {
    let merge = format!("{{ {statement} tiles[at] *= 2; tiles[at - 1] = 0; at += step; }}");
    EXAM.replace("MERGE", &format!("for ({walk}) if (tiles[at] == tiles[at - 1]) {merge}"))
}

pub fn correct() -> String {
    when_merging("", "")
}

/// The correct submission, with `statement` run whenever two tiles merge.
pub fn when_merging(top: &str, statement: &str) -> String {
    format!("{top}{}", merging("int at = 1, step = 1; at < count; at++", statement))
}

/// It looks for pairs from the wrong end when moving right or down.
pub fn far_pair() -> String {
    let start = "int step = way == UP || way == LEFT ? 1 : -1, at = step > 0 ? 1 : count - 1";
    merging(&format!("{start}; at > 0 && at < count; at += step"), "")
}

pub fn slides_only() -> String {
    EXAM.replace("MERGE", "")
}
