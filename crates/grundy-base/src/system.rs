//! How much memory the system would give this process.

use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The guess for a system that does not say what is free.
const UNKNOWN_FREE: u64 = 4 << 30;
/// The address space kept for what no lease counts: stacks, machine code and small allocations.
const UNCOUNTED: u64 = 64 << 20;
/// A request may hold this much however tight the process's limits are.
const LEAST_ROOM: u64 = 1 << 20;

/// The least of what the machine and the process's control group have free.
pub(crate) fn free_memory() -> u64 {
    let in_group = ask_this_process(|process| {
        let group = process.cgroup_limits()?;
        // The group's own `free_memory` counts the page cache as used.
        Some(group.total_memory.saturating_sub(group.rss))
    });
    free_on_machine().unwrap_or(UNKNOWN_FREE).min(in_group.unwrap_or(u64::MAX))
}

fn free_on_machine() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// What `ulimit -v` and `ulimit -d` leave for leases. Past this, allocations fail.
pub(crate) fn room_within_ulimits() -> u64 {
    let [address_limit, data_limit] = ulimits();
    if address_limit.is_none() && data_limit.is_none() {
        return u64::MAX;
    }
    let used = ask_this_process(|process| Some([process.virtual_memory(), process.memory()]));
    let [mapped, resident] = used.unwrap_or_default();
    let left = |limit: Option<u64>, used: u64| limit.unwrap_or(u64::MAX).saturating_sub(used);
    let room = left(address_limit, mapped).min(left(data_limit, resident));
    room.saturating_sub(UNCOUNTED).max(LEAST_ROOM)
}

/// The limits on the address space and on data.
#[cfg(unix)]
fn ulimits() -> [Option<u64>; 2] {
    [rlimit::Resource::AS, rlimit::Resource::DATA]
        .map(|resource| resource.get_soft().ok().filter(|&limit| limit != rlimit::INFINITY))
}

#[cfg(not(unix))]
fn ulimits() -> [Option<u64>; 2] {
    [None, None]
}

fn ask_this_process<T>(question: impl FnOnce(&Process) -> Option<T>) -> Option<T> {
    let id = sysinfo::get_current_pid().ok()?;
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    let mut system = System::new().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
    question(system.process(id)?)
}

/// Whether the system would map so many bytes now. A new stack cannot fail gracefully, so ask first.
pub fn can_map(bytes: usize) -> bool {
    memmap2::MmapMut::map_anon(bytes).is_ok()
}
