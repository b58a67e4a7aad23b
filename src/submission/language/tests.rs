//! What each language's outline makes of source that is valid, but unusual.

use super::outline;
use crate::spec::Profile;
use std::path::Path;

#[track_caller]
fn assert_offers(file: &str, profile: Profile, yes: &[&str], no: &[&str]) {
    for (sources, expected) in [(yes, true), (no, false)] {
        for source in sources {
            assert_eq!(
                outline(Path::new(file), source).offers_a_move(profile),
                expected,
                "{source}"
            );
        }
    }
}

#[test]
fn c_and_cpp() {
    let yes = [
        "int move(int n, int b[restrict n][n], const char *way) {}",
        "namespace a::b { bool move(Grid& g, std::string const& way) {} }",
        "typedef enum { L = 1 << 0, LEFT, RIGHT, UP, DOWN } Way; typedef int B[4][4]; void move(B, Way) {}",
        "using G = std::vector<std::vector<int>>; auto move(G& g, Move d, bool show = false) -> int {}",
        "auto move = [](auto& board, Move way) { return 0; };",
        "#if 0\nvoid f() { {\n#else\nvoid move(int b[4][4], Move way) {}\n#endif",
        "int f() { if (x) { return 1; }\nvoid move(int b[4][4], Move way) {}",
        "auto s = R\"x(\"})x\"; char c = '}'; int n = 1'000; void move(int** b, Move way) {}",
        "namespace q { void move(Grid&, Move); } void q::move(Grid& g, Move way) {}",
        "namespace q {} auto ::q::move(Grid& g, [[maybe_unused]] const Move& way) -> int {}",
        "template <int N, enable_if_t<(N > 1), int> = 0> int move(int (&b)[N][N], Move way) {}",
        "std::function<int(Grid&, Move)> move = [](Grid& g, Move way) { return 0; };",
        "void move(int b[(1 << 2)][(1 << 2)], Move way) {}",
        "int slide(Grid& g, Move way) {} constexpr auto move = slide;",
        "void move(Grid&, Move, bool = false); void move(Grid& g, Move way, bool show) {}",
        "typedef int Row[4], Board[4][4]; int (*move(Board b, Move way))[4] {}",
        "enum { UP, DOWN, LEFT, RIGHT }; typedef int Move; void move(int b[4][4], Move way) {}",
    ];
    let no = [
        "void move(int b[4][4], char key) {}",
        "typedef int Move; void move(int b[4][4], Move way) {}",
        "void move(int row[4], Move way) {}",
        "void move(Player& player, Vector by) {}",
        "struct Game { void move(Grid& g, Move way) {} }; void Game::move(Grid& g, Move way) {}",
        "void move(int b[4][4], Move way); int main() { if (move(b, way)) { } }",
        "/* void move(int b[4][4], Move way) {} */\n#if 0\nvoid move(int b[4][4], Move way) {}\n#endif",
    ];
    assert_offers("a.cpp", Profile::Classic, &yes, &no);
}

#[test]
fn python() {
    let yes = [
        "def move_0x800(\n  grid: list[list[str]],  # (\n  direction: str = 'left',\n) -> None: pass",
        "move_0x800 = lambda grid, direction: grid",
        "move_0x800, other = go, None",
        "from steps import go as move_0x800",
        "if True:\n    def move_0x800(*given): pass",
    ];
    let no = [
        "'''\ndef move_0x800(grid, direction): pass\n'''",
        "class Game:\n    def move_0x800(self, direction): pass",
        "def move_0x800(grid): pass",
    ];
    assert_offers("a.py", Profile::Exam, &yes, &no);
}

#[test]
fn javascript() {
    let yes = [
        "const tick = /`/; export function move_0x800(grid, direction) {}",
        "function go(grid, way) {}\nexport { go as move_0x800 };",
        "module.exports = { other() {}, move_0x800: async (grid, way) => grid };",
        "exports['move_0x800'] = go;",
        "module.exports = class { static move_0x800(grid, way) {} };",
    ];
    let no = [
        "const text = `\nexport function move_0x800(grid, way) {}`;",
        "class A { move_0x800(way) {} }",
    ];
    assert_offers("a.js", Profile::Exam, &yes, &no);
}

#[test]
fn rust() {
    let yes =
        ["type B = Vec<Vec<u8>>; mod größe { pub(crate) fn r#move(b: &mut B, way: &str) {} }"];
    let no = [
        "/* /* */ fn make_move(b: &mut [[u8; 4]; 4], way: &str) {} */",
        "impl Game { fn make_move(b: &mut [[u8; 4]; 4], way: &str) {} }",
        "fn make_move(row: &mut [u8; 4], way: &str) {}",
    ];
    assert_offers("a.rs", Profile::Classic, &yes, &no);
}

#[test]
fn java() {
    let yes = [
        "class Ä { @SuppressWarnings({\"}\"}) static void move(final int board[][], String way) {} }",
    ];
    let no = [
        "class A { void move(int[] row, String way) {} }",
        "class A { void f() { move(board, way); } }",
    ];
    assert_offers("A.java", Profile::Classic, &yes, &no);
}

#[test]
fn go() {
    let yes = [
        "package a\ntype B [4][4]int\nfunc Move(\n\tb *B,\n\twäy string,\n) (score int) { return }",
        "package a\nvar Move = slide",
    ];
    let no = [
        "package a\nvar s = `\nfunc Move(b [][]int, way string) {}`",
        "package a\nfunc (g *Game) Move(b [][]int, way string) {}",
        "package a\nfunc move(row []int, way string) {}",
    ];
    assert_offers("a.go", Profile::Classic, &yes, &no);
}

#[test]
fn a_shipped_adapter_fits_by_names_and_parameters() {
    let each =
        |head: &str| ["left", "right", "up", "down"].map(|way| head.replace("WAY", way)).join("\n");
    for (file, source, expected) in [
        ("a.py", each("def move_WAY(board): pass"), &["python-directions"][..]),
        ("a.py", each("def WAY(board, score): pass"), &["python-directions"]),
        ("a.py", each("def move_WAY(): pass"), &[]),
        ("a.py", "def merge(line): pass".into(), &["coursera-merge"]),
        ("a.js", each("const move_WAY = (grid) => grid;"), &["js-directions"]),
        ("a.js", each("function move_WAY() {}"), &[]),
        ("a.c", each("int move_WAY(int board[4][4]) {}"), &["c-directions"]),
    ] {
        let language = super::of(Path::new(file)).unwrap();
        let outline = (language.outline)(&source);
        let fitting = language.shipped_adapters.iter().filter(|it| (it.fits)(&outline));
        assert_eq!(Vec::from_iter(fitting.map(|it| it.name())), expected, "{source}");
    }
}

#[test]
fn no_part_of_a_file_makes_its_reader_panic() {
    let source =
        "template <class T> struct A { public: int a, b[2]; enum { x }; }; typedef struct { } B;
        namespace a::b { [[x]] auto f = [](T t = {1 << 2}) -> int { } } void ::A::g(,) { ) ( } é\\";
    let places = Vec::from_iter(source.char_indices().map(|(at, _)| at));
    for (number, &start) in places.iter().enumerate() {
        for &end in &places[number..] {
            // With a piece cut out.
            let text = [&source[..start], &source[end..]].concat();
            assert!(outline(Path::new("a.cpp"), &text).definitions.len() <= 3, "{text}");
        }
    }
}
