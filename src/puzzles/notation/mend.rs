//! Looks for the one slip behind several faults, by trying small edits and reading the text again.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::draft::Says;
use super::review::{Finding, Review, review};
use super::words::is_blank;
use super::{Dialect, Phrase};
use crate::game::Case;
use crate::source::phrase::{count, list};
use crate::source::{Diagnostic, Excerpt, Source, range_in};

/// All trials together read about this many bytes and play this many cases, which takes a tenth of a second.
const WORK: usize = 800_000;
/// A longer mend is described rather than quoted.
const LONGEST_QUOTED: usize = 90;

/// A change to one phrase, which keeps every line where it is.
struct Edit<'t> {
    state: usize,
    /// The replaced pieces of text, in order, each with its replacement.
    changes: Vec<(Phrase<'t>, String)>,
    /// The fault to report if this edit proves to be the mend.
    message: String,
    help: String,
    /// Whether mending the verdicts right under it would be as small a change.
    only_reorders: bool,
}

/// Where an edit mends faults and makes none, those faults become one, with the edit as its help.
pub fn explain_by_mending<D: Dialect>(dialect: &D, first: &mut Review<'_, D>) {
    let has_solve = first.draft.entries.iter().any(|entry| matches!(entry.says, Says::Solve));
    let is_plain = first.findings.len() <= 1 && !first.findings.iter().any(|finding| finding.wants_a_mend);
    if is_plain || (has_solve && !dialect.solves_quickly()) {
        return;
    }
    let played: usize = first.replay.visits().iter().map(|visit| visit.cases.len()).sum();
    let trials = (WORK / (first.draft.text.text.len() + played + 100)).max(2);
    let mut mends: Vec<(Edit<'_>, Vec<usize>)> = Vec::new();
    for edit in edits(dialect, first).take(trials) {
        let Some(mended) =
            mended_by(dialect, first, &edit).filter(|mended| is_worth_telling(first, &edit, mended))
        else {
            continue;
        };
        let is_everything = mended.len() == first.findings.len();
        mends.push((edit, mended));
        if is_everything {
            break;
        }
    }
    mends.sort_by_key(|(_, mended)| Reverse(mended.len()));
    let mut findings: Vec<Option<Finding>> =
        std::mem::take(&mut first.findings).into_iter().map(Some).collect();
    for (edit, mended) in mends {
        if mended.iter().all(|&index| findings[index].is_some()) {
            first
                .findings
                .push(merge(edit, mended.into_iter().filter_map(|index| findings[index].take()).collect()));
        }
    }
    first.findings.extend(findings.into_iter().flatten());
}

fn is_worth_telling<D: Dialect>(first: &Review<'_, D>, edit: &Edit<'_>, mended: &[usize]) -> bool {
    let findings = || mended.iter().map(|&index| &first.findings[index]);
    let branches = &first.draft.entries[edit.state].branches;
    let is_own_verdict = |finding: &Finding| {
        matches!(first.draft.entries[finding.state].says, Says::Verdict(_))
            && branches.iter().any(|branch| branch.entry == finding.state)
    };
    findings().any(|finding| finding.wants_a_mend)
        || (mended.len() > 1 && !(edit.only_reorders && findings().all(is_own_verdict)))
}

/// The faults that go when the edit is made, unless it brings a new one or only hides cases.
fn mended_by<D: Dialect>(dialect: &D, first: &Review<'_, D>, edit: &Edit<'_>) -> Option<Vec<usize>> {
    let mut text = first.draft.text.text.clone();
    for (phrase, replacement) in edit.changes.iter().rev() {
        text.replace_range(range_in(&first.draft.text.text, phrase.text), replacement);
    }
    let excerpt = Excerpt::of(&Source::new("", &text).whole());
    let trial = review(dialect, &excerpt).ok()?;
    let key = |finding: &Finding| (finding.state, finding.diagnostic.message.clone());
    let before: FxHashSet<_> = first.findings.iter().map(key).collect();
    let after: FxHashSet<_> = trial.findings.iter().map(key).collect();
    let is_better = trial.replay.passes() || trial.replay.score().1 > first.replay.score().1;
    let leaves_own_fault = trial.findings.iter().any(|finding| finding.state == edit.state);
    if !after.is_subset(&before) || !is_better || leaves_own_fault || trial.stopped.is_some() {
        return None;
    }
    Some(first.findings.iter().positions(|finding| !after.contains(&key(finding))).collect())
}

/// One fault in place of all that the edit mends.
fn merge(edit: Edit<'_>, mut mended: Vec<Finding>) -> Finding {
    let span = edit.changes[0].0.span();
    let line_of = |finding: &Finding| finding.diagnostic.span.as_ref().map_or(0, |span| span.line());
    if let Some(own) =
        mended.iter().position(|finding| line_of(finding) == span.line() && finding.wants_a_mend)
    {
        let own = mended.swap_remove(own);
        return Finding { diagnostic: own.diagnostic.help(edit.help), wants_a_mend: false, ..own };
    }
    let mut fault = Diagnostic::error(edit.message).at(&span).help(edit.help);
    let telling = mended.iter().find(|finding| !finding.diagnostic.cases.is_empty()).unwrap_or(&mended[0]);
    fault = fault.note(format!("as it stands, on line {}, {}", line_of(telling), telling.diagnostic.message));
    fault.notes.extend(telling.diagnostic.notes.iter().cloned());
    if mended.len() > 1 {
        let lines = list(mended.iter().map(line_of).sorted().dedup().take(12), "and");
        fault =
            fault.note(format!("this one slip causes {}, on lines {lines}", count(mended.len(), "fault")));
    }
    let cases = mended.iter().flat_map(|finding| finding.diagnostic.cases.clone()).unique().collect();
    Finding { flaw: Some("the slip is here".to_owned()), ..Finding::new(edit.state, fault.cases(cases)) }
}

/// The edits worth trying, likeliest first.
fn edits<'r, 't, D: Dialect>(
    dialect: &'r D,
    first: &'r Review<'t, D>,
) -> impl Iterator<Item = Edit<'t>> + 'r {
    let visits = first.replay.visits();
    // A slip most likely sits at the last action that all its failing cases pass.
    let rank = |&state: &usize| {
        let visits = first.visits[state].iter().map(|&visit| &visits[visit]);
        let (failing, depth) =
            visits.fold((0, 0), |(failing, _), visit| (failing + visit.failing().count(), visit.depth));
        (failing > 0).then_some((Reverse(failing), Reverse(depth), state))
    };
    let actions = (0..first.draft.entries.len())
        .filter(|&state| matches!(first.draft.entries[state].says, Says::Action(_)));
    let suspects: Vec<usize> =
        actions.filter_map(|state| rank(&state)).sorted().map(|(.., state)| state).collect();
    let outline = suspects.clone().into_iter().flat_map(move |state| {
        [redirections(first, state), indentations(first, state), relabellings(dialect, first, state)]
            .into_iter()
            .flatten()
    });
    let actions = suspects.into_iter().flat_map(move |state| {
        let (cases, failing) = first.arrivals(state);
        let mut edits = swaps(first, state);
        edits.extend(rewrites(dialect, first, state, &cases, &failing));
        // Swapped branches or pans upset most of the cases that reach them.
        if failing.len() * 8 < cases.len() {
            edits.sort_by_key(|edit| edit.only_reorders);
        }
        edits
    });
    // A long strategy gets few trials, and neither sort of edit may use them all up.
    outline.interleave(actions)
}

/// A branch that should lead to a state that nothing leads to.
fn redirections<'t, D: Dialect>(first: &Review<'t, D>, state: usize) -> Vec<Edit<'t>> {
    let entries = &first.draft.entries;
    let links = entries[state]
        .branches
        .iter()
        .map(|branch| &entries[branch.entry])
        .filter(|target| matches!(target.says, Says::Goto(_)));
    let labels = first.draft.orphans.iter().filter_map(|&orphan| entries[orphan].label);
    let edit = |(target, label): (Phrase<'t>, &str)| Edit {
        state,
        changes: vec![(target, format!("state {label}"))],
        message: "this branch leads to the wrong state".to_owned(),
        help: format!("write `state {label}`"),
        only_reorders: false,
    };
    links.map(|target| target.phrase).cartesian_product(labels).map(edit).collect()
}

/// One of two branches for the same outcome that should stand level with an earlier line.
fn indentations<'t, D: Dialect>(first: &Review<'t, D>, state: usize) -> Vec<Edit<'t>> {
    const LINES_COMPARED: usize = 8;
    let (branches, text) = (&first.draft.entries[state].branches, first.draft.text.text.as_str());
    let doubled = branches.iter().take(9).tuple_combinations().filter(
        |(one, other)| matches!((&one.outcome, &other.outcome), (Ok(one), Ok(other)) if one == other),
    );
    let margin = |line: &'t str| &line[..line.len() - line.trim_start_matches(is_blank).len()];
    let edits = |head: Phrase<'t>| {
        let place = range_in(text, head.text);
        let line_start = text[..place.start].rfind('\n').map_or(0, |end| end + 1);
        let line = &text[line_start..place.end];
        let above = text[..line_start].lines().rev().zip(1..).take(LINES_COMPARED);
        let levels = above
            .filter(move |(above, _)| margin(above) != margin(line))
            .unique_by(move |(above, _)| margin(above));
        levels.map(move |(above, distance)| Edit {
            state,
            changes: vec![(head.part(line), [margin(above), &line[margin(line).len()..]].concat())],
            message: "this branch has the wrong indent".to_owned(),
            help: format!("set it level with line {}", head.span().line().saturating_sub(distance)),
            only_reorders: false,
        })
    };
    doubled.flat_map(|(one, other)| [one.phrase, other.phrase]).flat_map(edits).collect()
}

/// A branch that should have the outcome that has none.
fn relabellings<'t, D: Dialect>(dialect: &D, first: &Review<'t, D>, state: usize) -> Vec<Edit<'t>> {
    let entry = &first.draft.entries[state];
    let seen = first.visits[state].iter().take(1).flat_map(|&visit| first.replay.visits()[visit].next());
    let missing = seen.map(|(outcome, _)| outcome).filter(|outcome| entry.branch_for(outcome).is_none());
    let edit = |(outcome, phrase): (_, Phrase<'t>)| {
        let spelt = first.draft.spell(dialect, outcome);
        let help = format!("write `{spelt}` in place of `{}`", phrase.text);
        Edit {
            state,
            changes: vec![(phrase, spelt)],
            message: "this branch has the wrong outcome".to_owned(),
            help,
            only_reorders: false,
        }
    };
    missing.cartesian_product(entry.branches.iter().rev().map(|branch| branch.phrase)).map(edit).collect()
}

/// Two branches that have each other's outcome.
fn swaps<'t, D: Dialect>(first: &Review<'t, D>, state: usize) -> Vec<Edit<'t>> {
    let entry = &first.draft.entries[state];
    let edit = |(one, other): (Phrase<'t>, Phrase<'t>)| Edit {
        state,
        changes: vec![(one, other.text.to_owned()), (other, one.text.to_owned())],
        message: format!("{}the branches for `{}` and `{}` are swapped", entry.place(), one.text, other.text),
        help: format!("write `{}` here, and `{}` on line {}", other.text, one.text, other.span().line()),
        only_reorders: true,
    };
    entry.branches.iter().take(9).map(|branch| branch.phrase).tuple_combinations().map(edit).collect()
}

fn rewrites<'t, D: Dialect>(
    dialect: &D,
    first: &Review<'t, D>,
    state: usize,
    cases: &[Case],
    failing: &[Case],
) -> Vec<Edit<'t>> {
    let entry = &first.draft.entries[state];
    let edit = |rewrite: super::Rewrite| Edit {
        state,
        message: format!("{}this {} does not fit the rest of the strategy", entry.place(), dialect.noun()),
        help: if rewrite.text.len() > LONGEST_QUOTED {
            rewrite.change
        } else {
            format!("{}: `{}`", rewrite.change, rewrite.text)
        },
        changes: vec![(entry.phrase, rewrite.text)],
        only_reorders: rewrite.only_reorders,
    };
    dialect.rewrites(entry.phrase, cases, failing).into_iter().map(edit).collect()
}
