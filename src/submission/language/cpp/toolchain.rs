//! A C or C++ compiler as a toolchain.

use super::{build, compiler::Compiler, crash::CrashReader, guided, warnings};
use crate::{
    Board, Error,
    candidate::{Failure, Search},
    sandbox::Scratch,
    submission::language::interface::{
        BuildRequest, Built, PostMortem, Runner, StartError, Toolchain,
    },
};
use std::{any::Any, path::PathBuf, time::Duration};

/// For the constructors of its global objects.
const START_UP: Duration = Duration::from_secs(10);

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
        let compiler = self.for_request(request);
        let executable = build::executable(&compiler, request)?;
        let launch = build::launch(&compiler, &executable.path, request.scratch);
        let remains = Remains {
            crashes: CrashReader::new(executable.path, request.scratch),
            compiler,
            units: executable.units,
            sizes: request.sizes.into(),
        };
        let runner = Runner {
            can_mute: true,
            restarts_after_exception: true,
            has_adapter: request.adapter.is_some(),
            post_mortem: Some(Box::new(remains)),
            ..Runner::new(launch, START_UP)
        };
        Ok(Built { runner, warnings: executable.warnings })
    }
}

impl Compiler {
    /// `None` for another language's toolchain.
    pub fn of(toolchain: &dyn Toolchain) -> Option<&Compiler> {
        (toolchain as &dyn Any).downcast_ref()
    }

    /// Boards that reach different parts of a submission's code.
    pub fn explore(
        &self,
        request: &BuildRequest<'_>,
        search: &Search,
    ) -> Result<Vec<Board>, Error> {
        guided::explore(&self.for_request(request), request, search)
    }

    fn for_request(&self, request: &BuildRequest<'_>) -> Compiler {
        let mut compiler = self.clone();
        compiler.bounds_checks = request.bounds_checks;
        compiler
    }
}

/// What is kept of a build, in case the program fails.
struct Remains {
    crashes: CrashReader,
    compiler: Compiler,
    units: Vec<String>,
    sizes: Vec<usize>,
}

impl PostMortem for Remains {
    fn explain(&self, failure: &mut Failure) {
        self.crashes.explain(failure);
    }

    fn compiler_warnings(&self, scratch: &Scratch) -> Vec<String> {
        warnings::gather(&self.compiler, &self.units, &self.sizes, scratch)
    }
}
