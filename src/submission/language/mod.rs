//! The languages in which a submission may be written. To add one, implement [`Language`] in a
//! folder of its own, and list it in [`ALL`].

mod adapter;
mod build_tool;
mod built_once;
mod c;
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

pub(crate) use adapter::{Adapter, AdapterTemplate, ShippedAdapter};
pub(crate) use interface::{
    BuildRequest, KnownGood, Language, MAX_SOURCE_MIB, Runner, StartError, ToolOptions, Toolchain,
    function_name,
};

use crate::text::FileError;
use std::path::Path;

pub(crate) static ALL: &[&dyn Language] = &[
    &cpp::Cpp,
    &c::C,
    &python::Python,
    &javascript::JavaScript,
    &rust::Rust,
    &java::Java,
    &go::Go,
];

/// The language of any source file, whole or not.
pub(crate) fn of(path: &Path) -> Option<&'static dyn Language> {
    ALL.iter().copied().find(|language| {
        interface::has_extension(path, language.extensions())
            || interface::has_extension(path, language.fragment_extensions())
    })
}

/// The language of a file that is to be graded.
pub(crate) fn for_main_file(path: &Path) -> Result<&'static dyn Language, FileError> {
    match of(path) {
        Some(language) if !is_fragment(path) => Ok(language),
        _ => {
            let extensions: Vec<&str> =
                ALL.iter().flat_map(|language| language.extensions()).copied().collect();
            let advice = "for any other program, use `-- COMMAND`";
            Err(FileError::new(path, format!("expected .{}; {advice}", extensions.join(", ."))))
        }
    }
}

pub(crate) fn is_source(path: &Path) -> bool {
    of(path).is_some()
}

/// See [`Language::fragment_extensions`].
pub(crate) fn is_fragment(path: &Path) -> bool {
    ALL.iter().any(|language| interface::has_extension(path, language.fragment_extensions()))
}

/// Whether a file is in an adapter's language.
pub(crate) fn can_adapt(adapter: &Adapter, path: &Path) -> bool {
    of(path).map(Language::name) == of(Path::new(&adapter.file_name)).map(Language::name)
}

/// See [`Language::declares_directions`].
pub(crate) fn declares_directions(source: &str) -> bool {
    ALL.iter().any(|language| language.declares_directions(source))
}

/// See [`Language::included_names`].
pub(crate) fn included_names(source: &str) -> impl Iterator<Item = &str> {
    ALL.iter().flat_map(move |language| language.included_names(source))
}

/// See [`Language::as_utf8`].
pub(crate) fn as_utf8(path: &Path, source: String) -> String {
    match of(path) {
        Some(language) => language.as_utf8(source),
        None => source,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::Profile;

    fn defines(path: &Path, source: &str, profile: Profile) -> bool {
        of(path).unwrap().defines(source, profile)
    }

    #[test]
    fn a_script_defines_the_classic_move_as_a_function_or_through_a_declared_game() {
        for (file, source, expected) in [
            ("a.py", "def move (board, direction):", true),
            ("a.py", "from steps import go as move, stop", true),
            ("a.py", "move = engine.go", true),
            ("a.py", "move(board, 'left')\ndef move_left(board):", false),
            ("a.py", "class Game:\n    def move(self, direction):", false),
            ("a.py", "TILECHECK = {\n  'sizes': [4],\n  'game': Game,\n}", true),
            ("a.py", "TILECHECK = dict(game=Game)", true),
            ("a.py", "TILECHECK = {'sizes': [4]}\nname = 'game'", false),
            ("a.JS", "export function move(board) {}", true),
            ("a.js", "class Game { move(direction) {} }", false),
            ("a.js", "exports.TILECHECK = { sizes: [4], game: Game };", true),
        ] {
            assert_eq!(defines(Path::new(file), source, Profile::Classic), expected, "{source}");
            assert!(!defines(Path::new(file), source, Profile::Exam), "{source}");
        }
    }
}
