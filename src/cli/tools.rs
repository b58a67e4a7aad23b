//! The compilers, interpreters and confinement that the options ask for.

use super::args::Running;
use crate::{
    Error,
    sandbox::confine,
    submission::{Sandbox, Tools, adapters},
};

/// `usual` is what the command confines when no option says otherwise.
pub(super) fn tools(running: &Running, usual: Sandbox) -> Result<Tools, Error> {
    if running.require_sandbox {
        require_kernel_guards()?;
    }
    let sandbox = if running.no_sandbox {
        Sandbox::None
    } else if running.sandbox || running.require_sandbox {
        Sandbox::All
    } else {
        usual
    };
    let mut tools = Tools::new(sandbox, running.cxxflags.clone().unwrap_or_default());
    tools.adapter = running.adapter.as_deref().map(adapters::open).transpose()?;
    Ok(tools)
}

fn require_kernel_guards() -> Result<(), Error> {
    let mut lacking = Vec::new();
    for (name, present) in confine::kernel_guards() {
        if !present {
            lacking.push(name);
        }
    }
    if lacking.is_empty() {
        return Ok(());
    }
    Err(Error::Machine(format!(
        "--require-sandbox: this system lacks {}; --sandbox runs with the protections that it has",
        lacking.join(" and ")
    )))
}
