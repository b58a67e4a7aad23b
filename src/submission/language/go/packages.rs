//! Compiles packages, each after those that it imports.

use super::{
    outline,
    sources::Module,
    toolchain::{Archives, GoTools},
};
use crate::{
    sandbox::Scratch,
    submission::language::{
        compiled::{ADAPTERS_FOLDER, SourceFile, THEIR_FOLDER},
        interface::{SOURCE_FOLDER, StartError},
    },
};
use std::{collections::BTreeMap, ffi::OsString, path::Path};

/// An adapter may use `any`, whatever `go.mod` says.
const OLDEST_LANGUAGE: u32 = 18;
/// Each is a run of the compiler.
const MOST_PACKAGES: usize = 100;

pub(super) struct Packages<'a> {
    go: &'a GoTools,
    scratch: &'a Scratch,
    pub module: Module<'a>,
    pub archives: Archives,
    /// The compiler's messages for each import of the submission's own that has been tried.
    tried: BTreeMap<String, String>,
}

impl<'a> Packages<'a> {
    pub fn new(go: &'a GoTools, scratch: &'a Scratch, module: Module<'a>) -> Packages<'a> {
        Packages { go, scratch, module, archives: Archives::new(), tried: BTreeMap::new() }
    }

    /// Copies files of one folder to where the compiler may read, and keeps those for this system.
    pub fn stage(&self, mut files: Vec<SourceFile>) -> Result<Vec<SourceFile>, StartError> {
        for file in &files {
            file.stage(self.scratch)?;
        }
        if let Some(first) = files.first() {
            let ignored = self.go.ignored_files(self.scratch, first.folder())?;
            files.retain(|file| !ignored.iter().any(|name| file.name.ends_with(name)));
        }
        Ok(files)
    }

    /// Compiles staged files as one package. Gives the messages if that fails.
    pub fn compile(
        &mut self,
        import: &str,
        files: &[&SourceFile],
    ) -> Result<Option<String>, StartError> {
        let imports: Vec<_> = files.iter().flat_map(|file| outline::imports(&file.text)).collect();
        self.provide(&imports)?;

        let archive = self.scratch.path().join(format!("{}.a", self.archives.len()));
        let sources = self.scratch.path().join(SOURCE_FOLDER);
        let adapters = self.scratch.path().join("adapter");
        let rename = format!(
            "{}=>{};{}=>{}",
            sources.display(),
            THEIR_FOLDER.trim_end_matches('/'),
            adapters.display(),
            ADAPTERS_FOLDER.trim_end_matches('/'),
        );
        let flags =
            ["-p", import, "-trimpath", &rename, "-complete", "-dwarf=false", "-e", "-pack", "-o"];
        let mut arguments = Vec::from(flags.map(OsString::from));
        arguments.push(archive.clone().into());
        // What a loop's variable means depends on it.
        if let (Some(theirs), Some(newest)) = (self.module.minor_version(), self.go.minor_version())
        {
            arguments.push(format!("-lang=go1.{}", theirs.max(OLDEST_LANGUAGE).min(newest)).into());
        }
        arguments.extend(files.iter().map(|file| Path::new(".").join(&file.name).into()));
        let finished = self.go.run("compile", arguments, &self.archives, self.scratch)?;
        if finished.succeeded {
            self.archives.insert(import.into(), archive);
            return Ok(None);
        }
        // Why an import failed says more than that it did. Other files may yet be left out.
        let mut messages = String::new();
        for import in outline::imports(&files[0].text) {
            messages += self.tried.get(&import).map_or("", String::as_str);
        }
        Ok(Some(messages + &finished.stdout + &finished.stderr))
    }

    /// An import that cannot be had is left for the compiler to report, at its line.
    fn provide(&mut self, imports: &[String]) -> Result<(), StartError> {
        let mut standard = Vec::new();
        for import in imports {
            if self.archives.contains_key(import)
                || self.tried.contains_key(import)
                || import == "unsafe"
            {
                continue;
            }
            if self.go.is_standard(import) {
                standard.push(import.clone());
            } else if self.tried.len() < MOST_PACKAGES {
                // Entered first, so that a cycle ends.
                self.tried.insert(import.clone(), String::new());
                let files = self.stage(self.module.imported(import))?;
                if !files.is_empty()
                    && let Some(errors) = self.compile(import, &Vec::from_iter(&files))?
                {
                    self.tried.insert(import.clone(), errors);
                }
            }
        }
        if !standard.is_empty() {
            self.archives.extend(self.go.standard(&standard)?);
        }
        Ok(())
    }
}
