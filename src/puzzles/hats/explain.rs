//! What can be shown of a hats puzzle.

use serde_json::{Map, Value as Json, json};

use super::check::{Checked, Score};
use super::code::Lookup;
use super::named::Named;
use super::pass::Avoid;
use super::plan::{Plan, Round};
use super::setup::{Game, Setup};
use super::{facts, figures, notation, outline, tables};
use crate::figure::{Graph, Scene, Words};
use crate::game::{Evidence, Report, StrategyJson};
use crate::puzzles::{Explain, Play};
use crate::source::phrase::grouped;
use crate::source::{Diagnostic, Result};
use crate::views::{Exhibit, Request, Table};

/// A plan that has been through the checker.
pub struct Explained {
    pub setup: Setup,
    pub plan: Plan,
    pub named: Option<Named>,
    pub checked: Checked,
    /// The score that nothing can beat.
    pub best: Score,
}

impl Explained {
    pub fn is_optimal(&self) -> bool {
        self.checked.score == self.best && self.checked.evidence != Evidence::Sampled
    }

    pub fn worst(&self) -> Option<Round> {
        self.checked.worst.as_ref().map(|hats| self.plan.play(&self.setup, hats))
    }

    /// The strategy's own name, or else that of its form.
    pub fn name(&self) -> &'static str {
        match (self.named, &self.plan) {
            (Some(named), _) => named.name(),
            (None, Plan::Avoid(Avoid::Lines { .. })) => "list",
            (None, Plan::Avoid(Avoid::Checks { lost, .. })) => {
                if lost == &[0] {
                    "hamming"
                } else {
                    "checks"
                }
            }
            (None, Plan::Played(_)) => "rule",
            (None, _) => "tables",
        }
    }

    fn plan_json(&self) -> Json {
        let colours = &self.setup.colours;
        let calls = |table: &Lookup| {
            table.iter().map(|call| json!(call.map(|call| colours.name(call)))).collect::<Json>()
        };
        let mut strategy = match &self.plan {
            Plan::Code(code) | Plan::Shares(code) if colours.have_names() || self.named.is_none() => {
                let weights: Map<_, _> = (0..)
                    .zip(&code.weights)
                    .map(|(colour, weight)| (colours.name(colour), json!(weight)))
                    .collect();
                let announce = (self.setup.game == Game::Line).then(|| calls(&code.announce));
                json!({"weights": weights, "announce": announce, "decode": calls(&code.decode)})
            }
            Plan::Avoid(Avoid::Checks { labels, lost }) => json!({"labels": labels, "avoid": lost}),
            Plan::Avoid(Avoid::Lines { players, lost }) => {
                let team = self.setup.with_prisoners(*players);
                let names =
                    |index| team.line(index).into_iter().map(|hat| colours.name(hat)).collect::<Json>();
                json!({"avoid": lost.ones().map(names).collect::<Json>()})
            }
            _ => json!({}),
        };
        strategy["name"] = self.name().into();
        strategy
    }
}

fn title(setup: &Setup, words: &Words) -> String {
    let values: [(&str, &dyn std::fmt::Display); 2] =
        [("prisoners", &grouped(setup.prisoners)), ("colours", &grouped(setup.colours.count()))];
    words.say(&format!("hats.title_{}", setup.game.name()), &values)
}

pub fn keys_json(setup: &Setup) -> Map<String, Json> {
    facts::object(
        json!({"prisoners": setup.prisoners, "colours": setup.colours.count(), "game": setup.game.name()}),
    )
}

impl Explain for Explained {
    fn title(&self, words: &Words) -> String {
        title(&self.setup, words)
    }

    fn json(&self) -> Map<String, Json> {
        keys_json(&self.setup)
    }

    fn strategy_json(&self) -> Option<StrategyJson> {
        Some(StrategyJson::Other(self.plan_json()))
    }

    fn facts(&self, _words: &Words) -> Map<String, Json> {
        facts::of_puzzle(&self.setup, &self.best).into_iter().chain(facts::of_plan(self)).collect()
    }

    fn outline(&self, report: &Report) -> String {
        outline::outline(self, report)
    }

    fn notation(&self) -> Option<String> {
        Some(notation::print(&self.setup, &self.plan, self.named.map(Named::name)))
    }

    fn figures(&self) -> Vec<Exhibit> {
        figures::offered(self)
    }

    fn figure(&self, name: &str, request: &Request<'_>) -> Result<Vec<Scene>> {
        Ok(vec![figures::draw(self, name, request)?])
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
        Ok(tables::make(self, name, request.words))
    }
}

/// A puzzle on which the budget ran out. Only its bound is known.
pub struct Unsolved {
    pub setup: Setup,
    pub best: Score,
}

fn nothing_to_show() -> crate::source::Error {
    Diagnostic::error("there is no checked strategy to show").limit()
}

impl Explain for Unsolved {
    fn title(&self, words: &Words) -> String {
        title(&self.setup, words)
    }

    fn json(&self) -> Map<String, Json> {
        keys_json(&self.setup)
    }

    fn strategy_json(&self) -> Option<StrategyJson> {
        None
    }

    fn facts(&self, _words: &Words) -> Map<String, Json> {
        facts::of_puzzle(&self.setup, &self.best)
    }

    fn outline(&self, _report: &Report) -> String {
        format!("{}\n\nA limit was reached before a strategy was checked.", self.title(Words::built_in()))
    }

    fn notation(&self) -> Option<String> {
        None
    }

    fn figures(&self) -> Vec<Exhibit> {
        Vec::new()
    }

    fn figure(&self, _name: &str, _request: &Request<'_>) -> Result<Vec<Scene>> {
        Err(nothing_to_show())
    }

    fn graph(&self, _name: &str, _request: &Request<'_>) -> Result<Option<Graph>> {
        Err(nothing_to_show())
    }

    fn play(&self, _name: &str, _request: &Request<'_>) -> Option<Play> {
        None
    }

    fn tables(&self) -> Vec<Exhibit> {
        Vec::new()
    }

    fn table(&self, _name: &str, _request: &Request<'_>) -> Result<Table> {
        Err(nothing_to_show())
    }
}
