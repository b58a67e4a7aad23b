//! The compilers, interpreters and confinement that the options ask for.

use super::args::Running;
use crate::{
    Error,
    sandbox::confine,
    submission::{Sandbox, Tools},
};

pub(super) fn tools(running: &Running, usual: Sandbox) -> Result<Tools, Error> {
    let lacking: Vec<_> = confine::kernel_guards()
        .into_iter()
        .filter_map(|(name, present)| (!present).then_some(name))
        .collect();
    if running.require_sandbox && !lacking.is_empty() {
        return Err(Error::Machine(format!(
            "--require-sandbox: this system lacks {}",
            lacking.join(" and ")
        )));
    }
    let sandbox = match running {
        Running { no_sandbox: true, .. } => Sandbox::None,
        Running { sandbox: true, .. } | Running { require_sandbox: true, .. } => Sandbox::All,
        _ => usual,
    };
    Ok(Tools::new(sandbox, running.cxxflags.clone().unwrap_or_default()))
}
