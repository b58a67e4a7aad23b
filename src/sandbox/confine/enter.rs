//! Puts a child under its confinement, between fork and exec.

use super::{Confinement, paths::LIBRARY_VARIABLE};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::{collections::BTreeMap, env, ffi::OsString, io};

/// All that a confined child inherits of the environment.
const INHERITED: [&str; 2] = ["PATH", LIBRARY_VARIABLE];

/// The protections in force for a child that is confined, or for one that is not.
pub(crate) fn protections(confined: bool) -> Vec<String> {
    let mut names = vec!["process group", "time limits"];
    if confined {
        names.extend(["scratch folder", "clean environment", "resource limits"]);
        for (name, present) in kernel_guards() {
            if present {
                names.push(name);
            }
        }
    }
    names.into_iter().map(String::from).collect()
}

/// The protections that depend on the kernel, and whether this one has each.
pub(crate) fn kernel_guards() -> [(&'static str, bool); 2] {
    let (landlock, seccomp) = ("Landlock", "seccomp");
    #[cfg(target_os = "linux")]
    return [(landlock, super::landlock::works()), (seccomp, super::seccomp::works())];
    #[cfg(not(target_os = "linux"))]
    return [(landlock, false), (seccomp, false)];
}

/// What is put on a child between fork and exec. Any child dies with tilecheck and leaves no core
/// file. Working it out costs as much as the start itself, so restarts share one.
pub(in crate::sandbox) struct Restraints {
    limits: Vec<(Resource, u64)>,
    #[cfg(target_os = "linux")]
    guards: linux::Guards,
}

impl Restraints {
    pub fn prepare(
        confinement: Option<&Confinement>,
        #[cfg_attr(not(target_os = "linux"), allow(unused_variables))] fixed_addresses: bool,
    ) -> io::Result<Restraints> {
        let mut limits = vec![(Resource::Core, 0)];
        if let Some(confinement) = confinement {
            limits.extend(confinement.limits());
        }
        if cfg!(target_os = "macos") {
            // It refuses any limit on memory that is low enough to matter, and no child would start.
            limits.retain(|(kind, _)| !matches!(kind, Resource::As | Resource::Data));
        }
        Ok(Restraints {
            limits,
            #[cfg(target_os = "linux")]
            guards: linux::Guards::prepare(confinement, fixed_addresses)?,
        })
    }

    /// For the child to call before exec. It only makes system calls: it allocates nothing and takes
    /// no lock.
    pub fn enter(&self) -> io::Result<()> {
        for &(resource, limit) in &self.limits {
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
        self.guards.enter()?;
        Ok(())
    }
}

pub(in crate::sandbox) fn clean_environment(
    confinement: &Confinement,
) -> BTreeMap<OsString, OsString> {
    let mut variables = BTreeMap::new();
    for name in INHERITED {
        if let Some(value) = env::var_os(name) {
            variables.insert(name.into(), value);
        }
    }
    for name in ["HOME", "TMPDIR"] {
        variables.insert(name.into(), confinement.writable().into());
    }
    variables
}

#[cfg(target_os = "linux")]
mod linux {
    use crate::sandbox::confine::{Confinement, landlock, seccomp};
    use rustix::{
        process::{Signal, set_parent_process_death_signal},
        thread::{
            CapabilitiesSecureBits, CapabilitySet, CapabilitySets, set_capabilities,
            set_capabilities_secure_bits, set_no_new_privs,
        },
    };
    use std::{io, os::fd::OwnedFd};

    /// Built before the fork, and entered after it.
    #[derive(Default)]
    pub struct Guards {
        fixed_addresses: bool,
        confined: bool,
        ruleset: Option<OwnedFd>,
        filters: Vec<seccompiler::BpfProgram>,
    }

    impl Guards {
        pub fn prepare(
            confinement: Option<&Confinement>,
            fixed_addresses: bool,
        ) -> io::Result<Guards> {
            let mut guards = Guards { fixed_addresses, ..Guards::default() };
            let Some(confinement) = confinement else { return Ok(guards) };
            guards.confined = true;
            if landlock::works() {
                guards.ruleset = landlock::ruleset(confinement).map_err(io::Error::other)?;
            }
            if seccomp::works() {
                guards.filters = seccomp::filters(confinement).map_err(io::Error::other)?;
            }
            Ok(guards)
        }

        pub fn enter(&self) -> io::Result<()> {
            if self.fixed_addresses {
                // Some containers refuse this, and the child can do without.
                // SAFETY: the call takes a number and no pointer.
                #[allow(unsafe_code, reason = "rustix has no call for it")]
                unsafe {
                    libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong)
                };
            }
            if self.confined {
                // For root, exec would try to give the capabilities back, and in doing so turn
                // random addresses on again. Other users may not set this, and need not.
                let _ = set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
                // Root would otherwise keep the power to lift its own limits.
                let none = CapabilitySet::empty();
                let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
                set_capabilities(None, sets)?;
                set_no_new_privs(true)?;
            }
            set_parent_process_death_signal(Some(Signal::KILL))?;
            if let Some(ruleset) = &self.ruleset {
                landlock::enter(ruleset)?;
            }
            for filter in &self.filters {
                seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
            }
            Ok(())
        }
    }
}
