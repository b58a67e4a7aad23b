//! Checks a finished game as a player would: by its keys, and by what is on the screen.
//!
//! A `driver` (a `page` or a `terminal`) shows words in places. The `survey` finds the keys and the
//! `grid`. Then `play` makes a `record`, and `verdict` decides how far to believe it.

mod driver;
mod grid;
mod keys;
mod page;
mod play;
mod player;
mod processes;
mod record;
pub(crate) mod suggestion;
mod survey;
mod terminal;
#[cfg(test)]
mod tests;
mod verdict;

use crate::{
    Direction, Error,
    report::playtest::{Outcome, Playtest, Seen},
    spec::Share,
};
use driver::Driver;
use page::{Page, site::Site};
use record::{Record, Step};
use std::{ffi::OsString, path::Path};
use survey::{Controls, Failure, Stage};
use verdict::Verdict;

pub(crate) use {keys::Keys, page::site::is_page};

/// About how many keys a run presses, for a progress bar.
pub(crate) const USUAL_KEYS: usize = play::LEAST_KEYS;

pub(crate) struct Options<'a> {
    pub keys: Option<Keys>,
    pub opening: Option<String>,
    pub seed: u64,
    pub fours: Share,
    pub wants_pictures: bool,
    /// It is told how many keys have been pressed.
    pub progress: &'a mut dyn FnMut(usize),
}

pub(crate) fn of_page(
    target: &Path,
    allows_network: bool,
    options: Options<'_>,
) -> Result<Playtest, Error> {
    let _guardian = processes::Guardian::new();
    let mut page = Page::open(Site::new(target, allows_network)?)?;
    let seed = Some(options.seed);
    let mut report = run(&mut page, options)?;
    let (blocked, missing) = (page.site().blocked.clone(), page.site().missing.clone());
    let lacks_a_script = blocked.iter().any(|url| !url.contains("font") && !url.ends_with(".css"));
    if report.status == Outcome::Unreadable && lacks_a_script {
        report.advice = Some("the page may need what was blocked; try --allow-network".into());
    }
    Ok(Playtest {
        seed,
        blocked: Vec::from_iter(blocked),
        missing: Vec::from_iter(missing),
        exception: page.exception(),
        ..report
    })
}

pub(crate) fn of_command(command: Vec<OsString>, options: Options<'_>) -> Result<Playtest, Error> {
    let _guardian = processes::Guardian::new();
    run(&mut terminal::Terminal::new(command), options)
}

fn run(driver: &mut dyn Driver, options: Options<'_>) -> Result<Playtest, Error> {
    let candidates = options.keys.clone().map_or_else(Keys::usual, |keys| vec![keys]);
    let controls =
        match survey::survey(driver, &candidates, options.opening.as_deref(), options.seed)? {
            Ok(controls) => controls,
            Err(failure) => return Ok(not_begun(failure, &candidates)),
        };
    let record = play::play(driver, &controls, options.seed, options.progress)?;
    let (verdict, judgement) = verdict::reach(&record, controls.grid.size(), options.fours)?;
    let mut report = Playtest::new(Outcome::Fail);
    match verdict {
        Verdict::Right => report.status = Outcome::Pass,
        Verdict::Wrong => {}
        Verdict::Unreadable(reason) => {
            report.status = Outcome::Unreadable;
            report.reason = Some(reason);
            report.advice = Some(
                "if these are not its keys, give --keys; another --seed plays other games".into(),
            );
            let odd = record.steps.iter().chain(&record.stalls).find(|step| !step.is_exact());
            report.screen = odd
                .map(|step| step.screen.clone())
                .or(record.steps.last().map(|step| step.screen.clone()));
        }
    }
    for (finding, place) in judgement.findings {
        report.pictures.push(match place {
            Some(at) if options.wants_pictures => {
                pictures(driver, &controls, &record, &record.steps[at])?
            }
            _ => None,
        });
        report.findings.push(finding);
    }
    let met = record.lessons_met();
    let unmet =
        player::syllabus(controls.grid.size()).into_iter().filter(|lesson| !met.contains(lesson));
    let name = |(rule, way): player::Lesson| {
        format!("{}/{way}", rule.map_or("blocked-key", |it| it.name()))
    };
    report.seen = Some(Seen {
        keys: controls.keys.to_string(),
        opening: controls.opening.nudge.map(|number| driver.nudges()[number].into()),
        size: controls.grid.size(),
        games: record.games.len(),
        moves: record.steps.len(),
        largest_tile: record.steps.iter().flat_map(|step| step.board.values()).max().unwrap_or(0),
        rules_not_met: unmet.map(name).collect(),
        odd_moves: judgement.unexplained,
        has_score: record.score().is_some(),
        spawns: judgement.rate,
    });
    Ok(report)
}

fn not_begun(failure: Failure, tried: &[Keys]) -> Playtest {
    let tried = Vec::from_iter(tried.iter().map(Keys::to_string)).join(", ");
    let keys = "give its keys for up, left, down and right, as in --keys zqsd";
    let opening = "if something must be typed first, give that, as in --opening 'y\\n'";
    let (reason, advice) = match failure.stage {
        Stage::Ended => (
            "it ended, hung or never came to rest, before any key was pressed".into(),
            "check that it runs by itself".into(),
        ),
        Stage::NoNumbers => (
            "no tile was seen; tiles are read as text, and not from pictures or WebGL".into(),
            opening.into(),
        ),
        Stage::NoKeys => {
            (format!("no keys moved the tiles (tried: {tried})"), format!("{keys}; {opening}"))
        }
        Stage::SomeKeys => ("only three of the four keys moved any tile".into(), keys.into()),
        Stage::NoBoard => (
            "numbers changed, but not as the tiles of a square board do".into(),
            format!("{keys}; {opening}"),
        ),
    };
    Playtest {
        reason: Some(reason),
        advice: Some(advice),
        screen: Some(failure.screen),
        ..Playtest::new(Outcome::Unreadable)
    }
}

/// Taking them all along would be slow, so the game is played again. `None` if it then goes otherwise.
fn pictures(
    driver: &mut dyn Driver,
    controls: &Controls,
    record: &Record,
    step: &Step,
) -> Result<Option<[String; 2]>, Error> {
    let (seed, keys) = &record.games[step.game];
    let mut sight = controls.opening.play(driver, *seed)?;
    let press = |driver: &mut dyn Driver, (direction, has_waited): (Direction, bool)| {
        let sight = driver.press(&controls.keys.toward(direction))?;
        Ok::<_, Error>(if has_waited { driver.wait()?.unwrap_or(sight) } else { sight })
    };
    for &key in &keys[..step.number] {
        sight = press(driver, key)?;
    }
    // The game may not go the same way twice.
    if controls.grid.read(&sight).as_ref() != Some(&step.before) {
        return Ok(None);
    }
    let before = driver.picture()?;
    if controls.grid.read(&press(driver, keys[step.number])?) != step.after {
        return Ok(None);
    }
    let after = driver.picture()?;
    Ok(before.zip(after).map(Into::into))
}
