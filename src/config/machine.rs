//! How much memory this process may use.

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{Resource, getrlimit};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// An rlimit also counts stacks and heaps that are reserved and empty, which take much of a small one.
const SMALL_RLIMIT_BYTES: u64 = 768 << 20;
const UNKNOWN: &str = "cannot read the size of the memory; set memory_bytes in [limits]";

/// The least of the machine's memory, the limit of the process's cgroup, and its rlimits.
pub fn usable_memory() -> Result<usize> {
    let mut system = System::new().context(UNKNOWN)?;
    system.refresh_memory();
    let pid = Pid::from_u32(std::process::id());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());

    let mut least = system.total_memory();
    if let Some(cgroup) = system.process(pid).and_then(|process| process.cgroup_limits()) {
        least = least.min(cgroup.total_memory);
    }
    for resource in [Resource::RLIMIT_DATA, Resource::RLIMIT_AS] {
        let (soft, _) = getrlimit(resource)?;
        least = least.min(if soft < SMALL_RLIMIT_BYTES { soft / 2 } else { soft });
    }
    ensure!(least > 0, UNKNOWN);
    Ok(least.try_into().unwrap_or(usize::MAX))
}
