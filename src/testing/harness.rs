//! Each case as a test of its own, behind the `harness` feature.

use super::{
    suite::{self, Entry},
    watchdog::Watched,
};
use crate::{
    Error,
    candidate::Candidate,
    grade::{Settings, SpotCheck},
    report::text,
};
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use std::sync::Arc;

/// Runs each built-in case, and each case in the settings, as a named test, and then exits. It is
/// the whole `main` of a test file with `harness = false`, and takes `cargo test`'s usual filters.
///
/// Each test gets a new candidate. The built-in cases are widened and doubled as far as it needs,
/// and left out if they do not apply to it. Yours are asked as written, and one that cannot be
/// checked in full is ignored, with the reason. If the candidate hangs, the board is printed.
///
/// ```no_run
/// use tilecheck::{Case, Settings, from_grid};
/// # fn my_move(_: &mut [[u32; 4]; 4], _: tilecheck::Direction) {}
///
/// let settings = Settings::classic().cases(Case::load("tests/cases").unwrap());
/// tilecheck::run_cases(|| from_grid(my_move), &settings)
/// ```
pub fn run_cases<C: Candidate>(
    candidate: impl Fn() -> C + Send + Sync + 'static,
    settings: &Settings,
) -> ! {
    let trials = trials(candidate, settings).unwrap_or_else(|error| {
        vec![Trial::test("the cases can be asked", move || Err(error.into()))]
    });
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

fn trials<C: Candidate>(
    candidate: impl Fn() -> C + Send + Sync + 'static,
    settings: &Settings,
) -> Result<Vec<Trial>, Error> {
    // Without the user's cases, so that a wrong one fails its own test and no other.
    let bare = Settings { cases: Vec::new(), ..settings.clone() };
    let entries = suite::entries(&SpotCheck::start(&mut candidate(), &bare)?, &settings.cases);
    let shared = Arc::new((candidate, bare));
    let mut trials = Vec::new();
    for entry in entries.into_iter().filter(|it| it.is_own || it.objection.is_none()) {
        let shared = Arc::clone(&shared);
        trials.push(Trial::ignorable_test(entry.name.clone(), move || {
            let (candidate, settings) = &*shared;
            run(&mut Watched::new(candidate()), settings, entry)
        }));
    }
    Ok(trials)
}

fn run(
    candidate: &mut dyn Candidate,
    settings: &Settings,
    entry: Entry,
) -> Result<Completion, Failed> {
    let case = &entry.case;
    let mut check = SpotCheck::start(candidate, settings)?;
    // One that is right for 2048 is skipped in a game with another goal.
    if case.check().is_err() {
        case.validate(check.domain().goal)?;
    }
    if let Some(reason) = entry.objection {
        return Ok(Completion::ignored_with(reason));
    }
    if let Some(finding) = check.judge(case)? {
        return Err(text::for_an_author(&finding, settings.profile).into());
    }
    Ok(check
        .unchecked(case)?
        .filter(|_| entry.is_own)
        .map_or(Completion::Completed, Completion::ignored_with))
}
