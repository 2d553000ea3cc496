//! What a kind of puzzle provides, and what it may ask of the world outside.

use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::script::{Job, Reply};
use crate::figure::{Graph, Scene, Words};
use crate::game::{Limits, Monitor, Report, StrategyJson};
use crate::source::{Fields, Key, Result, Source, Span};
use crate::views::{Exhibit, Request, Table};

pub struct Kind {
    pub name: &'static str,
    /// Its own keys and `strategy`. Every kind also takes `kind` and `expect`.
    pub keys: &'static [Key],
    /// Reads the keys, and calls [`Fields::finish`]. It does nothing slow.
    pub read: fn(&mut Fields<'_>, &dyn Host) -> Result<Arc<dyn Solvable>>,
}

/// The edge of the program. Puzzles reach files and the terminal only through it.
pub trait Host: Monitor {
    fn limits(&self) -> Limits;

    /// Reads the file at `path`, relative to the file that names it at `mention`.
    fn read_beside(&self, mention: &Span, path: &str) -> Result<Source>;

    /// Runs an author's Starlark where a runaway can be stopped.
    fn run_rules(&self, job: &Job) -> Result<Reply>;

    /// What an earlier build remembered under this key, which holds all that the result depends on.
    fn recall(&self, key: &[u8]) -> Option<Vec<u8>>;

    fn remember(&self, key: &[u8], result: &[u8]);
}

/// A puzzle whose keys have been read.
pub trait Solvable: Send + Sync {
    /// Solves it, or checks and completes the author's strategy. A faulty strategy or a spent
    /// budget is a report, not an error.
    fn solve(&self, host: &dyn Host) -> Result<(Report, Box<dyn Explain>)>;
}

/// What a kind can show of a puzzle that has been through the checker.
/// Names of figures and tables, and of their options, have been checked before a call.
pub trait Explain: Send + Sync {
    /// The puzzle in a few words, such as "Twelve coins, one fake".
    fn title(&self, words: &Words) -> String;

    /// The kind's own fields of `solve --json`.
    fn json(&self) -> Map<String, Json> {
        Map::new()
    }

    fn strategy_json(&self) -> Option<StrategyJson>;

    /// The variables that pages get beside the report's. They stay small at any size of puzzle.
    fn facts(&self, words: &Words) -> Map<String, Json>;

    /// What `solve` prints: the puzzle, the strategy and how it was checked. The reason follows it.
    fn outline(&self, report: &Report) -> String;

    /// The strategy as an author would type it, if there is one.
    fn notation(&self) -> Option<String>;

    /// The main figure comes first.
    fn figures(&self) -> Vec<Exhibit>;

    /// One scene, or for a page, several panels.
    fn figure(&self, name: &str, request: &Request<'_>) -> Result<Vec<Scene>>;

    /// The figure as nodes and edges, if it is a tree or a state diagram.
    fn graph(&self, name: &str, request: &Request<'_>) -> Result<Option<Graph>>;

    /// What the browser needs to make the figure playable, if it can be.
    fn play(&self, name: &str, request: &Request<'_>) -> Option<Play>;

    fn tables(&self) -> Vec<Exhibit>;

    fn table(&self, name: &str, request: &Request<'_>) -> Result<Table>;
}

/// Controls for a figure.
#[derive(Clone, Debug)]
pub struct Play {
    /// The scripts in `templates/play/` that add controls, without `.js`. Each is given `data`.
    pub players: Vec<&'static str>,
    pub data: Json,
}
