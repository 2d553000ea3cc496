//! The outline that an author typed: its states and branches, before anything is played.

use rustc_hash::FxHashMap;

use super::lines::{Line, lines};
use super::review::Finding;
use super::words::{after_word, split, trim};
use super::{Action, Dialect, Outcome, Phrase, Verdict};
use crate::game::{State, Strategy};
use crate::source::phrase::suggest;
use crate::source::{Diagnostic, Error, ErrorKind, Excerpt, Result};

pub const MAX_NESTING: usize = 100;
const MAX_LINES: usize = 400_000;
/// Past this many faults, the text is not worth a message for each.
const MAX_FAULTS: usize = 1000;

/// Entry `n` becomes state `n` of the strategy.
pub struct Draft<'t, D: Dialect> {
    pub text: &'t Excerpt,
    pub entries: Vec<Entry<'t, D>>,
    pub is_fixed: bool,
    /// States that are defined, but that no branch leads to.
    pub orphans: Vec<usize>,
}

pub struct Entry<'t, D: Dialect> {
    pub phrase: Phrase<'t>,
    pub label: Option<&'t str>,
    pub says: Says<D>,
    pub branches: Vec<Branch<'t, D>>,
}

pub enum Says<D: Dialect> {
    /// There is no action when it could not be read.
    Action(Option<Action<D>>),
    Verdict(Verdict<D>),
    Solve,
    Mirror,
    /// The author holds that this branch is never taken.
    Never,
    /// `state N`, with the entry that defines it.
    Goto(Option<usize>),
    Unreadable,
}

pub struct Branch<'t, D: Dialect> {
    pub phrase: Phrase<'t>,
    pub outcome: Result<Outcome<D>, Box<Diagnostic>>,
    /// The entry for what follows the colon.
    pub entry: usize,
}

struct Reader<'t, 'd, D: Dialect> {
    dialect: &'d D,
    whole: Phrase<'t>,
    entries: Vec<Entry<'t, D>>,
    /// The entries that stand on lines of their own.
    tops: Vec<usize>,
    /// The actions that a branch on the next line could belong to, with their indents.
    open: Vec<(usize, usize)>,
    findings: Vec<Finding>,
}

pub fn read<'t, D: Dialect>(dialect: &D, text: &'t Excerpt) -> Result<(Draft<'t, D>, Vec<Finding>)> {
    let whole = Phrase::of(text);
    let mut reader = Reader {
        dialect,
        whole,
        entries: Vec::new(),
        tops: Vec::new(),
        open: Vec::new(),
        findings: Vec::new(),
    };
    for line in lines(whole.text) {
        reader.line(&line)?;
    }
    if reader.tops.iter().all(|&top| matches!(reader.entries[top].says, Says::Unreadable)) {
        let empty = || {
            whole.error("the strategy is empty").help(format!(
                "start it with a {}, such as `{}`",
                dialect.noun(),
                dialect.example()
            ))
        };
        let mut faults: Vec<Diagnostic> =
            reader.findings.into_iter().map(|finding| finding.diagnostic).collect();
        faults.extend(faults.is_empty().then(empty));
        return Err(Error::new(ErrorKind::Unreadable, faults));
    }
    reader.link();
    Ok(reader.finish(text))
}

fn state_name(text: &str) -> Option<&str> {
    let text = after_word(text, "go to").or(after_word(text, "goto")).unwrap_or(text);
    after_word(text, "state")
        .filter(|name| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "._'".contains(c)))
}

impl<'t, D: Dialect> Reader<'t, '_, D> {
    fn line(&mut self, line: &Line<'t>) -> Result<()> {
        let here = self.whole.part(line.head.unwrap_or(line.rest));
        if self.findings.len() > MAX_FAULTS {
            return Err(self.too_many_faults());
        }
        let Some(head) = line.head.filter(|&head| !self.is_numbering(head)) else {
            return split(line.rest, |character| character == ';')
                .into_iter()
                .try_for_each(|part| self.top(part, None));
        };
        if let Some(name) = state_name(head) {
            return self.top(line.rest, Some(name));
        }
        while self.open.len() > 1 && self.open.last().is_some_and(|&(indent, _)| indent >= line.indent) {
            self.open.pop();
        }
        let Some(&(_, parent)) = self.open.last() else {
            let noun = self.dialect.noun();
            let fault = here.error(format!("this branch stands under no {noun}"));
            self.findings.push(Finding::new(
                0,
                fault.help(format!("put a {noun}, such as `{}`, on a line above it", self.dialect.example())),
            ));
            return Ok(());
        };
        if self.open.len() >= MAX_NESTING {
            let error = here.error(format!("branches are nested more than {MAX_NESTING} deep"));
            return Err(error.help("give the deep parts a `state N:` of their own").limit());
        }
        let entry = self.entry(line.rest, None)?;
        self.entries[parent].branches.push(Branch {
            phrase: here,
            outcome: self.dialect.outcome(here),
            entry,
        });
        if matches!(self.entries[entry].says, Says::Action(_) | Says::Unreadable) {
            self.open.push((line.indent, entry));
        }
        Ok(())
    }

    fn too_many_faults(&mut self) -> Error {
        let notice = Diagnostic::error(format!("the strategy has more than {MAX_FAULTS} faults"))
            .help("mend the first few, and try again");
        let first = self.findings.drain(..10).map(|finding| finding.diagnostic);
        Error::new(ErrorKind::Unreadable, first.chain([notice]).collect())
    }

    /// Whether the head only counts the steps, as `Weighing 2:` does.
    fn is_numbering(&self, head: &'t str) -> bool {
        let number = after_word(head, self.dialect.noun()).or(after_word(head, "step")).unwrap_or(head);
        let is_count = number.parse::<u32>().is_ok() || head.eq_ignore_ascii_case("start");
        let has_branches = self.tops.last().is_some_and(|&top| !self.entries[top].branches.is_empty());
        is_count && !has_branches && self.dialect.outcome(self.whole.part(head)).is_err()
    }

    fn top(&mut self, text: &'t str, label: Option<&'t str>) -> Result<()> {
        let entry = self.entry(text, label)?;
        self.tops.push(entry);
        self.open = vec![(0, entry)];
        Ok(())
    }

    fn entry(&mut self, text: &'t str, label: Option<&'t str>) -> Result<usize> {
        let index = self.entries.len();
        let phrase = self.whole.part(trim(text.strip_suffix(['.', ';']).unwrap_or(text)));
        if index == MAX_LINES {
            return Err(phrase
                .error(format!("the strategy has more than {MAX_LINES} lines"))
                .help("leave parts of it to `solve`")
                .limit());
        }
        let is = |word: &str| phrase.text.eq_ignore_ascii_case(word);
        let mut faults = Vec::new();
        let says = match () {
            () if is("solve") => Says::Solve,
            () if is("mirror") => Says::Mirror,
            () if is("impossible") => Says::Never,
            () if state_name(phrase.text).is_some() => Says::Goto(None),
            () if phrase.text.is_empty() => {
                let help = format!(
                    "write a {}, a verdict, `state N` or `solve` after the colon",
                    self.dialect.noun()
                );
                faults.push(phrase.error("nothing follows the colon").help(help));
                Says::Unreadable
            }
            () if self.dialect.is_action(phrase.text) => {
                Says::Action(self.dialect.action(phrase, &mut faults))
            }
            () => self
                .dialect
                .verdict(phrase)
                .map_err(|fault| faults.push(*fault))
                .map_or(Says::Unreadable, Says::Verdict),
        };
        self.findings.extend(faults.into_iter().map(|fault| Finding::new(index, fault).wanting_a_mend()));
        self.entries.push(Entry { phrase, label, says, branches: Vec::new() });
        Ok(index)
    }

    /// Finds the state that each `state N` names.
    fn link(&mut self) {
        let mut defined = FxHashMap::default();
        let mut doubles = Vec::new();
        for &top in &self.tops {
            let Some(label) = self.entries[top].label else { continue };
            let first = *defined.entry(label.to_lowercase()).or_insert(top);
            if first != top {
                let fault = self.whole.part(label).error(format!("state {label} is defined twice"));
                let fault = fault.note(format!(
                    "it is first defined on line {}",
                    self.entries[first].phrase.span().line()
                ));
                self.findings.push(Finding::new(top, fault.help("give one of the two another number")));
                doubles.push(top);
            }
        }
        self.tops.retain(|top| !doubles.contains(top));
        let labels: Vec<&str> =
            self.tops.iter().filter_map(|&top| self.entries[top].label).take(200).collect();
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let (Says::Goto(target), Some(name)) = (&mut entry.says, state_name(entry.phrase.text)) else {
                continue;
            };
            *target = defined.get(&name.to_lowercase()).copied();
            if target.is_none() && self.findings.len() <= MAX_FAULTS {
                let fault = entry.phrase.error(format!("state {name} is not defined"));
                let hint = if labels.is_empty() {
                    String::new()
                } else {
                    format!(", or {}", suggest(name, labels.iter().copied()))
                };
                self.findings.push(
                    Finding::new(index, fault.help(format!("add a line `state {name}: …`{hint}")))
                        .wanting_a_mend(),
                );
            }
        }
    }

    fn reached_from(&self, start: usize) -> Vec<bool> {
        let mut reached = vec![false; self.entries.len()];
        let mut stack = vec![start];
        while let Some(index) = stack.pop() {
            if !std::mem::replace(&mut reached[index], true) {
                stack.extend(self.entries[index].onward());
            }
        }
        reached
    }

    fn finish(mut self, text: &'t Excerpt) -> (Draft<'t, D>, Vec<Finding>) {
        let entries = &self.entries;
        let is_bare = |entry: &Entry<'t, D>| {
            entry.label.is_none()
                && entry.branches.is_empty()
                && matches!(entry.says, Says::Action(_) | Says::Unreadable)
        };
        let is_fixed = entries.iter().all(is_bare);
        let mut is_named = vec![false; entries.len()];
        entries.iter().flat_map(Entry::onward).for_each(|next| is_named[next] = true);
        let roots: Vec<usize> =
            self.tops.iter().copied().filter(|&top| !is_named[top] && !is_fixed).collect();

        // States may be listed in any order, so the start is the one that leads to the most.
        let size = |&top: &usize| self.reached_from(top).into_iter().filter(|&reached| reached).count();
        let declared = self.tops.iter().copied().find(|&top| {
            entries[top].label.is_some_and(|label| label == "0" || label.eq_ignore_ascii_case("start"))
        });
        let candidates = self.tops.iter().take(1).chain(roots.iter().take(8)).copied();
        let start = if is_fixed { 0 } else { declared.or(candidates.rev().max_by_key(size)).unwrap_or(0) };

        let mut reached = self.reached_from(start);
        let mut orphans = Vec::new();
        for &top in roots.iter().chain(&self.tops).filter(|_| !is_fixed) {
            if !reached[top] && orphans.len() < 50 {
                reached.iter_mut().zip(self.reached_from(top)).for_each(|(all, more)| *all |= more);
                orphans.push(top);
            }
        }
        for &orphan in &orphans {
            let fault = self.unreachable(orphan);
            self.findings.extend(fault.map(|fault| Finding::new(orphan, fault)));
        }
        self.put_first(start, &mut orphans);
        (Draft { text, entries: self.entries, is_fixed, orphans }, self.findings)
    }

    fn unreachable(&self, orphan: usize) -> Option<Diagnostic> {
        let entry = &self.entries[orphan];
        match (entry.label, &entry.says) {
            (Some(label), _) => Some(
                self.whole
                    .part(label)
                    .error(format!("no branch leads to state {label}"))
                    .help(format!("write `state {label}` after an outcome, or remove this state")),
            ),
            (None, Says::Unreadable) => None,
            (None, _) => Some(
                entry
                    .phrase
                    .error("nothing leads to this line")
                    .help("start it with its outcome and a colon, or with `state N:`"),
            ),
        }
    }

    fn put_first(&mut self, start: usize, orphans: &mut [usize]) {
        let renumber = |index: &mut usize| {
            *index = if *index == start {
                0
            } else if *index == 0 {
                start
            } else {
                *index
            }
        };
        self.entries.swap(0, start);
        for entry in &mut self.entries {
            entry.branches.iter_mut().for_each(|branch| renumber(&mut branch.entry));
            if let Says::Goto(Some(target)) = &mut entry.says {
                renumber(target);
            }
        }
        self.findings.iter_mut().for_each(|finding| renumber(&mut finding.state));
        orphans.iter_mut().for_each(renumber);
    }
}

impl<'t, D: Dialect> Entry<'t, D> {
    /// The entries that this one leads to directly.
    pub fn onward(&self) -> impl Iterator<Item = usize> {
        let goto = if let Says::Goto(target) = self.says { target } else { None };
        self.branches.iter().map(|branch| branch.entry).chain(goto)
    }

    /// The branch that counts for an outcome, which is the first.
    pub fn branch_for(&self, outcome: &Outcome<D>) -> Option<&Branch<'t, D>> {
        self.branches.iter().find(|branch| branch.outcome.as_ref().is_ok_and(|listed| listed == outcome))
    }

    /// "in state 5 ", or nothing for an action without a name.
    pub fn place(&self) -> String {
        self.label.map(|label| format!("in state {label} ")).unwrap_or_default()
    }
}

impl<D: Dialect> Draft<'_, D> {
    /// The state that a branch to this entry goes to.
    pub fn destination(&self, entry: usize) -> usize {
        if let Says::Goto(Some(target)) = self.entries[entry].says { target } else { entry }
    }

    /// An outcome as the author spells it.
    pub fn spell(&self, dialect: &D, outcome: &Outcome<D>) -> String {
        let typed = self.entries.iter().take(200).find_map(|entry| entry.branch_for(outcome));
        typed.map_or_else(|| dialect.write_outcome(outcome), |branch| branch.phrase.text.to_owned())
    }

    /// The strategy as typed. `solve`, `mirror` and all that could not be read are gaps.
    pub fn strategy(&self) -> Strategy<D::Rules> {
        let conclusion = self.entries.len();
        let state = |(index, entry): (usize, &Entry<'_, D>)| match &entry.says {
            Says::Action(Some(action)) => {
                let readable = entry.branches.iter().filter_map(|branch| {
                    Some((branch.outcome.as_ref().ok()?.clone(), self.destination(branch.entry)))
                });
                let otherwise =
                    entry.branches.is_empty().then_some(if self.is_fixed { index + 1 } else { conclusion });
                State::Act { action: action.clone(), next: readable.collect(), otherwise }
            }
            Says::Verdict(verdict) => State::Verdict(verdict.clone()),
            _ => State::Gap,
        };
        Strategy { states: self.entries.iter().enumerate().map(state).chain([State::Conclude]).collect() }
    }
}
