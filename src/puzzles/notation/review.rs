//! Turns what the checker saw into faults, each on the line that causes it.

use itertools::Itertools;

use super::complete::complete;
use super::draft::{self, Branch, Draft, Entry, Says};
use super::{Dialect, Outcome, Phrase};
use crate::game::{Case, Failure, Replay, Rules, Stopped, Visit, Visited, check};
use crate::source::phrase::{count, list};
use crate::source::{Diagnostic, Excerpt, Result};

/// The most cases that one fault lists in its JSON.
const MOST_CASES_LISTED: usize = 50;

pub struct Finding {
    /// The entry at fault.
    pub state: usize,
    pub diagnostic: Diagnostic,
    /// Whether its help is only general, so that a search for a mend is worth while.
    pub wants_a_mend: bool,
    /// What the figure says of a fault that the replay does not show.
    pub flaw: Option<String>,
}

impl Finding {
    pub fn new(state: usize, diagnostic: Diagnostic) -> Self {
        Self { state, diagnostic, wants_a_mend: false, flaw: None }
    }

    pub fn wanting_a_mend(self) -> Self {
        Self { wants_a_mend: true, ..self }
    }

    fn marked(self, flaw: String) -> Self {
        Self { flaw: Some(flaw), ..self }
    }
}

pub struct Review<'t, D: Dialect> {
    pub draft: Draft<'t, D>,
    pub replay: Replay<D::Rules>,
    /// For each entry, the visits that it gets.
    pub visits: Vec<Vec<usize>>,
    pub findings: Vec<Finding>,
    pub stopped: Option<Stopped>,
}

pub fn review<'t, D: Dialect>(dialect: &D, text: &'t Excerpt) -> Result<Review<'t, D>> {
    let (draft, mut findings) = draft::read(dialect, text)?;
    let (strategy, stopped) = complete(dialect, &draft, &mut findings)?;
    let replay = check(dialect.rules(), strategy)?;
    let mut visits = vec![Vec::new(); draft.entries.len()];
    for (index, visit) in replay.visits().iter().enumerate() {
        let is_a_branch = matches!(visit.what, Visited::Failed(Failure::MissingBranch | Failure::Loop(_)));
        if let Some(list) = visits.get_mut(visit.state).filter(|_| !is_a_branch) {
            list.push(index);
        }
    }
    let mut review = Review { draft, replay, visits, findings, stopped };
    let found = Reviewer::new(dialect, &review).findings();
    review.findings.extend(found);
    let mut seen = rustc_hash::FxHashSet::default();
    review.findings.retain(|Finding { diagnostic, .. }| {
        seen.insert((diagnostic.span.as_ref().map(|span| span.range.start), diagnostic.message.clone()))
    });
    Ok(review)
}

impl<D: Dialect> Review<'_, D> {
    /// All the cases that reach an entry, and those of them that fail.
    pub fn arrivals(&self, state: usize) -> (Vec<Case>, Vec<Case>) {
        let visits = || self.visits[state].iter().map(|&visit| &self.replay.visits()[visit]);
        let cases = visits().flat_map(|visit| visit.cases.iter().copied());
        (
            cases.sorted_unstable().dedup().collect(),
            visits().flat_map(Visit::failing).sorted_unstable().dedup().collect(),
        )
    }
}

struct Reviewer<'r, 't, D: Dialect> {
    dialect: &'r D,
    review: &'r Review<'t, D>,
    entries: &'r [Entry<'t, D>],
    visits: &'r [Visit<D::Rules>],
    /// A verdict as the author writes them.
    sample: &'t str,
    found: Vec<Finding>,
}

impl<'r, 't, D: Dialect> Reviewer<'r, 't, D> {
    fn new(dialect: &'r D, review: &'r Review<'t, D>) -> Self {
        let entries = review.draft.entries.as_slice();
        let sample = entries
            .iter()
            .find(|entry| matches!(entry.says, Says::Verdict(_)))
            .map_or("", |entry| entry.phrase.text);
        Self { dialect, review, entries, visits: review.replay.visits(), sample, found: Vec::new() }
    }

    fn findings(mut self) -> Vec<Finding> {
        let is_doomed = self.doomed_branches();
        for (state, entry) in self.entries.iter().enumerate() {
            let all = &self.review.visits[state];
            let visits: Vec<usize> = all.iter().copied().filter(|&visit| !is_doomed[visit]).collect();
            match &entry.says {
                Says::Action(_) => self.action(state, &visits),
                Says::Verdict(_) => self.verdict(state, &visits),
                Says::Mirror => self.mirror(state, &visits),
                Says::Never | Says::Goto(Some(_)) => self.dead_end(state, &visits),
                _ => {}
            }
            if let Some(branch) =
                entry.branches.first().filter(|_| !matches!(entry.says, Says::Action(_) | Says::Unreadable))
            {
                let fault = branch.phrase.error(format!("`{}` cannot have branches", entry.phrase.text));
                self.found.push(Finding::new(
                    state,
                    fault.help(format!("only a {} has outcomes", self.dialect.noun())),
                ));
            }
        }
        self.found
    }

    fn spell(&self, outcome: &Outcome<D>) -> String {
        self.review.draft.spell(self.dialect, outcome)
    }

    /// What is observed on the way to a visit, as a clause.
    fn readings(&self, visit: usize) -> String {
        let readings: Vec<String> =
            self.review.replay.path_to(visit).iter().map(|(_, outcome)| self.spell(outcome)).collect();
        let gap = if readings.iter().all(|reading| reading.chars().count() == 1) { " " } else { ", " };
        match readings.len() {
            0 => "nothing has been observed".to_owned(),
            1 => format!("the outcome is `{}`", readings[0]),
            _ => format!("the outcomes are `{}`", readings.join(gap)),
        }
    }

    fn names(&self, cases: &[Case]) -> Vec<String> {
        cases.iter().take(MOST_CASES_LISTED).map(|&case| self.dialect.case(case)).collect()
    }

    fn remaining(&self, cases: &[Case]) -> String {
        let quoted =
            list(cases.iter().take(4).map(|&case| format!("\"{}\"", self.dialect.case(case))), "and");
        match cases.len() {
            1 => format!("only {quoted} remains here"),
            2..=4 => format!("only {quoted} remain here"),
            many => format!("{} remain here", count(many, "case")),
        }
    }

    /// What a branch for these cases should say.
    fn target_for(&self, cases: &[Case]) -> Option<String> {
        let rules = self.dialect.rules();
        let verdict =
            rules.conclude(cases).filter(|verdict| cases.iter().all(|&case| rules.accepts(verdict, case)))?;
        Some(self.dialect.write_verdict(&verdict, self.sample))
    }

    /// The author's line that leads to a visit, and the entry that has it.
    fn line_into(&self, visit: usize) -> Option<(usize, Phrase<'t>)> {
        let parent = &self.visits[self.visits[visit].parent?];
        let entry = self.entries.get(parent.state).filter(|entry| matches!(entry.says, Says::Action(_)))?;
        let outcome = &parent.next().iter().find(|&&(_, next)| next == visit)?.0;
        Some((parent.state, entry.branch_for(outcome).map_or(entry.phrase, |branch| branch.phrase)))
    }

    /// Reports each branch that keeps too many cases for the steps that remain, and returns the
    /// visits under those, whose own faults would only repeat that one.
    fn doomed_branches(&mut self) -> Vec<bool> {
        let mut is_doomed = vec![false; self.visits.len()];
        let limit = self.dialect.most_steps().unwrap_or(self.review.replay.steps());
        let (muddles, is_unfinished) = self.ends_below();
        for (index, visit) in self.visits.iter().enumerate().skip(1) {
            let overruns = visit.depth + visit.steps > limit;
            let is_suspect =
                overruns || (muddles[index] > 1 && !is_unfinished[index] && !self.review.draft.is_fixed);
            is_doomed[index] = visit.parent.is_some_and(|parent| is_doomed[parent]);
            if is_doomed[index] || !is_suspect || visit.depth > limit {
                continue;
            }
            let left = limit - visit.depth;
            let Some((state, line)) = self.line_into(index) else { continue };
            let is_authors =
                self.entries.get(visit.state).is_some_and(|entry| matches!(entry.says, Says::Action(_)));
            if self.dialect.fewest_steps(&visit.cases) > left || (overruns && (left == 0 || !is_authors)) {
                is_doomed[index] = true;
                let fault = self.too_many(index, left, line);
                self.found.push(
                    Finding::new(state, fault).wanting_a_mend().marked("too many cases are left".to_owned()),
                );
            }
        }
        is_doomed
    }

    /// For each visit, how many ends under it mix cases that need different verdicts, and whether
    /// any branch under it is missing.
    fn ends_below(&self) -> (Vec<usize>, Vec<bool>) {
        let (mut muddles, mut is_unfinished) = (vec![0; self.visits.len()], vec![false; self.visits.len()]);
        for (index, visit) in self.visits.iter().enumerate().rev() {
            match &visit.what {
                Visited::Failed(Failure::Undecided) => muddles[index] = 1,
                Visited::Failed(_) => is_unfinished[index] = true,
                Visited::Verdict { wrong, .. } if !wrong.is_empty() => {
                    muddles[index] = usize::from(self.target_for(&visit.cases).is_none())
                }
                _ => {}
            }
            if let Some(parent) = visit.parent {
                muddles[parent] += muddles[index];
                is_unfinished[parent] |= is_unfinished[index];
            }
        }
        (muddles, is_unfinished)
    }

    fn too_many(&self, visit: usize, left: u32, line: Phrase<'t>) -> Diagnostic {
        let (noun, cases) = (self.dialect.noun(), &self.visits[visit].cases);
        let fault = if left == 0 {
            let allowed = count(self.visits[visit].depth, noun);
            line.error(format!("the strategy goes on here, past the {allowed} that it may take"))
        } else {
            line.error(format!("this leaves too many cases for {}", count(left, &format!("more {noun}"))))
        };
        let fault = fault.label(self.remaining(cases)).cases(self.names(cases));
        let fault = fault.note(format!("if {}, {}", self.dialect.case(cases[0]), self.readings(visit)));
        match (self.target_for(cases), self.dialect.shortfall(cases, left)) {
            (Some(verdict), _) => fault.help(format!("stop here with `{verdict}`")),
            (None, reason) => reason
                .into_iter()
                .fold(fault, Diagnostic::note)
                .help(format!("choose a {noun} before it that splits the cases more evenly")),
        }
    }

    fn action(&mut self, state: usize, visits: &[usize]) {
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
                let fault = fault.note(format!(
                    "if {}, {}, which leads here",
                    self.dialect.case(case),
                    self.readings(visit)
                ));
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

    /// The strategy stops at a visit where no verdict fits. `others` counts more such places.
    fn undecided(&self, at: Phrase<'t>, visit: usize, others: usize) -> Diagnostic {
        let (cases, noun) = (&self.visits[visit].cases, self.dialect.noun());
        let differs = |&&other: &&Case| self.target_for(&[cases[0], other]).is_none();
        let first = self.dialect.case(cases[0]);
        let fault = match cases[1..].iter().find(differs).filter(|_| self.target_for(&cases[..1]).is_some()) {
            Some(&other) => at
                .error(format!("\"{first}\" and \"{}\" look the same", self.dialect.case(other)))
                .note(format!("for both, {}", self.readings(visit))),
            None => at
                .error("the strategy ends before the goal is reached")
                .note(format!("if {first}, {}", self.readings(visit))),
        };
        let more = (others > 0)
            .then(|| format!("the same happens after {} of outcomes", count(others, "other sequence")));
        more.into_iter()
            .fold(fault, Diagnostic::note)
            .cases(self.names(cases))
            .help(format!("change a {noun}, or go on with another"))
    }

    fn verdict(&mut self, state: usize, visits: &[usize]) {
        let phrase = self.entries[state].phrase;
        let wrong = visits.iter().find_map(|&visit| match &self.visits[visit].what {
            Visited::Verdict { wrong, .. } if !wrong.is_empty() => Some((visit, wrong)),
            _ => None,
        });
        let Some((visit, wrong)) = wrong else { return };
        let finding = if self.target_for(&self.visits[visit].cases).is_none() {
            Finding::new(state, self.undecided(phrase, visit, 0).label("so no verdict can stand here"))
                .wanting_a_mend()
        } else {
            let cases = self.review.arrivals(state).0;
            let fault =
                phrase.error(format!("the verdict `{}` is wrong", phrase.text)).label(self.remaining(&cases));
            let fault = fault.note(format!(
                "if {}, {}, which leads here",
                self.dialect.case(wrong[0]),
                self.readings(visit)
            ));
            let help = self
                .target_for(&cases)
                .map_or("give each way here its own verdict".to_owned(), |right| format!("write `{right}`"));
            Finding::new(state, fault.cases(self.names(wrong)).help(help))
        };
        self.found.push(finding);
    }

    /// A mirror that fails where its original does not.
    fn mirror(&mut self, state: usize, visits: &[usize]) {
        for &index in visits {
            let (visit, Some(parent)) = (&self.visits[index], self.visits[index].parent) else { continue };
            let siblings = self.visits[parent].next();
            let opposite = siblings
                .iter()
                .find(|&&(_, next)| next == index)
                .and_then(|(outcome, _)| self.dialect.mirror_outcome(outcome));
            let original = siblings.iter().find(|(outcome, _)| Some(outcome) == opposite.as_ref());
            let is_explained =
                original.is_some_and(|&(_, original)| self.visits[original].failing().next().is_some());
            let is_reported = self.review.findings.iter().any(|finding| finding.state == state);
            if let Some(case) = visit.failing().next().filter(|_| !is_explained && !is_reported) {
                let fault = self.entries[state]
                    .phrase
                    .error("the mirror of the opposite branch does not work here")
                    .label(self.remaining(&visit.cases));
                let fault = fault.note(format!(
                    "if {}, {}, and the mirrored steps do not end right",
                    self.dialect.case(case),
                    self.readings(index)
                ));
                self.found.push(Finding::new(
                    state,
                    fault.cases(self.names(&[case])).help("write the branch out, or write `solve`"),
                ));
            }
        }
    }

    /// An `impossible` that happens, or a state that only names another.
    fn dead_end(&mut self, state: usize, visits: &[usize]) {
        let Some(&visit) = visits.first() else { return };
        let (entry, cases) = (&self.entries[state], &self.visits[visit].cases);
        let fault = if matches!(entry.says, Says::Never) {
            let fault = entry.phrase.error("this is not impossible").note(format!(
                "if {}, {}",
                self.dialect.case(cases[0]),
                self.readings(visit)
            ));
            fault.help(format!("write `{}`", self.target_for(cases).unwrap_or("solve".to_owned())))
        } else {
            entry
                .phrase
                .error("a state cannot be just another state")
                .help(format!("write a {} or a verdict here", self.dialect.noun()))
        };
        self.found.push(Finding::new(state, fault.cases(self.names(cases))));
    }
}
