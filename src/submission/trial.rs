//! Text that is built in place of a submission's own file.

use std::fmt::Write;

#[derive(Clone)]
pub(crate) struct Edited {
    pub text: String,
    /// It holds many edits, which [`Switches`] turn on. It is built with checks for undefined
    /// behaviour, and if an edit does not compile, the failure has all that the compiler said.
    pub is_trial: bool,
}

/// Which of the edits in a trial are on.
pub(crate) struct Switches {
    /// How many conditions one answer may test. Whatever takes more is taken to loop.
    pub steps: usize,
    /// Each place that is edited, with the number of its edit, from 1.
    pub on: Vec<(usize, usize)>,
}

impl Switches {
    /// How many places a runner has room for.
    pub const PLACES: usize = 1 << 14;

    /// What a runner is sent before each request.
    pub(super) fn line(&self) -> String {
        let mut line = format!("edit {}", self.steps);
        for (place, edit) in &self.on {
            let _ = write!(line, " {place} {edit}");
        }
        line + "\n"
    }
}
