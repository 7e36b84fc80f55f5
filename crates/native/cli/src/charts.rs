//! Laying charts out in a child process.
//!
//! A few lines can make merman run for hours or fill the memory, and only a process can be ended
//! in the middle of that. The child keeps its own limits, so they hold even if its parent dies.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

use anyhow::{Result, bail};
use inkgate_diagram::{ChartRequest, DiagramError, RenderedChart, limits};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// The hidden subcommand that the child runs.
pub(crate) const SUBCOMMAND: &str = "lay-out-chart";

const MEMORY_MIB: u64 = 1024;
const STACK_BYTES: usize = 8 << 20;
const LOOK_EVERY: Duration = Duration::from_millis(20);

type Answer = Result<RenderedChart, DiagramError>;

/// The binary's [`ChartRenderer`](inkgate_diagram::ChartRenderer).
pub(crate) fn render(request: &ChartRequest) -> Answer {
    let output = run_child(request).map_err(|why| {
        DiagramError::invalid(format_args!("the process that lays charts out did not run: {why}"))
    })?;
    serde_json::from_slice(&output.stdout).map_err(|_| {
        let status = output.status;
        DiagramError::invalid(format_args!(
            "the chart stopped the process that lays it out ({status})"
        ))
    })?
}

fn run_child(request: &ChartRequest) -> io::Result<Output> {
    let request = serde_json::to_vec(request)?;
    let mut command = Command::new(this_program()?);
    command.arg(SUBCOMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn()?;
    let sent = child.stdin.take().map_or(Ok(()), |mut input| input.write_all(&request));
    let output = child.wait_with_output();
    sent.and(output)
}

/// On Linux, the path of a program that an upgrade has replaced leads nowhere.
fn this_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { env::current_exe() }
}

/// The child: reads a request from standard input, and writes the answer to standard output.
pub(crate) fn serve() -> Result<()> {
    let request: ChartRequest = serde_json::from_reader(io::stdin().lock())?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64;
    let answer = within_limits(limits::CHART_TIME, MEMORY_MIB, move || {
        inkgate_charts::render(&request, now)
    })?;
    Ok(io::stdout().write_all(&serde_json::to_vec(&answer)?)?)
}

/// Work that passes a limit goes on until the process ends.
fn within_limits(
    time: Duration,
    memory_mib: u64,
    work: impl FnOnce() -> Answer + Send + 'static,
) -> Result<Answer> {
    let (sender, receiver) = mpsc::channel();
    let start = Instant::now();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work()))?;
    loop {
        match receiver.recv_timeout(LOOK_EVERY) {
            Ok(answer) => return Ok(answer),
            Err(RecvTimeoutError::Disconnected) => bail!("the layout panicked"),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if start.elapsed() > time {
            return Ok(Err(DiagramError::slow_chart()));
        }
        if resident_bytes() > memory_mib << 20 {
            return Ok(Err(DiagramError::costly_chart(format_args!("{memory_mib} MiB of memory"))));
        }
    }
}

/// Measured, because macOS and Windows have no `setrlimit` that caps it.
fn resident_bytes() -> u64 {
    let (mut system, pid) = (System::new(), Pid::from_u32(std::process::id()));
    let memory = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    system.process(pid).map_or(0, sysinfo::Process::memory)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slow() -> Answer {
        thread::sleep(Duration::from_secs(60));
        Err(DiagramError::invalid("it was waited for"))
    }

    #[test]
    fn work_is_given_up_at_either_limit() {
        let refusal = |time, mib| within_limits(time, mib, slow).unwrap().unwrap_err();
        assert_eq!(refusal(Duration::ZERO, 1 << 20), DiagramError::slow_chart());
        assert!(refusal(Duration::MAX, 1).cause.contains("1 MiB of memory"));
    }

    #[test]
    fn a_panic_is_not_waited_for() {
        assert!(within_limits(Duration::MAX, 1 << 20, || panic!("a fault")).is_err());
    }
}
