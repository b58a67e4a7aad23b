//! The languages in which a submission may be written. To add one, describe it as a [`Language`] in
//! a folder of its own, and list it in [`ALL`].

mod adapter;
mod build_tool;
mod built_once;
mod compiled;
mod cpp;
mod go;
mod interface;
mod java;
mod javascript;
mod nearby;
mod outline;
mod python;
mod rust;
mod script;
pub(crate) mod syntax;

pub(crate) use adapter::{Adapter, AdapterTemplate, ShippedAdapter};
pub(crate) use cpp::{Compiler, EDIT_LINES, FIRST_EDIT_LINE, explore, refused_edits};
pub(crate) use interface::{
    BuildRequest, Installation, Language, MAX_SOURCE_MIB, Runner, StartError, ToolOptions,
    Toolchain, missing_move, several_moves,
};
pub(crate) use outline::Outline;

use crate::text::FileError;
use std::path::Path;

pub(crate) static ALL: &[&Language] = &[
    &cpp::CPP,
    &cpp::C,
    &python::PYTHON,
    &javascript::JAVASCRIPT,
    &rust::RUST,
    &java::JAVA,
    &go::GO,
];

/// The language of any source file, whole or not.
pub(crate) fn of(path: &Path) -> Option<&'static Language> {
    ALL.iter().copied().find(|language| {
        interface::has_extension(path, language.extensions)
            || interface::has_extension(path, language.fragment_extensions)
    })
}

/// The language of a file that is to be graded.
pub(crate) fn for_main_file(path: &Path) -> Result<&'static Language, FileError> {
    match of(path) {
        Some(language) if !is_fragment(path) => Ok(language),
        _ => {
            let extensions: Vec<&str> =
                ALL.iter().flat_map(|language| language.extensions).copied().collect();
            let advice = unread(path).unwrap_or("for any other program, use `-- COMMAND`".into());
            Err(FileError::new(path, format!("expected .{}; {advice}", extensions.join(", ."))))
        }
    }
}

/// What to say of a file in a language that is not read.
pub(crate) fn unread(path: &Path) -> Option<String> {
    const OTHERS: &str = "cs:C# rb:Ruby kt:Kotlin swift:Swift php:PHP lua:Lua hs:Haskell dart:Dart scala:Scala \
        ml:OCaml ex:Elixir clj:Clojure jl:Julia pl:Perl pas:Pascal zig:Zig elm:Elm jsx:JSX tsx:TSX vue:Vue \
        svelte:Svelte ipynb:Jupyter";
    let mut others = OTHERS.split_whitespace().filter_map(|it| it.split_once(':'));
    let (_, name) = others.find(|(extension, _)| interface::has_extension(path, &[extension]))?;
    Some(format!(
        "{name} is not read: `tilecheck playtest` plays a finished game, and `tilecheck grade -- COMMAND` \
         grades a program that speaks the protocol"
    ))
}

pub(crate) fn is_source(path: &Path) -> bool {
    of(path).is_some()
}

/// See [`Language::fragment_extensions`].
pub(crate) fn is_fragment(path: &Path) -> bool {
    ALL.iter().any(|language| interface::has_extension(path, language.fragment_extensions))
}

/// Whether a file is in an adapter's language.
pub(crate) fn can_adapt(adapter: &Adapter, path: &Path) -> bool {
    of(path).map(|it| it.name) == of(Path::new(&adapter.file_name)).map(|it| it.name)
}

/// That of a file in no language is empty.
pub(crate) fn outline(path: &Path, source: &str) -> Outline {
    of(path).map(|language| (language.outline)(source)).unwrap_or_default()
}

#[cfg(test)]
mod tests;
