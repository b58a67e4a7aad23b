//! A quick look at a YAML text before the parser gets it. The parser holds a whole document in
//! memory and is quadratic in nesting, so what is too large must be refused here.

const MAX_DEPTH: usize = 16;
const MAX_ALIASES: usize = 10_000;
/// The parser needs nearly 1 GiB for this many.
const MAX_NODES: usize = 5_500_000;
/// List entries at the outermost level, which in a case file are the cases.
const MAX_ENTRIES: usize = 250_000;

/// A line, a column and a cause.
type Refusal = (usize, usize, String);

/// The text's one document, without empty ones around it. Line numbers are kept.
pub(super) fn only_document(text: &str) -> Result<String, Refusal> {
    let mut document = String::with_capacity(text.len());
    let mut scan = Scan::default();
    let (mut started, mut ended) = (false, false);
    for (line, number) in text.lines().zip(1..) {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        if code == "---" || code == "..." || code.starts_with("%YAML") {
            ended = started;
        } else if (code.trim_start().is_empty() && (ended || line.starts_with('\t')))
            || line.trim_start_matches(' ').is_empty()
        {
            // A blank line or a comment that the parser would trip over.
        } else if ended {
            return Err((number, 1, "a second YAML document starts here; a file holds one".into()));
        } else {
            started |= !code.trim_start().is_empty();
            scan.line(line).map_err(|(column, cause)| (number, column, cause))?;
            document.push_str(line);
        }
        document.push('\n');
    }
    if started { Ok(document) } else { Err((1, 1, "the file is empty".into())) }
}

#[derive(Default)]
struct Scan {
    depth: usize,
    aliases: usize,
    nodes: usize,
    entries: usize,
    entry_indent: Option<usize>,
    /// The quote that is still open from an earlier line.
    quote: Option<u8>,
    /// After `|` or `>`: lines indented further than this are only text.
    text_beyond: Option<usize>,
}

impl Scan {
    fn line(&mut self, line: &str) -> Result<(), (usize, String)> {
        let bytes = line.as_bytes();
        let indent = line.len() - line.trim_start().len();
        if self.text_beyond.is_some_and(|parent| indent > parent || indent == line.len()) {
            return Ok(());
        }
        self.text_beyond = None;
        if matches!(&bytes[indent..], [b'-'] | [b'-', b' ', ..]) {
            self.entries += usize::from(*self.entry_indent.get_or_insert(indent) == indent);
        }
        // Inside a plain word, brackets, quotes and stars are only text.
        let (mut in_word, mut block_depth, mut at) = (false, 0, indent);
        while let Some(&byte) = bytes.get(at) {
            let spaced = bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace);
            let in_flow = self.depth > 0;
            match byte {
                b'\\' if self.quote == Some(b'"') => at += 1,
                _ if self.quote.is_some() => self.quote = self.quote.filter(|&open| open != byte),
                b' ' | b'\t' => {}
                b'#' if at == 0 || bytes[at - 1].is_ascii_whitespace() => break,
                b'"' | b'\'' if !in_word => self.quote = Some(byte),
                b'|' | b'>' if !in_word && !in_flow => {
                    let key_after_dashes =
                        if line[..at].contains(':') { 2 * block_depth } else { 0 };
                    self.text_beyond = Some(indent + key_after_dashes);
                    break;
                }
                b'&' | b'!' if !in_word => {
                    at += bytes[at + 1..].iter().take_while(|c| !b" ,[]{}".contains(c)).count();
                }
                b'*' if !in_word => self.aliases += 1,
                b'[' | b'{' if !in_word || in_flow => {
                    self.entries += usize::from(byte == b'{' && in_flow);
                    (self.depth, self.nodes, in_word) = (self.depth + 1, self.nodes + 1, false);
                }
                b']' | b'}' if in_flow => (self.depth, in_word) = (self.depth - 1, false),
                b',' if in_flow => (self.nodes, in_word) = (self.nodes + 1, false),
                b':' if spaced || !in_word => (self.nodes, in_word) = (self.nodes + 2, false),
                b'-' | b'?' if spaced && !in_word => {
                    (self.nodes, block_depth) = (self.nodes + 1, block_depth + 1);
                }
                _ => in_word = true,
            }
            if let Some(cause) = self.excess(block_depth) {
                return Err((at + 1, cause));
            }
            at += 1;
        }
        Ok(())
    }

    fn excess(&self, block_depth: usize) -> Option<String> {
        let (limit, what) = if self.depth + block_depth > MAX_DEPTH {
            (MAX_DEPTH, "levels of nesting")
        } else if self.aliases > MAX_ALIASES {
            (MAX_ALIASES, "aliases")
        } else if self.nodes > MAX_NODES {
            (MAX_NODES, "YAML values")
        } else if self.entries > MAX_ENTRIES {
            (MAX_ENTRIES, "cases")
        } else {
            return None;
        };
        Some(format!("more than the limit of {limit} {what} in one file"))
    }
}
