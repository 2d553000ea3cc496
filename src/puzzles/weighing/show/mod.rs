//! All that is shown of a weighing puzzle: words, JSON, figures, tables and play. Start at [`Shown`].

mod facts;
mod fixed;
mod openings;
mod pictures;
mod subject;
mod tables;
mod wording;

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::coins::Coin;
use super::notation::spelling::{self, Manner};
use super::rules::{Balance, Direction, Reading, Verdict, Weighing};
use crate::figure::{Graph, Scene, Words};
use crate::game::{Replay, Report, Rules, Status, StrategyJson};
use crate::puzzles::notation::{Spelling, print};
use crate::puzzles::{Explain, Play};
use crate::source::phrase::{count, grouped};
use crate::source::{Diagnostic, Result};
use crate::views::tree::{self, Tree};
use crate::views::{Exhibit, Request, Table};
use subject::{Look, Weighings};
pub use wording::case_name;

const TREE: Exhibit = Exhibit {
    name: tree::TREE.name,
    options: &["state", "depth", "highlight", "fold", "worksheet", "style", "signs"],
};
const PATH: Exhibit = Exhibit { name: tree::PATH.name, options: &["highlight", "style", "signs"] };
const WEIGHINGS: Exhibit = Exhibit { name: "weighings", options: &[] };
const OPENINGS: Exhibit = Exhibit { name: "openings", options: &[] };
const CASES: Exhibit = Exhibit { name: "cases", options: &["signs"] };
const ANSWERS: Exhibit = Exhibit { name: "answers", options: &["signs"] };

/// A reader can try weighings of their own on puzzles up to this size.
const MOST_COINS_IN_PLAY: u32 = 42;
const MOST_CASES_IN_PLAY: usize = 1000;

pub struct Shown {
    pub balance: Arc<Balance>,
    pub played: Option<Played>,
    pub lower_bound: Option<u32>,
}

/// A strategy that has been through the checker.
pub struct Played {
    pub replay: Replay<Balance>,
    pub labels: Vec<Option<String>>,
    pub flaws: Vec<Option<String>>,
    pub is_fixed: bool,
    pub manner: Manner,
}

impl Played {
    /// The weighings of a fixed strategy, each with the first visit that makes it.
    fn sequence(&self) -> Vec<(usize, &Weighing)> {
        let visits =
            std::iter::successors(Some(0), |&visit| Some(self.replay.visits()[visit].next().first()?.1));
        visits.filter_map(|visit| Some((visit, self.replay.action(visit)?))).collect()
    }
}

impl Shown {
    fn subject<'a>(&'a self, words: &'a Words, look: Look) -> Option<Weighings<'a>> {
        Some(Weighings { balance: &self.balance, played: self.played.as_ref()?, words, look })
    }

    fn subject_for<'a>(&'a self, request: &Request<'a>) -> Result<Weighings<'a>> {
        self.subject(request.words, Look::of(request.options)?)
            .ok_or_else(|| Diagnostic::error("there is no strategy to show").wrong())
    }

    fn names(&self, coins: impl IntoIterator<Item = Coin>) -> Json {
        coins.into_iter().map(|coin| self.balance.coins.name(coin)).collect()
    }

    fn action_json(&self, weighing: &Weighing) -> Json {
        let pan = |coins: &[Coin]| self.names(coins.iter().copied());
        weighing
            .scales()
            .iter()
            .map(|[left, right]| Json::from_iter([("left", pan(left)), ("right", pan(right))]))
            .collect()
    }

    fn played_json(&self, played: &Played) -> StrategyJson {
        if played.is_fixed {
            return StrategyJson::sequence(
                played.sequence().iter().map(|(_, weighing)| self.action_json(weighing)),
            );
        }
        let verdict = |verdict: &Verdict| {
            let direction = verdict
                .direction
                .map(|direction| if direction == Direction::Heavier { "heavier" } else { "lighter" });
            Json::from_iter([
                ("fake", verdict.fakes.clone().map_or(Json::Null, |fakes| self.names(fakes))),
                ("direction", direction.into()),
            ])
        };
        played.replay.to_json(
            |weighing| self.action_json(weighing),
            |reading: &Reading| spelling::outcome(reading, Manner::Plain),
            verdict,
        )
    }

    /// What `weighing.js` needs to let a reader weigh against an opponent.
    fn game(&self, words: &Words) -> Option<Json> {
        let (balance, starts) = (&*self.balance, self.balance.starts());
        if balance.coins.total() > MOST_COINS_IN_PLAY
            || starts.len() > MOST_CASES_IN_PLAY
            || balance.conclude(&starts).is_some()
        {
            return None;
        }
        let mut answers = Vec::new();
        let case = |&case| {
            let truth = balance.truth(case);
            let answer =
                answers.iter().position(|known| *known == balance.answer(case)).unwrap_or_else(|| {
                    answers.push(balance.answer(case));
                    answers.len() - 1
                });
            json!([
                truth.fakes,
                truth.direction.map_or(0, Direction::sign),
                answer,
                case_name(balance, case, words)
            ])
        };
        let phrases = words
            .group("weighing")
            .into_iter()
            .filter(|(name, _)| name.starts_with("play_") || name.starts_with("tilt_"));
        Some(json!({
            "coins": self.names(0..balance.coins.total()),
            "cases": starts.iter().map(case).collect::<Json>(),
            "scales": balance.settings.scales,
            "lies": balance.settings.lies,
            "best": self.lower_bound,
            "words": phrases.collect::<Json>(),
        }))
    }
}

impl Explain for Shown {
    fn title(&self, words: &Words) -> String {
        wording::title(&self.balance, words)
    }

    fn json(&self) -> Map<String, Json> {
        let coins = &self.balance.coins;
        let fields = [("coins", self.names(coins.suspects())), ("genuine", self.names(coins.spares()))];
        fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    fn strategy_json(&self) -> Option<StrategyJson> {
        self.played.as_ref().map(|played| self.played_json(played))
    }

    fn facts(&self, words: &Words) -> Map<String, Json> {
        facts::of(self, words)
    }

    fn outline(&self, report: &Report) -> String {
        let words = Words::built_in();
        let title = self.title(words);
        let cases = count(report.cases.unwrap_or(0), "case");
        let Some(subject) = self.subject(words, Look::default()) else {
            return match (report.status, self.balance.settings.budget.zip(self.lower_bound)) {
                (Status::Unknown, _) => format!("{title}: no answer within the limits."),
                (_, Some((most, least))) => {
                    format!("{title}: impossible in {}; it takes at least {least}.", count(most, "weighing"))
                }
                (_, None) => format!("{title}: impossible."),
            };
        };
        let steps = count(report.steps.unwrap_or(0), "weighing");
        let (verdict, checked) = match report.status {
            Status::Faulty => (
                "this strategy is faulty".to_owned(),
                format!("{} of {cases} end right", grouped(report.cases_passed.unwrap_or(0))),
            ),
            _ if report.optimal => {
                (format!("{steps}, which is optimal"), format!("replayed on {cases}, and each ends right"))
            }
            _ => (
                format!("{steps}; at least {} needed", self.lower_bound.unwrap_or(0)),
                format!("replayed on {cases}, and each ends right"),
            ),
        };
        let strategy = if subject.played.is_fixed {
            fixed::outline(&subject)
        } else {
            Tree::new(&subject, words).outline()
        };
        format!("{title}: {verdict}.\n\n{strategy}\nChecked: {checked}.")
    }

    fn notation(&self) -> Option<String> {
        let (balance, played) = (&*self.balance, self.played.as_ref()?);
        let action = |visit: usize, manner: Manner| {
            let scales = played.replay.action(visit).map_or(&[][..], Weighing::scales);
            spelling::weighing(balance, scales, &played.replay.visits()[visit].cases, manner)
        };
        if played.is_fixed && !played.sequence().is_empty() {
            return Some(
                played.sequence().iter().map(|&(visit, _)| action(visit, Manner::Plain) + "\n").join(""),
            );
        }
        let spelling = Spelling {
            action: &|visit| action(visit, played.manner),
            outcome: &|reading| spelling::outcome(reading, played.manner),
            verdict: &|verdict| spelling::verdict(balance, verdict, played.manner),
        };
        Some(print(&played.replay, &played.labels, &spelling))
    }

    fn figures(&self) -> Vec<Exhibit> {
        let is_fixed =
            self.played.as_ref().is_some_and(|played| played.is_fixed && played.replay.steps() > 0);
        let offered = [
            (is_fixed, WEIGHINGS),
            (self.played.is_some(), TREE),
            (self.played.is_some(), PATH),
            (openings::apply_to(self), OPENINGS),
        ];
        offered.into_iter().filter_map(|(is_offered, figure)| is_offered.then_some(figure)).collect()
    }

    fn figure(&self, name: &str, request: &Request<'_>) -> Result<Vec<Scene>> {
        if name == OPENINGS.name {
            return Ok(vec![openings::figure(self, request)]);
        }
        let subject = self.subject_for(request)?;
        match name {
            _ if name == WEIGHINGS.name => Ok(vec![fixed::figure(&subject, request)]),
            _ if name == PATH.name => Tree::new(&subject, request.words).path_figure(request),
            _ => Tree::new(&subject, request.words).figure(request),
        }
    }

    fn graph(&self, name: &str, request: &Request<'_>) -> Result<Option<Graph>> {
        // The main figure of a fixed strategy is a list, but its graph is still the tree.
        let is_tree = name == TREE.name || name == WEIGHINGS.name;
        is_tree.then(|| Tree::new(&self.subject_for(request)?, request.words).graph(request)).transpose()
    }

    fn play(&self, name: &str, request: &Request<'_>) -> Option<Play> {
        let is_part = ["state", "worksheet"]
            .iter()
            .any(|option| request.options.text(option).is_some_and(|value| value != "false"));
        if name != self.figures().first()?.name && name != TREE.name || is_part {
            return None;
        }
        let subject = self.subject(request.words, Look::default());
        let tree = subject.as_ref().and_then(|subject| Tree::new(subject, request.words).play(request));
        let parts: Vec<(&'static str, Json)> = [("tree", tree), ("weighing", self.game(request.words))]
            .into_iter()
            .filter_map(|(player, data)| Some((player, data?)))
            .collect();
        (!parts.is_empty()).then(|| Play {
            players: parts.iter().map(|&(player, _)| player).collect(),
            data: parts.into_iter().collect(),
        })
    }

    fn tables(&self) -> Vec<Exhibit> {
        let offered = [
            (self.played.is_some(), CASES),
            (self.played.is_some(), ANSWERS),
            (openings::apply_to(self), OPENINGS),
        ];
        offered.into_iter().filter_map(|(is_offered, table)| is_offered.then_some(table)).collect()
    }

    fn table(&self, name: &str, request: &Request<'_>) -> Result<Table> {
        Ok(match name {
            _ if name == OPENINGS.name => openings::table(self, request.words),
            _ if name == ANSWERS.name => tables::answers(&self.subject_for(request)?),
            _ => tables::cases(&self.subject_for(request)?),
        })
    }
}
