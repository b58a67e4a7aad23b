//! Go's compiler and linker on this machine.
//!
//! They are run directly. `go build` would want a cache, which either compiles the standard library
//! for each student or is written by all of them, and it would follow a submission's `go.mod` to
//! the network.

use crate::{
    Error,
    sandbox::{Scratch, confine},
    submission::language::{
        build_tool::Finished,
        compiled,
        interface::{Installation, StartError, ToolOptions},
    },
};
use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

pub(super) const REQUIREMENTS: &str = "Go 1.19 or later: install it, and put `go` on the PATH";
/// The user's own settings are for their own projects, and must not change a mark.
const SETTINGS: [(&str, &str); 8] = [
    ("CGO_ENABLED", "0"),
    ("GO111MODULE", "off"),
    ("GOARCH", ""),
    ("GOENV", "off"),
    ("GOFLAGS", ""),
    ("GOMAXPROCS", "1"),
    ("GOOS", ""),
    ("GOTOOLCHAIN", "local"),
];

/// Compiled packages, by their import paths.
pub(super) type Archives = BTreeMap<String, PathBuf>;

pub(super) struct GoTools {
    root: PathBuf,
    tools: PathBuf,
    /// Where `go mod download` puts modules.
    pub module_cache: PathBuf,
    pub installation: Installation,
}

impl GoTools {
    pub fn find(options: &ToolOptions<'_>) -> Result<GoTools, String> {
        let query = ["env", "GOVERSION", "GOROOT", "GOTOOLDIR", "GOMODCACHE"];
        let [about, _] =
            compiled::ask(Command::new("go").args(query).envs(SETTINGS), REQUIREMENTS)?;
        let [version, root, tools, module_cache] = about.lines().collect::<Vec<_>>()[..] else {
            return Err(format!("`go env` said {about:?}; it needs {REQUIREMENTS}"));
        };
        let root = PathBuf::from(root);
        let mut readable = confine::parts_of(&root);
        readable.extend(["pkg", "src", "go.env", "VERSION"].map(|part| root.join(part)));
        let mut environment = Vec::from(SETTINGS.map(|(name, value)| (name, value.into())));
        environment.push(("GOROOT", root.clone().into()));
        let installation = Installation {
            version: version.into(),
            readable,
            environment,
            confined: options.confined,
        };
        Ok(GoTools { root, tools: tools.into(), module_cache: module_cache.into(), installation })
    }

    /// The 19 of Go 1.19.
    pub fn minor_version(&self) -> Option<u32> {
        let rest = self.installation.version.strip_prefix("go1.")?;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }

    pub fn is_standard(&self, import: &str) -> bool {
        let is_plain = |part: &str| {
            !["", "cmd", "internal", "testdata", "vendor"].contains(&part)
                && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        import.split('/').all(is_plain) && self.root.join("src").join(import).is_dir()
    }

    /// These standard packages and all that they import. They come with Go or from the user's own
    /// cache, and this is the only step that can write there: it sees no code of a submission.
    pub fn standard(&self, imports: &[String]) -> Result<Archives, Error> {
        let mut command = Command::new(self.root.join("bin/go"));
        command.args(["list", "-e", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}"]);
        command.args(imports).envs(SETTINGS).env_remove("GOMAXPROCS");
        let [list, _] = compiled::ask(&mut command, REQUIREMENTS).map_err(Error::Machine)?;
        let pairs = list.lines().filter_map(|line| line.split_once('='));
        let built = pairs.filter(|(_, archive)| !archive.is_empty());
        Ok(built.map(|(import, archive)| (import.into(), archive.into())).collect())
    }

    /// The names of the files in a staged folder that are meant for other systems or builds.
    pub fn ignored_files(
        &self,
        scratch: &Scratch,
        folder: &Path,
    ) -> Result<Vec<String>, StartError> {
        let mut words = vec![OsString::from(self.root.join("bin/go"))];
        words.extend(
            ["list", "-e", "-find", "-f", r#"{{join .IgnoredGoFiles "\n"}}"#].map(Into::into),
        );
        Ok(self
            .installation
            .run_in(folder, scratch, words)?
            .stdout
            .lines()
            .map(String::from)
            .collect())
    }

    /// Runs `compile` or `link`, which may import these archives.
    pub fn run(
        &self,
        name: &str,
        arguments: Vec<OsString>,
        archives: &Archives,
        scratch: &Scratch,
    ) -> Result<Finished, StartError> {
        let line = |(import, archive): (_, &PathBuf)| {
            format!("packagefile {import}={}\n", archive.display())
        };
        let list = scratch.write("importcfg", archives.iter().map(line).collect::<String>())?;
        let mut words = vec![self.tools.join(name).into(), "-importcfg".into(), list.into()];
        words.extend(arguments);
        let mut installation = self.installation.clone();
        installation.readable.extend(archives.values().cloned());
        installation.run(scratch, words)
    }
}
