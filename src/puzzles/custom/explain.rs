//! All that can be shown of a custom puzzle that has been through the checker.

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::dialect::Spellings;
use super::keys::Custom;
use super::names::Nouns;
use super::solver::Finding;
use super::{Action, Game, facts, figures, reasons, tables};
use crate::figure::{Graph, Scene, Words};
use crate::game::{Replay, Report, State, Status, StrategyJson};
use crate::puzzles::notation::{self, Spelling};
use crate::puzzles::{Explain, Play};
use crate::source::Result;
use crate::source::phrase::grouped;
use crate::views::tree::Tree;
use crate::views::{Exhibit, Request, Table};

pub struct Explained {
    pub puzzle: Custom,
    pub game: Game,
    pub finding: Finding,
    pub played: Option<Played>,
}

/// A strategy after its replay.
pub struct Played {
    pub replay: Replay<Game>,
    pub labels: Vec<Option<String>>,
    pub flaws: Vec<Option<String>>,
    /// Whether the author gave it as a list without branches.
    pub is_fixed: bool,
}

/// A puzzle with the words to show it in.
pub struct View<'a> {
    pub puzzle: &'a Custom,
    pub game: &'a Game,
    pub words: &'a Words,
    pub nouns: Nouns,
}

impl Played {
    pub fn found(replay: Replay<Game>) -> Self {
        Self { replay, labels: Vec::new(), flaws: Vec::new(), is_fixed: false }
    }

    /// The steps of all the starting cases together, if they all end right.
    pub fn total(&self) -> Option<u64> {
        let start = &self.replay.visits()[0];
        start.cases.iter().map(|&case| start.steps_for(case).map(u64::from)).sum()
    }

    /// The actions, when they do not depend on what is observed.
    pub fn sequence(&self) -> Option<Vec<Action>> {
        if self.is_fixed {
            let action = |state: &State<Game>| {
                if let State::Act { action, .. } = state { Some(*action) } else { None }
            };
            return Some(self.replay.strategy().states.iter().filter_map(action).collect());
        }
        let visits = self.replay.visits();
        let is_a_line = visits.iter().all(|visit| visit.next().len() <= 1) && self.replay.passes();
        let actions: Vec<Action> =
            (0..visits.len()).filter_map(|visit| self.replay.action(visit).copied()).collect();
        (is_a_line && !actions.is_empty() && self.labels.iter().all(Option::is_none)).then_some(actions)
    }
}

impl View<'_> {
    pub fn title(&self) -> String {
        self.puzzle.title.clone().unwrap_or_else(|| self.say("title", &[]))
    }

    /// A phrase of `templates/words/custom.yaml`. Each may use the puzzle's nouns.
    pub fn say(&self, name: &str, values: &[(&str, &dyn std::fmt::Display)]) -> String {
        let Nouns { action, case, .. } = &self.nouns;
        let starts = case.count(self.game.starts);
        let nouns: [(&str, &dyn std::fmt::Display); 5] = [
            ("action", &action.one),
            ("actions", &action.many),
            ("case", &case.one),
            ("cases", &case.many),
            ("starts", &starts),
        ];
        self.words.say(&format!("custom.{name}"), &[values, &nouns].concat())
    }

    pub fn action(&self, action: Action) -> &str {
        &self.game.actions[action as usize].shown
    }
}

impl Explained {
    pub fn view<'a>(&'a self, words: &'a Words) -> View<'a> {
        View { puzzle: &self.puzzle, game: &self.game, words, nouns: Nouns::of(&self.puzzle, words) }
    }
}

impl Explain for Explained {
    fn title(&self, words: &Words) -> String {
        self.view(words).title()
    }

    fn strategy_json(&self) -> Option<StrategyJson> {
        let game = &self.game;
        let action = |&action: &Action| json!(game.actions[action as usize].shown);
        self.played.as_ref().map(|played| match played.sequence() {
            Some(actions) => StrategyJson::sequence(actions.iter().map(action)),
            None => played.replay.to_json(
                action,
                |&outcome| game.outcomes[outcome as usize].shown.clone(),
                |&answer| json!(game.answers[answer as usize].shown),
            ),
        })
    }

    fn facts(&self, words: &Words) -> Map<String, Json> {
        facts::facts(self, &self.view(words))
    }

    fn outline(&self, report: &Report) -> String {
        let view = self.view(Words::built_in());
        let Some(played) = self.played.as_ref().filter(|_| report.status != Status::Unknown) else {
            let state = if report.status == Status::Impossible {
                "there is no strategy"
            } else {
                "no strategy was found"
            };
            return format!("{}: {state}.\n", view.title());
        };
        let strategy = match played.sequence() {
            Some(actions) => actions
                .iter()
                .zip(1..)
                .map(|(&action, step)| format!("{step}. {}\n", view.action(action)))
                .join(""),
            None => Tree::new(&figures::Subject { view: &view, played }, view.words).outline(),
        };
        let (cases, passed) = played.replay.score();
        let mean =
            played.total().map(|total| format!(", {} on average", reasons::decimal(total, self.game.starts)));
        let choices =
            if self.game.opponent_chooses() { ", against every choice of the opponent" } else { "" };
        let length = match report.status {
            Status::Faulty if !played.replay.passes() => "this strategy has a fault".to_owned(),
            _ => format!(
                "at most {}{}",
                view.nouns.action.count(played.replay.steps()),
                mean.unwrap_or_default()
            ),
        };
        let (title, cases, passed) = (view.title(), view.nouns.case.count(cases), grouped(passed));
        format!("{title}: {length}.\n\n{strategy}\nChecked on {cases}{choices}, and right for {passed}.\n")
    }

    fn notation(&self) -> Option<String> {
        let (played, spellings) = (self.played.as_ref()?, Spellings::new(&self.game));
        if let Some(actions) = played.sequence() {
            return Some(actions.into_iter().map(|action| spellings.action(action) + "\n").collect());
        }
        let spelling = Spelling {
            action: &|visit| {
                played.replay.action(visit).map(|&action| spellings.action(action)).unwrap_or_default()
            },
            outcome: &|&outcome| spellings.outcome(outcome),
            verdict: &|&answer| spellings.answer(answer),
        };
        Some(notation::print(&played.replay, &played.labels, &spelling))
    }

    fn figures(&self) -> Vec<Exhibit> {
        figures::offered(self)
    }

    fn figure(&self, name: &str, request: &Request<'_>) -> Result<Vec<Scene>> {
        figures::draw(self, name, request)
    }

    fn graph(&self, name: &str, request: &Request<'_>) -> Result<Option<Graph>> {
        figures::graph(self, name, request)
    }

    fn play(&self, name: &str, request: &Request<'_>) -> Option<Play> {
        figures::play(self, name, request)
    }

    fn tables(&self) -> Vec<Exhibit> {
        tables::offered(self)
    }

    fn table(&self, name: &str, request: &Request<'_>) -> Result<Table> {
        Ok(tables::make(self, name, request))
    }
}
