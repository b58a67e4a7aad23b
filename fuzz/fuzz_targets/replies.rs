//! No reply from a child, however wrong, makes reading it, diagnosing it or reporting it panic.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilecheck::{
    Candidate, Error, Notation, Settings,
    candidate::{__read_reply, Answer, Question, Reply},
};

struct Parrot(Reply);

impl Candidate for Parrot {
    fn ask(&mut self, _: Question<'_>) -> Result<Answer, Error> {
        Ok(Ok(self.0.clone()))
    }
}

fuzz_target!(|line: &[u8]| {
    let runs = [
        (Notation::Hex, Settings::exam().sizes([3])),
        (Notation::Decimal, Settings::classic().sizes([2])),
    ];
    for (notation, settings) in runs {
        // Grading is slow beside parsing, so only lines that ask for it go that far.
        if let Some(reply) = __read_reply(line, notation)
            && line.ends_with(b"}\t\n")
        {
            let report = tilecheck::grade(Parrot(reply), &settings.only("blocked/left")).unwrap();
            assert!(!report.conforms() && !report.to_string().contains('\x1b'));
        }
    }
});
