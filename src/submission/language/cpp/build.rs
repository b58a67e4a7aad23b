//! Builds a submission in C or C++ into a program, and says how to start it.

use super::{
    compiler::{Compiler, Driver},
    link::Linker,
    sources::{ANGLED_FOLDER, Sources},
    unit::Unit,
};
use crate::{
    sandbox::{Confinement, Launch, Memory, Scratch},
    spec::Profile,
    submission::language::interface::{BuildRequest, StartError},
};
use std::path::{Path, PathBuf};

/// Each of malloc's arenas reserves 64 MiB of addresses, so threads share one. Fresh memory is
/// filled with ones, so that reading it before it is set gives the same answer on every run; blocks
/// from malloc's cache would not be filled.
const MALLOC: &str =
    "glibc.malloc.arena_max=1:glibc.malloc.perturb=254:glibc.malloc.tcache_count=0";
const SANITIZER: &str = "detect_leaks=0:abort_on_error=1:hard_rss_limit_mb=1024";
const CONSOLE_HEADERS: [&str; 3] = ["conio.h", "windows.h", "Windows.h"];

pub(super) struct Executable {
    pub path: PathBuf,
    /// The text that was compiled for each of the submission's object files.
    pub units: Vec<String>,
    pub warnings: Vec<String>,
}

pub(super) fn executable(
    compiler: &Compiler,
    request: &BuildRequest<'_>,
) -> Result<Executable, StartError> {
    if request.profile == Profile::Classic {
        // The submission's own headers of these names are staged over them.
        for name in CONSOLE_HEADERS {
            request
                .scratch
                .write(Path::new(ANGLED_FOLDER).join(name), include_str!("console.h"))?;
        }
    }
    let mut sources = Sources::new(request.root, request.scratch)?;
    let main =
        Unit { compiler, request, name: sources.stage(request.main)?, object: "../main.o".into() };
    let compiled = main.compile_with_glue()?;
    let mut linker = Linker::new(compiler, request, main.object, compiled);
    let path = linker.link(&mut sources)?;
    Ok(Executable { path, units: linker.units, warnings: linker.warnings })
}

pub(super) fn launch(compiler: &Compiler, program: &Path, scratch: &Scratch) -> Launch {
    let mut launch = Launch::new([program]);
    launch.folder = Some(scratch.work().path().into());
    launch.fixed_addresses = true;
    launch.environment = vec![
        ("GLIBC_TUNABLES", MALLOC.into()),
        // Finding a library function on its first call leaves stray registers on the stack.
        ("LD_BIND_NOW", "1".into()),
        ("ASAN_OPTIONS", SANITIZER.into()),
    ];
    if compiler.confined {
        let mut readable = compiler.readable.clone();
        if compiler.is_sanitized() || compiler.driver == Driver::LibFuzzer {
            // A sanitizer's runtime reads this as it starts.
            readable.push("/proc".into());
        }
        let memory = if compiler.is_sanitized() { Memory::Unlimited } else { Memory::AddressSpace };
        launch.confinement =
            Some(Confinement::submission(scratch, scratch.work(), readable, memory));
    }
    launch
}
