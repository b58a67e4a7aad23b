//! What an engine may do, and the verdict that it gets in every language.

pub struct Row {
    pub name: &'static str,
    /// The sections of a language's engine that follow its helpers.
    pub sections: &'static [&'static str],
    /// What `FAULT` stands for in them.
    pub is_faulty: bool,
    /// The tile that `won` looks for.
    pub winning: u32,
    /// A key and its value.
    pub declares: Option<(&'static str, &'static str)>,
    pub verdict: Verdict,
    /// If a class's verdict differs, because a student has no say in what is asked.
    pub in_a_class: Option<Verdict>,
    /// The extensions of the languages that cannot say this.
    pub not_in: &'static [&'static str],
}

#[derive(Clone, Copy, Debug)]
pub enum Verdict {
    /// It gets full marks, and these checks of the game were among those made.
    Passes(&'static [&'static str]),
    /// Of the game's checks, exactly these fail. The moves are right.
    FailsChecks(&'static [&'static str]),
    /// It gets no mark for a move, because of a failure that its language calls one of these.
    Breaks(&'static [&'static str]),
    /// Its moves are marked down.
    MovesWrongly,
    DoesNotBuild,
    NotGraded(&'static str),
}

use Verdict::{Breaks, DoesNotBuild, FailsChecks, MovesWrongly, NotGraded, Passes};

const fn row(name: &'static str, sections: &'static [&'static str], verdict: Verdict) -> Row {
    Row {
        name,
        sections,
        is_faulty: false,
        winning: 2048,
        declares: None,
        verdict,
        in_a_class: None,
        not_in: &[],
    }
}

const fn faulty(
    name: &'static str,
    sections: &'static [&'static str],
    checks: &'static [&'static str],
) -> Row {
    Row { is_faulty: true, ..row(name, sections, FailsChecks(checks)) }
}

const OPTIONAL: &[&str] = &["in place", "spawn", "queries", "won"];
const WITHOUT_CLASSES: &[&str] = &["c", "cpp", "rs"];

pub const TABLE: &[Row] = &[
    // Results.
    row("in_place", &["in place"], Passes(&[])),
    row("new_board", &["board"], Passes(&[])),
    row("score", &["score"], Passes(&["score"])),
    faulty("wrong_score", &["score"], &["score"]),
    row("moved", &["moved"], Passes(&["moved"])),
    faulty("wrong_moved", &["moved"], &["moved"]),
    row("pair", &["pair"], Passes(&["score"])),
    faulty("wrong_pair", &["pair"], &["score"]),
    row("record", &["record"], Passes(&["score", "moved"])),
    faulty("wrong_record", &["record"], &["score"]),
    // Optional functions.
    row(
        "optional",
        OPTIONAL,
        Passes(&["spawn-count", "spawn-place", "spawn-rate", "full", "game-over", "win"]),
    ),
    faulty("wrong_spawn", &["in place", "spawn"], &["spawn-rate"]),
    faulty("wrong_queries", &["in place", "queries", "won"], &["full", "game-over", "win"]),
    row("namesakes", &["in place", "namesakes"], Passes(&[])),
    // Declarations.
    Row {
        declares: Some(("spawns_on_move", "true")),
        ..row("spawns", &["spawning move"], Passes(&["spawn-count"]))
    },
    row("spawns_undeclared", &["spawning move"], MovesWrongly),
    Row {
        winning: 512,
        declares: Some(("goal", "512")),
        in_a_class: Some(FailsChecks(&["win"])),
        ..row("goal", &["in place", "won"], Passes(&["win"]))
    },
    Row {
        declares: Some(("fours", "0.5")),
        in_a_class: Some(Passes(&["spawn-rate"])),
        ..row("fours", &["in place", "spawn"], FailsChecks(&["spawn-rate"]))
    },
    Row {
        declares: Some(("ends_at_win", "true")),
        ..row("ends_at_win", &["in place", "won"], Passes(&["win"]))
    },
    Row {
        winning: 1 << 20,
        declares: Some(("max_tile", "1024")),
        in_a_class: Some(FailsChecks(&["win"])),
        ..row("max_tile", &["in place", "won"], Passes(&[]))
    },
    // Whole games.
    row("game", &["game"], Passes(&["running-score", "move-count"])),
    faulty("wrong_game", &["game"], &["running-score", "move-count"]),
    Row { not_in: WITHOUT_CLASSES, ..row("class", &["class"], Passes(&["running-score"])) },
    Row { not_in: WITHOUT_CLASSES, ..faulty("wrong_class", &["class"], &["running-score"]) },
    // Failures.
    Row { not_in: &["c"], ..row("throws", &["throws"], Breaks(&["exception", "panic"])) },
    Row { not_in: &["js"], ..row("out_of_range", &["out of range"], Breaks(&["out-of-range"])) },
    row("exits", &["exits"], Breaks(&["exit"])),
    row("hangs", &["hangs"], Breaks(&["hang"])),
    row("broken", &["broken"], DoesNotBuild),
    // Each engine has a helper that moves, which only a search finds.
    Row { not_in: &["py", "js", "java"], ..row("no_move", &["spawn"], NotGraded("missing")) },
    Row { not_in: &["c", "cpp", "rs", "go"], ..row("found_move", &["spawn"], Passes(&["slide"])) },
    row("two_moves", &["in place", "second move"], NotGraded("ambiguous")),
];
