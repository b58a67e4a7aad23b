//! Whole runs, on a screen that is only imagined.

use super::{
    Options,
    driver::{Driver, Key, Sight, Word},
};
use crate::{
    Board, Error,
    engine::Random,
    faults::{Fault, Model},
    report::playtest::{Outcome, Playtest},
    spec::Share,
};

/// What is wrong with a game besides its move, or with the way in which it is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Quirk {
    None,
    SpawnsWhenBlocked,
    SpawnsTwice,
    HalvesTheScore,
    NoFours,
    /// The new tile shows only to one who waits, or only with the next key.
    SpawnsLate,
    DrawsLate,
    /// This value is a picture.
    Hides(u64),
    /// Now and then a tile is missed, an old one lingers, or a key is lost.
    Flickers,
    Lingers,
    DropsKeys,
}

struct Imagined {
    model: Model,
    quirk: Quirk,
    size: usize,
    random: Random,
    cells: Vec<u64>,
    score: u64,
}

impl Imagined {
    fn spawn(&mut self) {
        let blanks = Vec::from_iter((0..self.cells.len()).filter(|&at| self.cells[at] == 0));
        if !blanks.is_empty() {
            let is_four = self.quirk != Quirk::NoFours && self.random.percent(10);
            self.cells[self.random.pick(&blanks)] = if is_four { 4 } else { 2 };
        }
    }

    fn show(&self, cells: &[u64]) -> Sight {
        let word = |text: String, x: usize, y: usize| {
            let (x, y, reach) = (100.0 * x as f64, 100.0 * y as f64, 10.0 * text.len() as f64);
            Word { text, left: x - reach, right: x + reach, top: y - 20.0, bottom: y + 20.0 }
        };
        let mut words = vec![
            word("2048".into(), 1, 1),
            word("Score".into(), 2, 1),
            word(self.score.to_string(), 3, 1),
        ];
        for (at, &value) in cells.iter().enumerate() {
            if value != 0 && self.quirk != Quirk::Hides(value) {
                words.push(word(value.to_string(), 1 + at % self.size, 2 + at / self.size));
            }
        }
        Sight { text: Word::as_text(&words), views: vec![words], has_ended: false }
    }
}

impl Driver for Imagined {
    fn nudges(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn start(&mut self, seed: u64, _: Option<usize>) -> Result<Sight, Error> {
        (self.random, self.cells, self.score) = (Random::new(seed), vec![0; self.size.pow(2)], 0);
        self.spawn();
        self.spawn();
        Ok(self.show(&self.cells))
    }

    fn press(&mut self, keys: &[Key]) -> Result<Sight, Error> {
        let (before, is_unlucky) = (self.cells.clone(), self.random.percent(4));
        let board = Board::from_values(&Vec::from_iter(before.chunks(self.size)));
        let (&[Key::Arrow(direction)], Ok(board), false) =
            (keys, board, is_unlucky && self.quirk == Quirk::DropsKeys)
        else {
            return Ok(self.show(&before));
        };
        self.cells = self.model.apply(&board, direction);
        self.score +=
            board.shift(direction).score / if self.quirk == Quirk::HalvesTheScore { 2 } else { 1 };
        let moved = self.cells.clone();
        if moved != before || self.quirk == Quirk::SpawnsWhenBlocked {
            (0..=usize::from(self.quirk == Quirk::SpawnsTwice)).for_each(|_| self.spawn());
        }
        let mut shown = self.cells.clone();
        let at = self.random.below(shown.len());
        match self.quirk {
            Quirk::SpawnsLate | Quirk::DrawsLate => shown = moved,
            Quirk::Flickers if is_unlucky => shown[at] = 0,
            Quirk::Lingers if is_unlucky => shown[at] = shown[at].max(before[at]),
            _ => {}
        }
        Ok(self.show(&shown))
    }

    fn wait(&mut self) -> Result<Option<Sight>, Error> {
        Ok((self.quirk == Quirk::SpawnsLate).then(|| self.show(&self.cells)))
    }
}

fn playtest(fault: Option<&str>, quirk: Quirk, size: usize, seed: u64) -> Playtest {
    let variants = Vec::from_iter(fault.map(|id| Fault::known(id).variants()[0]));
    let model = Model::with(&variants);
    let mut game =
        Imagined { model, quirk, size, random: Random::new(0), cells: Vec::new(), score: 0 };
    let options = Options {
        keys: None,
        opening: None,
        seed,
        fours: Share::USUAL_FOURS,
        wants_pictures: false,
        progress: &mut |_| {},
    };
    super::run(&mut game, options).unwrap()
}

fn faults(report: &Playtest) -> Vec<&str> {
    report.findings.iter().map(|finding| finding.faults().next().unwrap_or("unnamed")).collect()
}

#[test]
fn a_right_game_passes_at_any_size_with_its_score_checked() {
    for (size, quirk) in [
        (3, Quirk::None),
        (4, Quirk::None),
        (4, Quirk::SpawnsLate),
        (4, Quirk::DropsKeys),
        (5, Quirk::None),
    ] {
        let report = playtest(None, quirk, size, 1);
        let seen = report.seen.as_ref().filter(|seen| seen.has_score && seen.size == size);
        assert!(report.status == Outcome::Pass && seen.is_some(), "{size} {quirk:?}: {report:?}");
    }
}

#[test]
fn each_fault_is_named_and_no_other_is() {
    let moves = [
        "no-merge",
        "chain-merge",
        "one-merge",
        "far-pair",
        "merge-through",
        "no-double",
        "incomplete-slide",
        "one-step",
        "gap-after-merge",
        "cascade",
        "no-gap-merge",
        "swapped-directions",
    ];
    let others = [
        ("spawn-on-no-move", Quirk::SpawnsWhenBlocked),
        ("spawn-count", Quirk::SpawnsTwice),
        ("wrong-score", Quirk::HalvesTheScore),
        ("spawn-rate", Quirk::NoFours),
    ];
    let runs = moves
        .map(|id| (id, Some(id), Quirk::None))
        .into_iter()
        .chain(others.map(|(id, quirk)| (id, None, quirk)));
    let mut missed = Vec::new();
    for (id, fault, quirk) in runs {
        for seed in 0..3 {
            let report = playtest(fault, quirk, 4, seed);
            if faults(&report) != [id] {
                missed.push(format!(
                    "{id}, seed {seed}: {:?} {:?}",
                    faults(&report),
                    report.reason
                ));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_right_game_that_is_misread_is_never_accused() {
    let mut accused = Vec::new();
    for quirk in [
        Quirk::DrawsLate,
        Quirk::Hides(4),
        Quirk::Hides(16),
        Quirk::Hides(64),
        Quirk::Flickers,
        Quirk::Lingers,
    ] {
        for seed in 0..12 {
            let report = playtest(None, quirk, 4, seed);
            if report.status == Outcome::Fail {
                accused.push(format!("{quirk:?}, seed {seed}: {:?}", faults(&report)));
            }
        }
    }
    assert!(accused.is_empty(), "{accused:#?}");
    let report = playtest(None, Quirk::Hides(16), 4, 0);
    assert!(
        report.status == Outcome::Unreadable
            && report.screen.is_some_and(|it| it.contains("Score"))
    );
}
