//! Chooses the adapter for a submission: the one that the user names, or a shipped one that fits.

use super::{
    contract,
    language::{self, Adapter, AdapterTemplate, Language, MAX_SOURCE_MIB, Outline, ShippedAdapter},
};
use crate::{
    Error,
    spec::Profile,
    text::{self, FileError},
};
use std::path::Path;

/// A file that fits nothing is told no more of its own names than this.
const MAX_NAMES_SHOWN: usize = 12;
/// A template's comment that the submission's definitions take the place of.
const NO_DEFINITIONS: &str = "(nothing was found)";

pub(crate) fn shipped() -> impl Iterator<Item = &'static ShippedAdapter> {
    language::ALL.iter().flat_map(|language| language.shipped_adapters)
}

pub(crate) fn shipped_named(name: &str) -> Result<&'static ShippedAdapter, Error> {
    shipped().find(|it| it.name() == name || it.file_name == name).ok_or_else(|| {
        let names: Vec<_> = shipped().map(ShippedAdapter::name).collect();
        let advice = text::suggest(name, &names);
        Error::Settings(format!("no file or shipped adapter is called `{name}`; {advice}"))
    })
}

/// The adapter that `--adapter` names: a file, or else a shipped one.
pub(crate) fn open(path: &Path) -> Result<Adapter, Error> {
    let name = path.to_string_lossy();
    if path.extension().is_none() && !path.is_file() {
        return Ok(shipped_named(&name)?.into());
    }
    let text = read_source(path)?;
    if language::for_main_file(path).is_err() {
        let cause = "an adapter is a source file in the submission's language";
        return Err(FileError::new(path, cause).into());
    }
    let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let original = shipped().find(|shipped| shipped.text.lines().next() == text.lines().next());
    Ok(Adapter { name: file_name.clone(), file_name, text, original })
}

pub(super) fn read_source(path: &Path) -> Result<String, FileError> {
    Ok(text::source(&text::read(path, MAX_SOURCE_MIB)?))
}

/// An adapter to start from: a copy of the shipped one that fits, or the one that was `found`, or
/// else the language's template.
pub(crate) fn template_for(
    submission: &Path,
    found: impl FnOnce() -> Result<Option<Adapter>, Error>,
) -> Result<(&'static str, String), Error> {
    let source = read_source(submission)?;
    let language = language::for_main_file(submission)?;
    let outline = (language.outline)(&source);
    if let [only] = fitting(language, &outline)[..] {
        return Ok((only.file_name, only.text.into()));
    }
    let AdapterTemplate { file_name, text } = language.template;
    if let Some(adapter) = found()? {
        return Ok((file_name, adapter.text));
    }
    if outline.definitions.is_empty() {
        return Ok((file_name, text.into()));
    }
    let Some(place) = text.lines().find(|line| line.ends_with(NO_DEFINITIONS)) else {
        return Ok((file_name, text.into()));
    };
    let mut lines = Vec::new();
    for definition in &outline.definitions {
        let indent = if definition.is_member { "    " } else { "" };
        lines.push(place.replace(NO_DEFINITIONS, &format!("{indent}{}", definition.head)));
    }
    Ok((file_name, text.replace(place, &lines.join("\n"))))
}

pub(super) fn fitting(language: &Language, outline: &Outline) -> Vec<&'static ShippedAdapter> {
    let is_chosen = |it: &&ShippedAdapter| language.exploring.is_none() || !it.is_for_directions();
    language.shipped_adapters.iter().filter(is_chosen).filter(|it| (it.fits)(outline)).collect()
}

/// How one file is to be asked.
#[derive(Default)]
pub(super) struct Choice {
    pub adapter: Option<Adapter>,
    /// What to add if it lacks the function, and has no adapter.
    pub advice: Option<String>,
    /// What to add if it can hardly slide, or lacks a part: it may have been asked in a way that it
    /// does not expect.
    pub doubt: Option<String>,
    /// Its source shows no move, so the advice bears on any failure to start.
    pub seems_to_lack_it: bool,
    /// It does not so much as mention the move, so its errors are no verdict.
    pub is_no_attempt: bool,
}

impl Choice {
    /// `named` is the user's adapter. The exam fixes its signature, so there none is used unasked.
    pub fn make(
        named: Option<&Adapter>,
        language: &Language,
        path: &Path,
        profile: Profile,
    ) -> Result<Choice, FileError> {
        let mut choice = Choice::default();
        if let Some(adapter) = named {
            if !language::can_adapt(adapter, path) {
                let cause =
                    format!("it is in {}, and the adapter {} is not", language.name, adapter.name);
                return Err(FileError::new(path, cause));
            }
            choice.adapter = Some(adapter.clone());
            return Ok(choice);
        }
        // A file that cannot be read here is left to its toolchain.
        let Ok(source) = read_source(path) else { return Ok(choice) };
        let outline = (language.outline)(&source);
        let fitting = fitting(language, &outline);
        choice.advice = Some(advice(&outline, profile, &fitting));
        match (profile, outline.offers_a_move(profile), &fitting[..]) {
            (Profile::Classic, true, [only]) => {
                let name = only.name();
                choice.doubt = Some(format!(
                    "its own `move` was asked; if that is not the contract's, try --adapter {name}"
                ));
            }
            (_, true, _) => {}
            // Beside an answer to the exam, what fits is a helper of that.
            (Profile::Classic, false, &[only]) if !outline.offers_a_move(Profile::Exam) => {
                choice.adapter = Some(only.into());
                choice.advice = None;
                choice.doubt = Some(String::from(
                    "the adapter was chosen by names alone; if this code lays out its board in \
                     another way, or must be set up before a move, `tilecheck init adapter FILE` \
                     writes a copy to edit",
                ));
            }
            (_, false, _) => {
                choice.seems_to_lack_it = true;
                let name = contract::move_name(profile).replace('_', "");
                let is_searched = profile == Profile::Classic && language.exploring.is_some();
                choice.is_no_attempt = match is_searched {
                    true => !outline.has_the_name(profile) && !source.lines().any(heads_a_move),
                    false => !source.to_lowercase().replace('_', "").contains(&name),
                };
            }
        }
        Ok(choice)
    }
}

/// As in `def move(`, which the outline may miss if a syntax error follows it.
fn heads_a_move(line: &str) -> bool {
    line.split_once(" move(").is_some_and(|(before, _)| {
        before.split(' ').all(|word| !word.is_empty() && word.chars().all(char::is_alphabetic))
    })
}

/// What to do about a file that does not seem to offer the move.
fn advice(outline: &Outline, profile: Profile, fitting: &[&ShippedAdapter]) -> String {
    let mut lines = Vec::new();
    let is_namesake = |name: &str| contract::is_named_as_the_move(name, profile);
    if let Some(near) = outline.definitions.iter().find(|it| is_namesake(&it.function.name)) {
        lines
            .push(format!("it has `{}`, which is not of that form or not within reach", near.head));
    }
    let other = if profile == Profile::Exam { Profile::Classic } else { Profile::Exam };
    if outline.offers_a_move(other) {
        lines.push(format!(
            "it has the {other} profile's move, so you probably meant --profile {other}"
        ));
    }
    let names: Vec<_> = fitting.iter().map(|it| it.name()).collect();
    lines.push(match (profile, &names[..]) {
        (Profile::Classic, []) => format!(
            "the file fits none of the shapes that `tilecheck adapters` lists; it defines {}\n{HOW_TO_WRITE_ONE}",
            describe(outline.names())
        ),
        (Profile::Classic, [name]) => format!("if its other functions are meant, try --adapter {name}"),
        (Profile::Classic, _) => format!(
            "the file fits several shipped adapters: {}; choose one with --adapter NAME",
            names.join(", ")
        ),
        (_, []) if outline.has_a_function_for_each_direction() => {
            "the file has a function for each direction, so you probably meant --profile classic".into()
        }
        (_, []) => format!("the file defines {}", describe(outline.names())),
        (_, [name, ..]) => format!(
            "the file fits the shipped adapter {name}, so you probably meant --profile classic"
        ),
    });
    let shows_its_profile = outline.has_the_name(profile)
        || outline.offers_a_move(other)
        || outline.has_a_function_for_each_direction()
        || !fitting.is_empty();
    if profile == Profile::Exam && !shows_its_profile {
        lines.push(
            "if it is the usual game, with tiles 2, 4, 8 and so on, add --profile classic".into(),
        );
    }
    lines.join("\n")
}

pub(super) const HOW_TO_WRITE_ONE: &str = "to grade it as it stands, `tilecheck init adapter FILE` \
    writes an adapter to fill in, for --adapter";

/// A file's definitions, to follow "it defines".
pub(super) fn describe(mut names: Vec<String>) -> String {
    let mut seen = std::collections::BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    if names.is_empty() {
        return "no function or class".into();
    }
    let more = names.len().saturating_sub(MAX_NAMES_SHOWN);
    names.truncate(MAX_NAMES_SHOWN);
    let shown = format!("{:.400}", names.join(", "));
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}
