use super::all;
use crate::{
    Profile,
    repair::{change, grammar::Grammar},
};

/// Each row is a function's body, a part of it, and what some change must make of that part.
fn assert_proposed(grammar: Grammar, around: &str, rows: &[(&str, &str, &str)]) {
    for (body, was, now) in rows {
        let source = around.replace("BODY", body);
        assert!(source.contains(was), "{was}");
        let tree = grammar.parse(&source);
        let profile = if grammar == Grammar::Cpp { Profile::Exam } else { Profile::Classic };
        let changes = all(tree.root(), grammar, profile);
        let mut texts =
            changes.iter().map(|it| change::changed(&source, &Vec::from_iter(&it.parts)));
        assert!(texts.any(|text| text == Some(source.replace(was, now))), "{was} to {now}");
    }
}

#[test]
fn the_usual_slips_in_cpp_have_their_edit() {
    let around = "void pack(Row& r) {}\nvoid f(Row r, Grid& g, int n, int i, int j) {\nBODY\n}\n";
    assert_proposed(
        Grammar::Cpp,
        around,
        &[
            ("r[0] = r[1];", "Row r", "Row& r"),
            ("for (auto row : g) pack(row);", "auto row", "auto& row"),
            ("bool done;", "done;", "done = false;"),
            ("partition(a, b); x(); partition(c, d);", "partition", "stable_partition"),
            ("n = stoi(r[0]);", "r[0]", "r[0], nullptr, 16"),
            (r#"r[0] = "0x16"; r[1] = "0x16";"#, "0x16", "0x10"),
            ("if (r[i] == r[j]) n++;", "r[i] ==", r#"r[i] != "" && r[i] =="#),
            ("while (i < r.size() - 1) i++;", "i < r.size() - 1", "i + 1 < r.size()"),
            ("for (size_t k = n; k >= 0; k--) i++;", "size_t", "int"),
            ("switch (n) { case 1: i++; case 2: j++; }", "i++;", "i++; break;"),
            ("while (i) if (j) n++;", "n++;", "{ n++; break; }"),
            ("for (int k = 0; k < n - 1; k++) i++;", "0; k < n - 1; k++", "n - 2; k >= 0; k--"),
            ("for (int k = 0; k < n; k++) r[k] = r[0];", "r[k]", "r[n - 1 - k]"),
            ("if (d == Move::up) pack(r); // Move::down", "Move::up", "Move::down"),
            ("r[0] = g[i][j];", "g[i][j]", "g[j][i]"),
            ("  pack(r);\n  n++; // merge", "merge", "merge\n  pack(r);"),
            ("  n++;\n  i++;", "\n  i++;", ""),
        ],
    );
}

#[test]
fn the_usual_slips_in_python_have_their_edit() {
    let around = "def pack(row):\n    return row\ndef f(board, way, n):\n    BODY\n";
    assert_proposed(
        Grammar::Python,
        around,
        &[
            ("pack(board)", "pack(board)", "board = pack(board)"),
            ("board = pack(board)", "board =", "board[:] ="),
            ("out = board", "out = board", "out = board\n    return out"),
            ("out = [[0] * n] * n", "] * n\n", " for _ in range(n)]\n"),
            ("return way == 'up' or 'down'", "or 'down'", "or way == 'down'"),
            ("for i in range(n): pack(i)", "range(n)", "range(1, n)"),
            ("return list(zip(*board))[::-1]", "board))[::-1]", "board[::-1]))"),
            (
                "for i in board:\n        pack(i)\n        return n",
                "        return n",
                "    return n",
            ),
            ("return len(baord)", "baord", "board"),
            ("return {'up': 0, 'down': 1}", "'up': 0, 'down'", "'down': 0, 'up'"),
        ],
    );
}

#[test]
fn what_plays_or_prints_is_left_alone() {
    let source = "def main():\n    x = 1 + 2\ndef show(n):\n    print(n + 1)\nmain(3)\n";
    let tree = Grammar::Python.parse(source);
    let changes = all(tree.root(), Grammar::Python, Profile::Classic);
    assert_eq!(Vec::from_iter(changes.iter().map(|it| &it.parts[0].text)), ["return n"]);
}
