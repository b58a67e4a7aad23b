//! Chooses the file to grade among a student's. It never guesses between different ones.

use super::{
    entry::{Content, Entry},
    names,
    unmarked::Unmarked,
    unpack::{self, Unpacked},
    wanted::{Suitability, Wanted},
};
use crate::{
    Direction, Error,
    candidate::Untried,
    spec::Profile,
    submission::{adapters, language},
    text,
};
use std::{
    cmp::Reverse,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// What is known of one source file.
struct Source<'a> {
    path: &'a Path,
    digest: &'a str,
    suitability: Suitability,
    /// The instructor's adapter could be applied to it.
    is_adaptable: bool,
    superseded: bool,
    /// It may be an attempt at the function under a wrong name.
    mentions_moves: bool,
    declares_move: bool,
    includes: Vec<String>,
}

/// Whether an entry defines the function, or is an archive that might.
pub(crate) fn holds_work(entry: &Entry, wanted: Wanted<'_>) -> bool {
    let Content::File(bytes) = &entry.content else { return false };
    let path = entry.path();
    if !unpack::is_searched(&path, bytes.size) {
        return names::is_archive(&path);
    }
    let source = text::source(&bytes.read().unwrap_or_default());
    let names_the_directions =
        || Direction::ALL.iter().all(|it| source.to_lowercase().contains(it.name()));
    wanted.suitability(&path, &source, &language::outline(&path, &source)).is_work()
        || (wanted.may_search(&path) && names_the_directions())
}

/// If the file is taken only for being the only one, it comes with what to say if it has no move.
pub(super) fn main_file(
    files: &Unpacked,
    wanted: Wanted<'_>,
) -> Result<(PathBuf, Option<String>), Unmarked> {
    let function = wanted.description();
    let preferred = wanted.preferred;
    let sources = read_sources(files, wanted)?;
    // A name that only looked like a resubmission's counts after all if nothing else will do.
    let falls_back = !sources.iter().any(|file| file.suitability.is_work() && !file.superseded);
    let mut choices: Vec<_> = most_suitable(&sources, falls_back, wanted)
        .into_iter()
        .map(|file| with_its_header(file, &sources))
        .filter(|file| !language::is_fragment(file.path))
        .collect();
    if let Some(name) = preferred {
        keep_preferred(&mut choices, name);
    }

    // Of identical copies, the one that has its helpers beside it.
    let best = choices.iter().min_by_key(|file| {
        let beside = sources.iter().filter(|other| other.path.parent() == file.path.parent());
        (Reverse(beside.count()), file.path.as_os_str().len())
    });
    let Some(best) = best else {
        let mut current =
            sources.iter().filter(|it| !it.superseded && !language::is_fragment(it.path));
        // Only its language can say for certain what a file defines.
        return match (why_none(files, wanted)?, current.next(), current.next(), wanted.adapter) {
            (Unmarked::Untried(Untried::Missing, reason), Some(only), None, None) => {
                Ok((only.path.into(), Some(reason)))
            }
            (unmarked, ..) => Err(unmarked),
        };
    };
    if !choices.iter().all(|file| same_work(file, best, &sources)) {
        let names = some_of(choices.iter().map(|file| file.path));
        return Err(Unmarked::Untried(
            Untried::Ambiguous,
            format!(
                "several files define {function}: {names}; keep one, or choose with --file NAME"
            ),
        ));
    }

    let is_asked_for = preferred.is_some_and(|name| best.path.ends_with(name));
    if falls_back && best.suitability.is_work() && !is_asked_for {
        let earlier = some_of([best.path]);
        if let Some(later) = files.left_out_work().next() {
            return Err(Unmarked::Untried(
                Untried::Refused,
                format!(
                    "{later}; the earlier {earlier} defines {function}, and --file NAME takes that"
                ),
            ));
        }
        if let Some(later) = sources.iter().find(|file| !file.superseded && file.mentions_moves) {
            let later = some_of([later.path]);
            return Err(Unmarked::Untried(
                Untried::Ambiguous,
                format!(
                    "the latest {later} does not define {function}, but the earlier {earlier} does; --file NAME takes that"
                ),
            ));
        }
    }
    Ok((best.path.into(), None))
}

/// The files that suit best, among the superseded ones or among the others.
fn most_suitable<'a>(
    sources: &'a [Source<'a>],
    superseded: bool,
    wanted: Wanted<'_>,
) -> Vec<&'a Source<'a>> {
    // What an adapter calls is only judged by names, so `--file` overrules that judgement.
    let adaptable: Vec<_> =
        sources.iter().filter(|file| file.is_adaptable && !file.superseded).collect();
    let is_named =
        |file: &&Source<'_>| wanted.preferred.is_some_and(|name| file.path.ends_with(name));
    if adaptable.iter().any(is_named) {
        return adaptable.into_iter().filter(is_named).collect();
    }

    let mut choices: Vec<_> = sources
        .iter()
        .filter(|file| file.suitability.is_work() && file.superseded == superseded)
        .collect();
    // A lone file is tried in any case, so that its author is told what it lacks.
    if choices.is_empty() && adaptable.len() == 1 {
        return adaptable;
    }
    let best = choices.iter().map(|file| file.suitability).max();
    choices.retain(|file| Some(file.suitability) == best);
    choices
}

fn read_sources<'a>(files: &'a Unpacked, wanted: Wanted<'_>) -> Result<Vec<Source<'a>>, Error> {
    let mut sources = Vec::new();
    for (path, digest) in &files.digests {
        let Some(text) = files.source(path)? else { continue };
        let outline = language::outline(path, &text);
        sources.push(Source {
            path,
            digest,
            suitability: wanted.suitability(path, &text, &outline),
            is_adaptable: wanted.is_adaptable(path, &text),
            superseded: files.is_superseded(path),
            mentions_moves: text.to_lowercase().contains("move"),
            declares_move: outline.declares_directions,
            includes: outline.included,
        });
    }
    Ok(sources)
}

/// A body that cannot stand alone is graded through the header that declares `Move` and includes it.
fn with_its_header<'a>(body: &'a Source<'a>, sources: &'a [Source<'a>]) -> &'a Source<'a> {
    if body.declares_move {
        return body;
    }
    let includes_it = |file: &Source<'_>| {
        file.includes.iter().any(|name| Path::new(name).file_name() == body.path.file_name())
    };
    sources.iter().find(|file| file.declares_move && includes_it(file)).unwrap_or(body)
}

/// Keeps the files of this name, or else those that had it before they were renamed, or else all.
fn keep_preferred(choices: &mut Vec<&Source<'_>>, name: &str) {
    let has_it = |file: &&Source<'_>| file.path.ends_with(name);
    let had_it = |file: &&Source<'_>| {
        Path::new(&names::before_renaming(&file.path.to_string_lossy())).ends_with(name)
    };
    if choices.iter().any(has_it) {
        choices.retain(has_it);
    } else if choices.iter().any(had_it) {
        choices.retain(had_it);
    }
}

fn why_none(files: &Unpacked, wanted: Wanted<'_>) -> Result<Unmarked, Error> {
    if let Some(left_out) = files.left_out_work().next().or(files.left_out.first()) {
        return Ok(Unmarked::Untried(Untried::Refused, left_out.to_string()));
    }
    let mut reason = if files.digests.is_empty() {
        "no files were submitted".into()
    } else {
        let names = some_of(files.digests.keys().map(PathBuf::as_path));
        format!("no source file defines {}; the files are {names}", wanted.description())
    };
    if let Some(advice) = files.digests.keys().find_map(|path| language::unread(path)) {
        reason += &format!("; {advice}");
    }
    if !files.ignored.is_empty() {
        let names = some_of(files.ignored.iter().map(PathBuf::as_path));
        reason += &format!("; not searched, being hidden or a tool's: {names}");
    }
    if wanted.profile == Profile::Classic || wanted.adapter.is_some() {
        let mut definitions = Vec::new();
        for path in files.digests.keys() {
            if let Some(text) = files.source(path)? {
                definitions.extend(language::outline(path, &text).names());
            }
        }
        if !definitions.is_empty() {
            reason += &format!(
                "; their functions, classes and methods are {}",
                adapters::describe(definitions)
            );
            if wanted.adapter.is_none() {
                reason +=
                    &format!(", which fit no shipped adapter; {}", adapters::HOW_TO_WRITE_ONE);
            }
        }
    }
    Ok(Unmarked::Untried(Untried::Missing, reason))
}

/// Whether two files are the same, and so are the sources that both have in and below their folders.
fn same_work(a: &Source<'_>, b: &Source<'_>, sources: &[Source<'_>]) -> bool {
    if a.digest != b.digest {
        return false;
    }
    let around_b = digests_around(b, sources);
    let agrees = |(path, digest): (&Path, &str)| around_b.get(path).is_none_or(|&it| it == digest);
    digests_around(a, sources).into_iter().all(agrees)
}

/// The sources in and below a file's folder, by their paths from there.
fn digests_around<'a>(file: &Source<'_>, sources: &[Source<'a>]) -> BTreeMap<&'a Path, &'a str> {
    let folder = file.path.parent().unwrap_or(Path::new(""));
    let mut digests = BTreeMap::new();
    for other in sources {
        if let Ok(path) = other.path.strip_prefix(folder) {
            digests.insert(path, other.digest);
        }
    }
    digests
}

fn some_of<'a>(paths: impl IntoIterator<Item = &'a Path>) -> String {
    text::some_of(&paths.into_iter().map(|path| path.display().to_string()).collect::<Vec<_>>())
}
