//! Builds a C++ submission into a program that speaks the protocol.

use super::{compiler::Compiler, link::Linker, sources::Sources, unit::Unit};
use crate::{
    Error,
    sandbox::{Confinement, Launch, Memory, Scratch},
    spec::Profile,
    submission::language::interface::{BuildRequest, Built, Runner, StartError, Toolchain},
};
use std::{path::PathBuf, time::Duration};

/// For the constructors of its global objects.
const START_UP: Duration = Duration::from_secs(10);
/// Each of malloc's arenas reserves 64 MiB of addresses, so threads share one. Fresh memory is
/// filled with ones, so that reading it before it is set gives the same answer on every run; blocks
/// from malloc's cache would not be filled.
const MALLOC: &str =
    "glibc.malloc.arena_max=1:glibc.malloc.perturb=254:glibc.malloc.tcache_count=0";
const SANITIZER: &str = "detect_leaks=0:abort_on_error=1:hard_rss_limit_mb=1024";

impl Toolchain for Compiler {
    fn version(&self) -> String {
        self.version.lines().next().unwrap_or("a compiler that gives no version").into()
    }

    fn identity(&self) -> String {
        format!("{}{}", self.version, self.options_identity())
    }

    fn readable(&self) -> &[PathBuf] {
        &self.readable
    }

    fn build(&self, request: &BuildRequest<'_>) -> Result<Built, StartError> {
        if request.profile != Profile::Exam {
            let cause = "a C++ file is graded in the exam profile; for the classic game, start \
                from `tilecheck init protocol`";
            return Err(Error::Settings(cause.into()).into());
        }
        let scratch = request.scratch;
        let mut sources = Sources::new(request.root, scratch)?;
        let main = Unit {
            compiler: self,
            scratch,
            name: sources.stage(request.main)?,
            object: "../main.o".into(),
        };
        let mut warnings = Vec::from_iter(main.compile_with_glue(request.sizes)?);
        let mut linker = Linker::new(self, scratch, main.object);
        let program = linker.link(&mut sources, request.main)?;
        warnings.extend(linker.warnings);
        let runner = Runner {
            can_mute: true,
            restarts_after_exception: true,
            ..Runner::new(self.launch(program, scratch), START_UP)
        };
        Ok(Built { runner, warnings })
    }
}

impl Compiler {
    fn launch(&self, program: PathBuf, scratch: &Scratch) -> Launch {
        let mut launch = Launch::on_fds_3_and_4([program]);
        launch.folder = Some(scratch.work().path().into());
        launch.fixed_addresses = true;
        launch.environment = vec![
            ("GLIBC_TUNABLES", MALLOC.into()),
            // Finding a library function on its first call leaves stray registers on the stack.
            ("LD_BIND_NOW", "1".into()),
            ("ASAN_OPTIONS", SANITIZER.into()),
        ];
        if self.confined {
            let mut readable = self.readable.clone();
            let mut memory = Memory::AddressSpace;
            if self.is_sanitized() {
                // A sanitizer reads this as it starts.
                readable.push("/proc".into());
                memory = Memory::Unlimited;
            }
            launch.confinement =
                Some(Confinement::submission(scratch, scratch.work(), readable, memory));
        }
        launch
    }
}
