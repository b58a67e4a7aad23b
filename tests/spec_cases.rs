//! Each case in `spec-cases/` as a test of its own, so that `cargo test triple` works.

use libtest_mimic::{Arguments, Trial};
use tilecheck::Case;

fn main() {
    let cases = Case::load(concat!(env!("CARGO_MANIFEST_DIR"), "/spec-cases"))
        .unwrap_or_else(|error| panic!("{error}"));
    let (on_disk, embedded) = (cases.len(), Case::builtin().len());
    let trials = cases.into_iter().map(|case| {
        let file = case.file().file_stem().unwrap_or_default().to_string_lossy();
        Trial::test(format!("{file}::{}", case.name()), move || Ok(case.check()?))
    });
    let all_embedded = Trial::test("every file is embedded in the binary", move || {
        (on_disk == embedded)
            .then_some(())
            .ok_or("add the new file to FILES in src/spec/cases".into())
    });
    libtest_mimic::run(&Arguments::from_args(), trials.chain([all_embedded]).collect()).exit();
}
