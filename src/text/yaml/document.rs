//! Clears away what people leave around a YAML document, and the parser would trip over.

use super::refusal::Refusal;
use crate::text::Position;

/// The text's one document, without empty ones around it. Line numbers are kept.
pub(super) fn only_document(text: &str) -> Result<String, Refusal> {
    let mut document = String::with_capacity(text.len());
    let mut started = false;
    let mut ended = false;
    for (line, number) in text.lines().zip(1..) {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        if code == "---" || code == "..." || code.starts_with("%YAML") {
            ended = started;
        } else if code.is_empty() {
            let only_spaces = line.trim_start_matches(' ').is_empty();
            if !ended && !only_spaces && !line.starts_with('\t') {
                document.push_str(line);
            }
        } else if ended {
            let position = Position { line: number, column: 1 };
            return Err(Refusal::new(
                position,
                "a second YAML document starts here; a file holds one",
            ));
        } else {
            started = true;
            document.push_str(line);
        }
        document.push('\n');
    }
    if !started {
        return Err(Refusal::new(Position::START, "the file is empty"));
    }
    Ok(document)
}
