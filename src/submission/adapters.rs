//! Chooses the adapter for a submission: the one that the user names, or a shipped one that fits.

use super::language::{self, Adapter, AdapterTemplate, Language, MAX_SOURCE_MIB, ShippedAdapter};
use crate::{
    Error,
    spec::Profile,
    text::{self, FileError},
};
use std::path::Path;

/// A file that fits nothing is told no more of its own names than this.
const MAX_NAMES_SHOWN: usize = 12;

pub(crate) fn shipped() -> impl Iterator<Item = &'static ShippedAdapter> {
    language::ALL.iter().flat_map(|language| language.shipped_adapters())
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
    let text = language::as_utf8(path, text);
    Ok(Adapter { name: file_name.clone(), file_name, text, shipped: None })
}

fn read_source(path: &Path) -> Result<String, FileError> {
    Ok(text::source(&text::read(path, MAX_SOURCE_MIB)?))
}

/// An adapter to start from: a copy of the shipped one that fits, or else the language's template.
pub(crate) fn template_for(submission: &Path) -> Result<AdapterTemplate, Error> {
    let source = read_source(submission)?;
    let language = language::for_main_file(submission)?;
    if let [only] = fitting(language, &source)[..] {
        return Ok(AdapterTemplate { file_name: only.file_name, text: only.text.into() });
    }
    language.adapter_template(&source).ok_or_else(|| {
        Error::Settings(format!("there is no template for an adapter in {}", language.name()))
    })
}

pub(super) fn fitting(language: &dyn Language, source: &str) -> Vec<&'static ShippedAdapter> {
    language.shipped_adapters().iter().filter(|adapter| (adapter.fits)(source)).collect()
}

/// How one file is to be asked.
#[derive(Default)]
pub(super) struct Choice {
    pub adapter: Option<Adapter>,
    /// What to add if it does not start: it lacks the function, and has no adapter.
    pub advice: Option<String>,
    /// What to add if it can hardly slide, or lacks a part: it may have been asked in a way that it
    /// does not expect.
    pub doubt: Option<String>,
}

impl Choice {
    /// `named` is the user's adapter. The exam fixes its signature, so there none is used unasked.
    pub fn make(
        named: Option<&Adapter>,
        language: &dyn Language,
        path: &Path,
        profile: Profile,
    ) -> Result<Choice, FileError> {
        let mut choice = Choice::default();
        if let Some(adapter) = named {
            if !language::can_adapt(adapter, path) {
                let cause = format!(
                    "it is in {}, and the adapter {} is not",
                    language.name(),
                    adapter.name
                );
                return Err(FileError::new(path, cause));
            }
            choice.adapter = Some(adapter.clone());
            return Ok(choice);
        }
        // A file that cannot be read here is left to its toolchain.
        let Ok(source) = read_source(path) else { return Ok(choice) };
        let fitting = fitting(language, &source);
        let gives_way = profile == Profile::Classic && language.has_another_move(&source);
        let defines = language.defines(&source, profile) && !gives_way;
        match (profile, defines, &fitting[..]) {
            (Profile::Classic, true, [only]) => {
                let name = only.name();
                choice.doubt = Some(format!(
                    "its own `move` was asked; if that is not the contract's, try --adapter {name}"
                ));
            }
            (_, true, _) => {}
            // What fits is then a helper of the exam's function.
            (Profile::Classic, false, [only]) if language.defines(&source, Profile::Exam) => {
                let name = only.name();
                choice.advice = Some(format!(
                    "it is an answer to the exam; if its other functions are meant, try --adapter {name}"
                ));
            }
            (Profile::Classic, false, &[only]) => {
                choice.adapter = Some(only.into());
                choice.doubt = Some(String::from(
                    "the adapter was chosen by names alone; if this code lays out its board in \
                     another way, or must be set up before a move, `tilecheck init adapter FILE` \
                     writes a copy to edit",
                ));
            }
            (_, false, _) => choice.advice = advice(language, &source, profile, &fitting),
        }
        Ok(choice)
    }
}

fn advice(
    language: &dyn Language,
    source: &str,
    profile: Profile,
    fitting: &[&ShippedAdapter],
) -> Option<String> {
    let names: Vec<_> = fitting.iter().map(|it| it.name()).collect();
    match (profile, &names[..]) {
        (Profile::Classic, []) => Some(format!(
            "by its names and parameters, the file fits none of the shapes that `tilecheck adapters` lists; it defines {}\n{HOW_TO_WRITE_ONE}",
            describe(language.definitions(source))
        )),
        (Profile::Classic, _) => Some(format!(
            "the file fits several shipped adapters: {}; choose one with --adapter NAME",
            names.join(", ")
        )),
        (_, []) => None,
        (_, [name, ..]) => Some(format!(
            "the file fits the shipped adapter {name}, so you probably meant --profile classic"
        )),
    }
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
