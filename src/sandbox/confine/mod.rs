//! Limits on what a compiler or a submission can do to the machine.
//! `docs/confinement.md` says what is promised and what is not.

#[cfg(target_os = "linux")]
mod linux;
mod scratch;

pub(crate) use scratch::Scratch;
pub(crate) use scratch::Sweeper;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::{
    env, io,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::Command,
};

const MIB: u64 = 1 << 20;

/// What a compiler or an interpreter needs from the environment to find its own parts.
pub(crate) const SEARCH_PATHS: [&str; 4] =
    ["CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"];

pub(crate) struct Confinement {
    /// The one folder in which it may write.
    writable: PathBuf,
    /// What it may read besides that and the system's programs and libraries.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Landlock enforces it"))]
    readable: Vec<PathBuf>,
    limits: Vec<(Resource, u64)>,
    /// A compiler starts programs and makes folders. A submission does neither.
    is_compiler: bool,
}

impl Confinement {
    pub fn compiler(scratch: &Scratch, readable: Vec<PathBuf>) -> Confinement {
        let limits =
            vec![(Resource::As, 4096 * MIB), (Resource::Fsize, 512 * MIB), (Resource::Cpu, 120)];
        Confinement { writable: scratch.path().into(), readable, limits, is_compiler: true }
    }

    /// A sanitizer reserves terabytes of addresses, and reads `/proc` as it starts.
    pub fn native(scratch: &Scratch, mut readable: Vec<PathBuf>, sanitized: bool) -> Confinement {
        readable.extend(sanitized.then(|| "/proc".into()));
        Confinement::submission(
            scratch,
            readable,
            (!sanitized).then_some((Resource::As, 1024 * MIB)),
        )
    }

    /// Virtual machines reserve far more addresses than they use, so only their data is limited.
    pub fn interpreted(scratch: &Scratch, readable: Vec<PathBuf>) -> Confinement {
        Confinement::submission(scratch, readable, Some((Resource::Data, 1024 * MIB)))
    }

    fn submission(
        scratch: &Scratch,
        mut readable: Vec<PathBuf>,
        memory: Option<(Resource, u64)>,
    ) -> Confinement {
        readable.push(scratch.path().into());
        // The limit for each question is enforced from outside; this one is for the process's life.
        let limits =
            [(Resource::Fsize, 16 * MIB), (Resource::Nofile, 256), (Resource::Cpu, 4 * 3600)];
        let limits = limits.into_iter().chain(memory).collect();
        Confinement { writable: scratch.work(), readable, limits, is_compiler: false }
    }

    pub fn sweeper(&self) -> Option<Sweeper> {
        (!self.is_compiler).then(|| Sweeper::new(self.writable.clone()))
    }
}

/// The system's programs, libraries and headers, and the few files that they need.
pub(crate) fn system_paths() -> Vec<PathBuf> {
    let files = [
        "/dev/zero",
        "/dev/random",
        "/dev/urandom",
        "/etc/ld.so.cache",
        "/etc/localtime",
        "/etc/ssl/openssl.cnf",
        "/etc/clang",
        "/nix/store",
        "/gnu/store",
    ];
    let prefixes =
        ["/", "/usr", "/usr/local"].into_iter().flat_map(|prefix| parts_of(Path::new(prefix)));
    let variables = SEARCH_PATHS.iter().filter_map(env::var_os);
    let searched = variables.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>());
    prefixes
        .chain(files.map(PathBuf::from))
        .chain(searched.filter(|path| path.is_absolute()))
        .collect()
}

/// A program, and the parts of the installation that it belongs to. Never the whole prefix: that
/// could be a home folder.
pub(crate) fn installation(program: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for program in [program.into()].into_iter().chain(program.canonicalize()) {
        let bin = program.parent().filter(|folder| folder.ends_with("bin"));
        paths.extend(bin.and_then(Path::parent).into_iter().flat_map(parts_of));
        paths.push(program);
    }
    paths
}

pub(crate) fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    let conda = format!("{}-conda-linux-gnu", env::consts::ARCH);
    ["bin", "lib", "lib32", "lib64", "libexec", "include", "share", "pyvenv.cfg", &conda]
        .map(|part| prefix.join(part))
        .into()
}

/// The protections in force for a child that is confined, or for one that is not.
pub(crate) fn protections(confined: bool) -> Vec<String> {
    let mut names = vec!["process group", "time limits"];
    if confined {
        names.extend(["scratch folder", "clean environment", "resource limits"]);
        names.extend(
            kernel_guards().into_iter().filter_map(|(name, present)| present.then_some(name)),
        );
    }
    names.into_iter().map(String::from).collect()
}

/// The protections that depend on the kernel, and whether this one has each.
pub(crate) fn kernel_guards() -> [(&'static str, bool); 2] {
    #[cfg(target_os = "linux")]
    let (landlock, seccomp) = (linux::has_landlock(), linux::has_seccomp());
    #[cfg(not(target_os = "linux"))]
    let (landlock, seccomp) = (false, false);
    [("Landlock", landlock), ("seccomp", seccomp)]
}

/// Makes `command` start its child under `confinement`. Any child dies with tilecheck and leaves
/// no core file.
pub(crate) fn apply(command: &mut Command, confinement: Option<&Confinement>) -> io::Result<()> {
    let mut limits = vec![(Resource::Core, 0)];
    if let Some(confinement) = confinement {
        limits.extend(&confinement.limits);
        if cfg!(target_os = "macos") {
            // It refuses any limit on memory that is low enough to matter, and no child would start.
            limits.retain(|(resource, _)| !matches!(resource, Resource::As | Resource::Data));
        }
        let kept = ["PATH", "SDKROOT"].iter().chain(&SEARCH_PATHS);
        command.env_clear().envs(kept.filter_map(|name| Some((name, env::var_os(name)?))));
        command.env("HOME", &confinement.writable).env("TMPDIR", &confinement.writable);
    }
    #[cfg(target_os = "linux")]
    let guards = linux::Guards::prepare(confinement)?;
    let enter = move || {
        for &(resource, limit) in &limits {
            let limit = Some(limit.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
            setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
        }
        // A write past the size limit should fail, not kill.
        // SAFETY: no handler is installed, and `signal` may be called after a fork.
        #[allow(unsafe_code, reason = "there is no safe way to ignore a signal")]
        unsafe {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN)
        };
        #[cfg(target_os = "linux")]
        guards.enter()?;
        Ok(())
    };
    // SAFETY: between fork and exec, `enter` only makes system calls. It allocates nothing and
    // takes no lock; all that it needs was built above.
    #[allow(unsafe_code, reason = "limits can only be set between fork and exec")]
    unsafe {
        command.pre_exec(enter)
    };
    Ok(())
}
