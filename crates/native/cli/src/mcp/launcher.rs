//! The program that started this process, which the person sees beside the client's own name.

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// The path of the parent process's program, or its name where the system keeps the path back.
pub(super) fn program() -> Option<String> {
    let mut system = System::new();
    let parent = look_up(&mut system, sysinfo::get_current_pid().ok()?)?.parent()?;
    let parent = look_up(&mut system, parent)?;
    Some(parent.exe().map_or(parent.name(), |path| path.as_os_str()).to_string_lossy().into_owned())
}

fn look_up(system: &mut System, process: Pid) -> Option<&Process> {
    let facts = ProcessRefreshKind::nothing().without_tasks().with_exe(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, facts);
    system.process(process)
}
