//! Timing whole processes.

use std::fmt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// The time and the peak memory of one run of a program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    pub time: Duration,
    pub peak_bytes: u64,
}

/// Runs a program in `folder`, which must end with `status`. Its output is thrown away.
pub fn run(program: &Path, arguments: &str, folder: &Path, status: i32) -> Result<Run> {
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let start = Instant::now();
    let ended =
        command.spawn().with_context(|| format!("can't run {}", program.display()))?.wait4()?;
    let time = start.elapsed();
    ensure!(ended.status.code() == Some(status), "{command:?} ended with {}", ended.status);
    Ok(Run { time, peak_bytes: ended.rusage.maxrss })
}

pub fn median<T: Ord + Copy>(mut runs: Vec<T>) -> T {
    runs.sort_unstable();
    runs[runs.len() / 2]
}

/// A duration that prints in milliseconds.
pub struct Milliseconds(pub Duration);

impl fmt::Display for Milliseconds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let milliseconds = self.0.as_secs_f64() * 1000.0;
        write!(f, "{milliseconds:.*} ms", usize::from(milliseconds < 10.0))
    }
}

/// Removes a folder of the benchmark's own making, so that the next build is fresh.
pub fn clear(folder: &Path) -> Result<()> {
    if folder.exists() {
        std::fs::remove_dir_all(folder)?;
    }
    Ok(())
}
