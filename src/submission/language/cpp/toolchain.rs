//! A C or C++ compiler as a toolchain.

use super::{build, compiler::Compiler, crash, lines::LineTable, unit::Compiled, warnings};
use crate::{
    candidate::Failure,
    sandbox::Scratch,
    submission::language::interface::{
        BuildRequest, Installation, PostMortem, Runner, StartError, Toolchain,
    },
};
use std::any::Any;

impl Toolchain for Compiler {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn options(&self) -> String {
        self.options_identity()
    }

    fn build(&self, request: &BuildRequest<'_>) -> Result<Runner, StartError> {
        let compiler = self.for_request(request);
        let units = build::program(&compiler, request)?;
        let mut runner = build::runner(&compiler, request)?;
        runner.restarts_after_exception = true;
        runner.warnings = units.iter().flat_map(|unit| unit.warnings.clone()).collect();
        let lines = LineTable::new(request.scratch.path());
        let sizes = request.sizes.into();
        runner.post_mortem = Some(Box::new(Remains { lines, compiler, units, sizes }));
        Ok(runner)
    }
}

impl Compiler {
    /// `None` for another language's toolchain.
    pub fn of(toolchain: &dyn Toolchain) -> Option<&Compiler> {
        (toolchain as &dyn Any).downcast_ref()
    }

    pub(super) fn for_request(&self, request: &BuildRequest<'_>) -> Compiler {
        let mut compiler = self.clone();
        compiler.bounds_checks = request.bounds_checks || request.is_trial();
        compiler.is_trial = request.is_trial();
        compiler
    }
}

/// What is kept of a build, in case the program fails.
struct Remains {
    lines: LineTable,
    compiler: Compiler,
    units: Vec<Compiled>,
    sizes: Vec<usize>,
}

impl PostMortem for Remains {
    fn explain(&self, failure: &mut Failure) {
        crash::explain(failure, &self.lines);
    }

    fn compiler_warnings(&self, scratch: &Scratch) -> Vec<String> {
        warnings::gather(&self.compiler, &self.units, &self.sizes, scratch)
    }
}
