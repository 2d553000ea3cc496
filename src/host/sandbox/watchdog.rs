//! Watches the rules from another thread, to say where they were when they passed a limit.
//!
//! Starlark's own limits are looked at only between its steps, and one step can run for minutes.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::{Allowance, system};
use crate::host::interpreter::{self, Activity};
use crate::puzzles::script::{Job, Mistake, Reply};

const LOOK_EVERY: Duration = Duration::from_millis(10);
/// Long enough for every call that is not at fault to have ended.
const SETTLE: Duration = Duration::from_millis(40);

/// Runs the job until it ends or passes a limit. Its threads may still be running on return.
pub fn guard(job: Job, allowance: Allowance) -> Reply {
    system::confine(allowance.megabytes, allowance.all);
    let activity = Arc::new(Activity::default());
    let (sender, receiver) = mpsc::channel();
    let shared = Arc::clone(&activity);
    thread::spawn(move || sender.send(interpreter::run(&job, &shared)));
    let mut watch = Watch { activity: &activity, since: Vec::new() };
    loop {
        let has_crashed = match receiver.recv_timeout(LOOK_EVERY) {
            Ok(reply) => return reply,
            Err(failure) => failure == RecvTimeoutError::Disconnected || system::has_aborted(),
        };
        let usage = system::usage();
        let longest = watch.look(usage.time);
        let mistake = if has_crashed || usage.megabytes > allowance.megabytes {
            too_big(allowance)
        } else if longest > allowance.each {
            endless(allowance)
        } else if is_too_slow(usage.time, activity.share_done(), allowance) {
            too_slow(allowance)
        } else {
            continue;
        };
        thread::sleep(SETTLE);
        watch.look(system::usage().time);
        return Err(activity.blame(watch.oldest(), mistake));
    }
}

/// Whether the time is up, or clearly will be long before the work is done.
fn is_too_slow(used: Duration, share_done: Option<f64>, allowance: Allowance) -> bool {
    let is_hopeless = |share: f64| used.as_secs_f64() > 3.0 * share * allowance.all.as_secs_f64();
    used > allowance.all || (used > allowance.each * 3 / 2 && share_done.is_some_and(is_hopeless))
}

struct Watch<'a> {
    activity: &'a Activity,
    /// For each thread that is in a call: which call, and the processor time when it was first seen.
    since: Vec<Option<(u64, Duration)>>,
}

impl Watch<'_> {
    /// Gives the time that the oldest call has taken.
    fn look(&mut self, now: Duration) -> Duration {
        let seen = |(thread, call): (usize, Option<u64>)| {
            let before = self.since.get(thread).copied().flatten();
            call.map(|call| before.filter(|&(known, _)| known == call).unwrap_or((call, now)))
        };
        self.since = self.activity.calls().enumerate().map(seen).collect();
        self.since.iter().flatten().map(|&(_, start)| now.saturating_sub(start)).max().unwrap_or_default()
    }

    fn oldest(&self) -> usize {
        let start = |thread: &usize| self.since[*thread].map_or(Duration::MAX, |(_, start)| start);
        (0..self.since.len()).min_by_key(start).unwrap_or(0)
    }
}

fn too_big(allowance: Allowance) -> Box<Mistake> {
    Mistake::limit(
        format!("the rules need more than {} MB of memory", allowance.megabytes),
        "look for a list or text that is far too long or too deeply nested; `--max-memory` raises the limit",
    )
}

fn endless(allowance: Allowance) -> Box<Mistake> {
    Mistake::limit(
        format!("this has not finished after {} seconds", allowance.each.as_secs()),
        "look for a loop or a range that is far too long; `--max-work` raises the limit",
    )
}

fn too_slow(allowance: Allowance) -> Box<Mistake> {
    Mistake::limit(
        format!("running the rules for every case takes more than {} seconds", allowance.all.as_secs()),
        "use fewer cases or actions, or do less in each call; `--max-work` raises the limit",
    )
}
