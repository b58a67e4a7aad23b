//! Splits C++ text into just enough tokens to follow its braces and names.

/// What stands for any string or character literal.
pub(super) const LITERAL: &str = "\"";
const RAW_PREFIXES: [&str; 5] = ["R", "LR", "uR", "UR", "u8R"];

/// Words, single marks and literals. Comments and directives are skipped.
pub(super) fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return tokens };
        let length = if first == '#' || text.starts_with("//") {
            line_length(text)
        } else if text.starts_with("/*") {
            length_through(text, "/*".len(), "*/")
        } else if first == '"' || first == '\'' {
            tokens.push(LITERAL);
            literal_length(text, first)
        } else {
            let (word, rest) = text.split_at(word_length(text, first));
            if RAW_PREFIXES.contains(&word)
                && let Some((delimiter, _)) =
                    rest.strip_prefix('"').and_then(|it| it.split_once('('))
            {
                tokens.push(LITERAL);
                length_through(text, word.len(), &format!("){delimiter}\""))
            } else {
                tokens.push(word);
                word.len()
            }
        };
        text = &text[length..];
    }
}

fn length_through(text: &str, from: usize, end: &str) -> usize {
    text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
}

/// A backslash at the end of a line continues it.
fn line_length(text: &str) -> usize {
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        length += line.len();
        if !line.trim_end().ends_with('\\') {
            break;
        }
    }
    length
}

/// One that is never closed ends with its line.
fn literal_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == quote || character == '\n' {
            return at + 1;
        }
    }
    text.len()
}

/// A mark is a word of its own. In a number, an apostrophe separates digits.
fn word_length(text: &str, first: char) -> usize {
    let in_word =
        |c: char| c.is_alphanumeric() || c == '_' || (c == '\'' && first.is_ascii_digit());
    text.find(|c| !in_word(c)).unwrap_or(text.len()).max(first.len_utf8())
}
