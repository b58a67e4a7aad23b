//! Builds a submission in C or C++ into a program, and says how to start it.

use super::{
    compiler::{Compiler, Driver},
    link::Linker,
    sources::{ANGLED_FOLDER, Sources},
    unit::{Compiled, Unit},
};
use crate::{
    Error,
    sandbox::{Launch, Memory},
    spec::Profile,
    submission::language::{
        compiled,
        interface::{BuildRequest, Runner, StartError},
    },
};
use std::path::Path;

/// Each of malloc's arenas reserves 64 MiB of addresses, so threads share one. Fresh memory is
/// filled with ones, so that reading it before it is set gives the same answer on every run; blocks
/// from malloc's cache would not be filled.
const MALLOC: &str =
    "glibc.malloc.arena_max=1:glibc.malloc.perturb=254:glibc.malloc.tcache_count=0";
const SANITIZER: &str = "detect_leaks=0:abort_on_error=1:hard_rss_limit_mb=1024";
const CONSOLE_HEADERS: [&str; 3] = ["conio.h", "windows.h", "Windows.h"];

/// Gives the submission's files that are in it.
pub(super) fn program(
    compiler: &Compiler,
    request: &BuildRequest<'_>,
) -> Result<Vec<Compiled>, StartError> {
    if request.profile == Profile::Classic {
        // The submission's own headers of these names are staged over them.
        for name in CONSOLE_HEADERS {
            request
                .scratch
                .write(Path::new(ANGLED_FOLDER).join(name), include_str!("console.h"))?;
        }
    }
    let mut sources = Sources::of(request);
    let main =
        Unit { compiler, request, name: sources.stage(request.main)?, object: "../main.o".into() };
    Linker { compiler, request, units: vec![main.compile_with_glue()?] }.link(&mut sources)
}

/// For the program that has been built.
pub(super) fn runner(compiler: &Compiler, request: &BuildRequest<'_>) -> Result<Runner, Error> {
    let mut launch = Launch::new([compiled::linked_program(request.scratch)?]);
    launch.fixed_addresses = true;
    launch.environment = vec![
        ("GLIBC_TUNABLES", MALLOC.into()),
        // Finding a library function on its first call leaves stray registers on the stack.
        ("LD_BIND_NOW", "1".into()),
        ("ASAN_OPTIONS", SANITIZER.into()),
    ];
    let mut installation = compiler.installation.clone();
    if compiler.is_sanitized() || compiler.driver == Driver::LibFuzzer {
        // A sanitizer's runtime reads this as it starts.
        installation.readable.push("/proc".into());
    }
    let memory = if compiler.is_sanitized() { Memory::Unlimited } else { Memory::AddressSpace };
    Ok(installation.runner(launch, request, memory))
}
