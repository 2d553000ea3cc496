//! The faults of one step: its claims, and branches that are stray, missing or looping.

use super::{Finding, Reviewer};
use crate::game::{Case, Failure, Rules, Visited};
use crate::puzzles::notation::draft::{Branch, Says};
use crate::puzzles::notation::{Dialect, Outcome};
use crate::source::Diagnostic;

impl<'t, D: Dialect> Reviewer<'_, 't, D> {
    pub(super) fn action(&mut self, state: usize, visits: &[usize]) {
        let entry = &self.entries[state];
        let played: Vec<usize> = visits
            .iter()
            .copied()
            .filter(|&visit| matches!(self.visits[visit].what, Visited::Act { .. }))
            .collect();
        let all = self.visits;
        let onward = || played.iter().flat_map(|&visit| all[visit].next());
        let failing_by = |wanted: fn(Failure) -> bool| {
            onward().filter(
                move |(_, next)| matches!(all[*next].what, Visited::Failed(failure) if wanted(failure)),
            )
        };
        let missing: Vec<_> = failing_by(|failure| failure == Failure::MissingBranch).collect();
        let mut missing = missing
            .iter()
            .enumerate()
            .filter(|&(at, (outcome, _))| missing[..at].iter().all(|(earlier, _)| earlier != outcome))
            .map(|(_, branch)| *branch);
        let cases = if played.is_empty() { Vec::new() } else { self.review.arrivals(state).0 };
        let mut found = Vec::new();

        for branch in &entry.branches {
            let is_possible = |outcome: &Outcome<D>| {
                played.is_empty()
                    || played.len() < self.review.visits[state].len()
                    || onward().any(|(seen, _)| seen == outcome)
            };
            if let Some(stray) = self.stray(state, branch, is_possible, &cases) {
                found.push(self.with_missing(stray, branch, missing.next()));
            }
        }
        found.extend(missing.map(|(outcome, visit)| self.missing(state, outcome, *visit)));
        found.extend(
            failing_by(|failure| matches!(failure, Failure::Loop(_)))
                .map(|(outcome, visit)| self.looping(state, outcome, *visit)),
        );
        let undecided: Vec<usize> =
            failing_by(|failure| failure == Failure::Undecided).map(|&(_, visit)| visit).collect();
        found.extend(undecided.first().map(|&first| {
            Finding::new(state, self.undecided(entry.phrase, first, undecided.len() - 1)).wanting_a_mend()
        }));
        if let Some(&visit) = played.first() {
            for (fault, case) in self.dialect.false_claims(entry.phrase, &cases) {
                let visit = played
                    .iter()
                    .copied()
                    .find(|&each| self.visits[each].cases.contains(&case))
                    .unwrap_or(visit);
                let flaw = format!("false claim: {}", fault.span.as_ref().map_or("", |span| span.text()));
                let fault = fault.note(self.arrival(case, visit));
                found.push(Finding::new(state, fault.cases(self.names(&[case]))).marked(flaw));
            }
        }
        self.found.extend(found);
    }

    /// The fault of a branch that is never taken, because it is unreadable, doubled or impossible.
    fn stray(
        &self,
        state: usize,
        branch: &Branch<'t, D>,
        is_possible: impl Fn(&Outcome<D>) -> bool,
        cases: &[Case],
    ) -> Option<Finding> {
        let entry = &self.entries[state];
        let outcome = match &branch.outcome {
            Err(fault) => return Some(Finding::new(state, Diagnostic::clone(fault))),
            Ok(outcome) => outcome,
        };
        let first = entry.branch_for(outcome)?;
        let fault = if first.entry != branch.entry {
            let fault =
                branch.phrase.error(format!("{}`{}` has two branches", entry.place(), branch.phrase.text));
            fault
                .note(format!("the first is on line {}", first.phrase.span().line()))
                .help("remove one of the two")
        } else if is_possible(outcome) || matches!(self.entries[branch.entry].says, Says::Never) {
            return None;
        } else {
            let fault =
                branch.phrase.error(format!("{}{}", entry.place(), self.dialect.cannot_happen(outcome)));
            fault.label(self.remaining(cases)).cases(self.names(cases)).help("remove this branch")
        };
        let flaw = format!("a stray “{}” branch", branch.phrase.text);
        Some(Finding::new(state, fault).marked(flaw))
    }

    /// A stray branch beside a missing one is a single slip: it has the wrong outcome.
    fn with_missing(
        &self,
        mut stray: Finding,
        branch: &Branch<'t, D>,
        missing: Option<&(Outcome<D>, usize)>,
    ) -> Finding {
        let Some((outcome, visit)) = missing else { return stray };
        let (cases, spelt) = (&self.visits[*visit].cases, self.spell(outcome));
        let written = &self.entries[branch.entry];
        let fits = matches!(&written.says, Says::Verdict(verdict) if cases.iter().all(|&case| self.dialect.rules().accepts(verdict, case)));
        let help = if fits {
            format!("write `{spelt}: {}`", written.phrase.text)
        } else {
            format!("give `{spelt}` a branch in place of this one")
        };
        stray.diagnostic =
            stray.diagnostic.note(self.unanswered(*visit, &spelt)).cases(self.names(cases)).help(help);
        Finding { wants_a_mend: !fits, ..stray }
    }

    fn unanswered(&self, visit: usize, spelt: &str) -> String {
        format!(
            "if {}, {}, and `{spelt}` has no branch",
            self.dialect.case(self.visits[visit].cases[0]),
            self.readings(visit)
        )
    }

    fn missing(&self, state: usize, outcome: &Outcome<D>, visit: usize) -> Finding {
        let (entry, spelt, cases) = (&self.entries[state], self.spell(outcome), &self.visits[visit].cases);
        let fault = entry.phrase.error(format!("{}there is no branch for `{spelt}`", entry.place()));
        let target = self.target_for(cases).filter(|_| self.review.visits[state].len() == 1);
        let help = match target {
            Some(target) => format!("add `{spelt}: {target}`"),
            None => format!("add a line `{spelt}: …`; with `{spelt}: solve` the solver finishes it"),
        };
        Finding::new(state, fault.note(self.unanswered(visit, &spelt)).cases(self.names(cases)).help(help))
    }

    fn looping(&self, state: usize, outcome: &Outcome<D>, visit: usize) -> Finding {
        let entry = &self.entries[state];
        let target =
            entry.branch_for(outcome).map_or(entry.phrase, |branch| self.entries[branch.entry].phrase);
        let cases = &self.visits[visit].cases;
        let fault = target.error(format!("this goes back to {}, so the strategy loops", target.text));
        let fault = fault.note(format!(
            "if {}, {}, and that state has been passed already",
            self.dialect.case(cases[0]),
            self.readings(visit)
        ));
        let target = self.target_for(cases);
        let help = target.as_ref().map_or("lead on to a new state, or write `solve`".to_owned(), |target| {
            format!("write `{target}`")
        });
        Finding {
            wants_a_mend: target.is_none(),
            ..Finding::new(state, fault.cases(self.names(cases)).help(help))
        }
    }
}
