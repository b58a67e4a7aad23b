//! Splits C++ text into just enough tokens to follow its braces and names.

/// What stands for any string or character literal.
pub(super) const LITERAL: &str = "\"";
const RAW_PREFIXES: [&str; 5] = ["R", "LR", "uR", "UR", "u8R"];

/// Words, single marks and literals. Comments, directives and what follows `#if 0` are skipped.
pub(super) fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return tokens };
        let length = if first == '#' {
            directive_length(text)
        } else if text.starts_with("//") {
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

fn directive_length(text: &str) -> usize {
    let words =
        |line| str::trim_start(line).strip_prefix('#').unwrap_or_default().split_whitespace();
    let mut length = line_length(text);
    if !words(&text[..length]).take(2).eq(["if", "0"]) {
        return length;
    }
    let mut depth = 0;
    for line in text[length..].split_inclusive('\n') {
        length += line.len();
        match words(line).next().unwrap_or_default() {
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" if depth > 0 => depth -= 1,
            "endif" | "else" | "elif" if depth == 0 => break,
            _ => {}
        }
    }
    length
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

/// A mark is a word of its own. In a number, an apostrophe separates digits. GCC writes a letter
/// outside ASCII with a backslash.
fn word_length(text: &str, first: char) -> usize {
    let in_word = |c: char| {
        c.is_alphanumeric() || c == '_' || c == '\\' || (c == '\'' && first.is_ascii_digit())
    };
    text.find(|c| !in_word(c)).unwrap_or(text.len()).max(first.len_utf8())
}
