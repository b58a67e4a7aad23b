//! Puts the runner's stand-ins in the place of Swing's windows, which need a display, and of
//! `System.exit`, with which a game ends.

use super::sources::JavaFile;
use crate::{submission::language::compiled::SourceFile, text::pattern};
use regex_lite::Regex;
use std::sync::LazyLock;

pub(super) const NOTE: &str =
    "its windows, dialogs and calls of System.exit are replaced by stand-ins";

/// `None` if they have none of those. No line moves.
pub(super) fn stood_in_for(files: &[JavaFile]) -> Option<Vec<JavaFile>> {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(javax\.swing\.)?JFrame\b"));
    static CALL: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"\b(?:javax\.swing\.)?(?:JOptionPane|System)",
            r"(\.(?:exit|show(?:Message|Confirm|Option)Dialog)\s*\()"
        ))
    });
    let has_one = |text| FRAME.is_match(text) || CALL.is_match(text);
    if !files.iter().any(|file| has_one(&file.source.text)) {
        return None;
    }
    let changed = files.iter().map(|JavaFile { source, .. }| {
        let text = FRAME.replace_all(&source.text, "tilecheck.TilecheckFrame");
        let text = CALL.replace_all(&text, "tilecheck.TilecheckDialogs$1").into_owned();
        JavaFile::new(SourceFile { name: source.name.clone(), text })
    });
    Some(changed.collect())
}
