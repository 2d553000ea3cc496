//! What is known about a puzzle, and how it is known.

use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::{Replay, Rules, Stopped};
use crate::source::Diagnostic;

/// How a puzzle came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// There is a strategy, and it has been checked.
    Solved,
    /// It is proved that no strategy exists.
    Impossible,
    /// The author's strategy breaks a rule, fails a case or makes a false claim.
    Faulty,
    /// A limit was reached first.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    Exhaustive,
    Proof,
    Sampled,
}

/// The best bound that is proved: why nothing does better, or why nothing works.
#[derive(Clone, Debug)]
pub struct Bound {
    /// No strategy takes fewer steps. There is none when no number of steps is enough, and for hats.
    pub steps: Option<u32>,
    /// The kind of argument, by which write-ups choose their words: `counting`, `search`,
    /// `theorem`, or one of a puzzle's own.
    pub method: &'static str,
    /// The argument in a sentence or two.
    pub reason: String,
}

impl Bound {
    pub const SEARCH: &'static str = "search";

    fn evidence(&self) -> Evidence {
        if self.method == Self::SEARCH { Evidence::Exhaustive } else { Evidence::Proof }
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub status: Status,
    pub evidence: Evidence,
    pub steps: Option<u32>,
    pub bound: Bound,
    pub optimal: bool,
    /// The number of starting cases, and how many end right. Hats have neither.
    pub cases: Option<u64>,
    pub cases_passed: Option<u64>,
    /// Results that only one kind has, such as `sure`. They are printed, and can be expected.
    pub scores: Map<String, Json>,
    /// For a field such as `sure`, a case that shows why it is no better. An unmet `expect` quotes it.
    pub witnesses: Vec<(&'static str, String)>,
    pub faults: Vec<Diagnostic>,
    /// Where a right strategy could be better.
    pub advice: Vec<Diagnostic>,
    /// Set when a limit cut the search short, whether or not it had found a strategy.
    pub stopped: Option<Stopped>,
}

impl Report {
    /// The report on a replayed strategy. `faults` are those that its kind found and explained.
    pub fn checked<R: Rules>(replay: &Replay<R>, bound: Bound, faults: Vec<Diagnostic>) -> Self {
        Self::replayed(replay.steps(), replay.score(), bound, faults)
    }

    pub(super) fn replayed(
        steps: u32,
        (cases, passed): (u64, u64),
        bound: Bound,
        mut faults: Vec<Diagnostic>,
    ) -> Self {
        if passed < cases && faults.is_empty() {
            faults.push(Diagnostic::error(format!(
                "the strategy ends right in only {passed} of {cases} cases"
            )));
        }
        faults.sort_by_key(|fault| fault.span.as_ref().map(|span| span.range.start));
        let status = if faults.is_empty() { Status::Solved } else { Status::Faulty };
        let optimal = status == Status::Solved && bound.steps == Some(steps);
        Self {
            steps: Some(steps),
            optimal,
            cases_passed: Some(passed),
            faults,
            ..Self::bare(status, Evidence::Exhaustive, Some(cases), bound)
        }
    }

    pub fn impossible(cases: Option<u64>, bound: Bound) -> Self {
        Self::bare(Status::Impossible, bound.evidence(), cases, bound)
    }

    pub fn unknown(cases: Option<u64>, bound: Bound, stopped: Stopped) -> Self {
        Self { stopped: Some(stopped), ..Self::bare(Status::Unknown, bound.evidence(), cases, bound) }
    }

    /// A report with no steps and no faults yet.
    pub fn bare(status: Status, evidence: Evidence, cases: Option<u64>, bound: Bound) -> Self {
        Self {
            status,
            evidence,
            steps: None,
            bound,
            optimal: false,
            cases,
            cases_passed: cases.map(|_| 0),
            scores: Map::new(),
            witnesses: Vec::new(),
            faults: Vec::new(),
            advice: Vec::new(),
            stopped: None,
        }
    }

    /// The fields of `solve --json` that every kind has.
    pub fn to_json(&self) -> Map<String, Json> {
        let messages = |list: &[Diagnostic]| list.iter().map(message_json).collect::<Json>();
        let stopped = self.stopped.map(|stopped| format!("{stopped:?}").to_lowercase());
        let always = [
            ("status", json!(self.status)),
            ("evidence", json!(self.evidence)),
            ("steps", json!(self.steps)),
            ("lower_bound", json!(self.bound.steps)),
            ("optimal", json!(self.optimal)),
            ("method", json!(self.bound.method)),
            ("reason", json!(self.bound.reason)),
            ("stopped", json!(stopped)),
            ("faults", messages(&self.faults)),
            ("advice", messages(&self.advice)),
        ];
        let counts = [("cases", self.cases), ("cases_passed", self.cases_passed)];
        let counts = counts.into_iter().filter_map(|(name, count)| Some((name, json!(count?))));
        always
            .into_iter()
            .chain(counts)
            .map(|(name, value)| (name.to_owned(), value))
            .chain(self.scores.clone())
            .collect()
    }
}

fn message_json(diagnostic: &Diagnostic) -> Json {
    let span = diagnostic.span.as_ref();
    json!({
        "line": span.map(|span| span.line()),
        "column": span.map(|span| span.column()),
        "message": diagnostic.message,
        "cases": diagnostic.cases,
        "notes": diagnostic.label.iter().chain(&diagnostic.notes).collect::<Vec<_>>(),
        "help": diagnostic.help,
    })
}
