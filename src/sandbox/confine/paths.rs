//! The files that programs need in order to run at all.

use std::{
    env,
    path::{Path, PathBuf},
};

/// Where the system's loader looks for libraries.
pub(super) const LIBRARY_VARIABLE: &str = "LD_LIBRARY_PATH";

/// The system's programs, libraries and headers, and the few files that they need.
pub(crate) fn system_paths() -> Vec<PathBuf> {
    let files = [
        "/dev/zero",
        "/dev/random",
        "/dev/urandom",
        "/etc/ld.so.cache",
        "/etc/localtime",
        "/etc/ssl/openssl.cnf",
        "/nix/store",
        "/gnu/store",
    ];
    let mut paths = Vec::from(files.map(PathBuf::from));
    for prefix in ["/", "/usr", "/usr/local"] {
        paths.extend(parts_of(Path::new(prefix)));
    }
    paths.extend(search_path(LIBRARY_VARIABLE));
    paths
}

/// The absolute folders that a variable like `PATH` lists.
pub(crate) fn search_path(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).unwrap_or_default();
    env::split_paths(&list).filter(|path| path.is_absolute()).collect()
}

/// A program, and the parts of the installation that it belongs to.
pub(crate) fn installation(program: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for program in [program.into()].into_iter().chain(program.canonicalize()) {
        if let Some(folder) = program.parent()
            && folder.ends_with("bin")
            && let Some(prefix) = folder.parent()
        {
            paths.extend(parts_of(prefix));
        }
        paths.push(program);
    }
    paths
}

/// What is installed under a prefix. Never the whole prefix: that could be a home folder.
pub(crate) fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    let conda = format!("{}-conda-linux-gnu", env::consts::ARCH);
    ["bin", "lib", "lib32", "lib64", "libexec", "include", "share", "ssl/openssl.cnf", &conda]
        .map(|part| prefix.join(part))
        .into()
}
