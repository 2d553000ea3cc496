//! Runs a program, and sets what it cost beside a target.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// A command is repeated until it has run this often or this long.
const MOST_RUNS: usize = 11;
const LONG_ENOUGH: Duration = Duration::from_secs(4);

#[derive(Clone, Copy)]
pub struct Cost {
    /// The median wall time.
    pub seconds: f64,
    /// The most resident memory of any run, where the system tells it.
    pub megabytes: f64,
}

/// Our program, with arguments that are separated by spaces.
pub fn puzzlepress(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlepress"));
    command.args(arguments.split_whitespace());
    command
}

/// Another program, if it is on PATH. `version` is the argument that makes it say its version.
pub fn peer(name: &str, version: &str) -> Option<Command> {
    let Ok(said) = Command::new(name).arg(version).output() else {
        println!("  {name} is not on PATH, so the comparison is skipped");
        return None;
    };
    let said = String::from_utf8_lossy(&[said.stdout, said.stderr].concat()).into_owned();
    println!("  {}", said.lines().next().unwrap_or(name));
    Some(Command::new(name))
}

#[derive(Default)]
pub struct Report {
    pub met: usize,
    pub missed: usize,
}

impl Report {
    /// Runs a command that must succeed, and prints its cost.
    pub fn measure(&self, label: &str, command: &mut Command) -> Cost {
        self.measure_after(label, || {}, command)
    }

    /// As [`Report::measure`], with `prepare` called before each run and left out of the time.
    pub fn measure_after(&self, label: &str, mut prepare: impl FnMut(), command: &mut Command) -> Cost {
        let (mut times, mut megabytes) = (Vec::new(), 0.0_f64);
        while times.len() < MOST_RUNS && times.iter().sum::<Duration>() < LONG_ENOUGH {
            prepare();
            let started = Instant::now();
            let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
            let peak = finish(child.unwrap_or_else(|error| panic!("{command:?}: {error}")));
            times.push(started.elapsed());
            megabytes = megabytes.max(peak.unwrap_or_else(|| panic!("{command:?} failed")));
        }
        times.sort();
        let seconds = times[times.len() / 2].as_secs_f64();
        println!("  {label:<44}{:>10.1} ms{megabytes:>8.0} MB   median of {}", seconds * 1e3, times.len());
        Cost { seconds, megabytes }
    }

    pub fn at_most(&mut self, label: &str, value: f64, target: f64) {
        self.judge(label, value, &format!("at most {target}"), value <= target);
    }

    pub fn at_least(&mut self, label: &str, value: f64, target: f64) {
        self.judge(label, value, &format!("at least {target}"), value >= target);
    }

    fn judge(&mut self, label: &str, value: f64, target: &str, is_met: bool) {
        println!("  {label:<44}{value:>10.3}   {target}: {}", if is_met { "met" } else { "MISSED" });
        *if is_met { &mut self.met } else { &mut self.missed } += 1;
    }
}

/// Waits for the child, and gives its peak memory in megabytes if it succeeded.
#[cfg(unix)]
fn finish(child: Child) -> Option<f64> {
    let (mut status, mut usage) = (0, std::mem::MaybeUninit::<libc::rusage>::zeroed());
    // SAFETY: both pointers are to live values, and all zeros is a valid `rusage`.
    let (waited, usage) =
        unsafe { (libc::wait4(child.id() as i32, &mut status, 0, usage.as_mut_ptr()), usage.assume_init()) };
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    (waited > 0 && status == 0).then_some(usage.ru_maxrss as f64 * unit / 1e6)
}

#[cfg(not(unix))]
fn finish(mut child: Child) -> Option<f64> {
    child.wait().ok()?.success().then_some(0.0)
}
