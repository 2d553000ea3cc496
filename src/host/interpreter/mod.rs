//! Evaluates an author's Starlark. Start at [`run`].
//!
//! The language has no way to reach a file, the network or the clock, and none is added here.
//! Time and memory are the business of [`super::sandbox`].

mod activity;
mod advice;
mod calls;
mod helpers;
mod hooks;
mod patch;
mod program;
mod source;
mod tabulate;
mod values;

pub use activity::Activity;
use program::Program;

use crate::puzzles::script::{Job, Mistake, Place, Reply, Task, encode};

const MAX_THREADS: usize = 4;
/// Enough for [`program::MAX_CALL_DEPTH`] calls.
const STACK_BYTES: usize = 64 << 20;

type Run<T> = Result<T, Box<Mistake>>;

pub fn run(job: &Job, activity: &Activity) -> Reply {
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| {
        Mistake::limit(format!("cannot start a thread for the rules: {error}"), "close other programs")
    })?;
    pool.install(|| {
        let program = Program::load(job, activity)?;
        match &job.task {
            Task::Tabulate => tabulate::tabulate(&program).map(|game| encode(&game)),
            Task::Call(lines) => calls::play(&program, lines).map(|said| encode(&said)),
        }
    })
}

impl Mistake {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Box<Self> {
        Box::new(Self { message: message.into(), help: Some(help.into()), ..Self::default() })
    }

    pub fn limit(message: impl Into<String>, help: impl Into<String>) -> Box<Self> {
        Box::new(Self { is_limit: true, ..*Self::new(message, help) })
    }
}

/// A mistake in what the rules define as `name`.
fn about(name: &str, mut mistake: Box<Mistake>) -> Box<Mistake> {
    mistake.place = Place::Definition(name.to_owned());
    mistake
}
