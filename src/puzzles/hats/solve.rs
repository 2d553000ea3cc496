//! From a puzzle to its report: choose or take a plan, check it, and set it against the bound.

use serde_json::{Map, Value as Json, json};

use super::check::{Score, check, fraction};
use super::explain::{Explained, Unsolved};
use super::named::Named;
use super::notation::Typed;
use super::plan::Plan;
use super::played::Played;
use super::proofread::Proofreader;
use super::setup::{Game, Setup};
use super::{pass, wording};
use crate::game::{Bound, Budget, Evidence, Report, Status, Stopped};
use crate::puzzles::{Explain, Host, Solvable};
use crate::source::phrase::{count, grouped};
use crate::source::{Diagnostic, Result};

pub struct Hats {
    pub setup: Setup,
    pub typed: Option<Typed>,
}

impl Solvable for Hats {
    fn solve(&self, host: &dyn Host) -> Result<(Report, Box<dyn Explain>)> {
        let (setup, budget) = (&self.setup, Budget::new(host.limits(), host));
        let named = match &self.typed {
            Some(Typed::Named(named)) => Some(*named),
            Some(_) => None,
            None => Named::best(setup),
        };
        let plan = match (named, &self.typed) {
            (Some(named), _) => named.plan(setup, &budget),
            (_, Some(Typed::Tables(tables))) => Ok(Plan::Code(tables.code.clone())),
            (_, Some(Typed::Avoid(avoid, _))) => Ok(Plan::Avoid(avoid.clone())),
            (_, Some(Typed::Rule(rule))) => Ok(Plan::Played(Played::of(rule.as_ref(), setup, host)?)),
            _ => pass::solve(setup, &budget).map(Plan::Avoid),
        };
        let (best, bound) = bound(setup);
        budget.announce("checking the strategy on every line of hats".to_owned());
        let explained = plan.and_then(|plan| -> Result<_, Stopped> {
            Ok(Explained {
                checked: check(setup, &plan, &budget)?,
                setup: setup.clone(),
                plan,
                named,
                best: best.clone(),
            })
        });
        Ok(match explained {
            Ok(explained) => (self.report(&explained, bound, &budget), Box::new(explained)),
            Err(stopped) => {
                let report =
                    Report { scores: scores(&Score::Undefined), ..Report::unknown(None, bound, stopped) };
                (report, Box::new(Unsolved { setup: setup.clone(), best }))
            }
        })
    }
}

impl Hats {
    fn report(&self, explained: &Explained, bound: Bound, budget: &Budget<'_>) -> Report {
        let Explained { setup, checked, .. } = explained;
        let mut report = Report::bare(Status::Solved, checked.evidence, None, bound);
        report.scores = scores(&checked.score);
        let example = explained.worst().map(|round| wording::round(setup, &round));
        let fields = ["sure", "expected", "win", "optimal"].into_iter();
        report.witnesses = fields.filter_map(|field| Some((field, example.clone()?))).collect();

        let mut weakness = self.weakness(explained, example.as_deref());
        match &self.typed {
            Some(Typed::Tables(tables)) => {
                let reader = Proofreader::new(setup, tables, budget);
                (report.faults, report.advice) = (reader.faults(), tables.advice.clone());
                weakness = weakness
                    .map(|advice| Diagnostic { span: reader.slip().cloned(), ..advice.help(reader.help()) });
            }
            Some(Typed::Avoid(_, faults)) => report.faults = faults.clone(),
            _ if checked.score == Score::Undefined => {
                let fault = Diagnostic::error("the strategy leaves a prisoner without a call");
                report.faults.push(Diagnostic {
                    notes: Vec::from_iter(example.clone()),
                    ..fault.cases(Vec::from_iter(example))
                });
            }
            _ => {}
        }
        if report.faults.is_empty() {
            report.optimal = explained.is_optimal();
            report.advice.extend(weakness);
        } else {
            report.status = Status::Faulty;
        }
        report
    }

    /// How far an author's strategy is from the bound.
    fn weakness(&self, explained: &Explained, example: Option<&str>) -> Option<Diagnostic> {
        self.typed.as_ref()?;
        let sampled =
            if explained.checked.evidence == Evidence::Sampled { "on a sample of lines, " } else { "" };
        let message = match (&explained.checked.score, &explained.best) {
            (Score::Right { sure, .. }, Score::Right { sure: most, .. }) if sure < most => format!(
                "{sampled}this strategy is sure of {}, which is {} fewer than the best",
                count(sure, "right call"),
                grouped(most - sure)
            ),
            (Score::Win(chance), Score::Win(most)) if chance < most => format!(
                "{sampled}this strategy wins with chance {}, and the bound is {}",
                wording::exact(chance),
                wording::exact(most)
            ),
            _ => return None,
        };
        let help = match Named::best(&self.setup) {
            Some(best) => format!("`strategy: {}` reaches the best", best.name()),
            None => "leave `strategy` out to compare it with the solver's".to_owned(),
        };
        let example = Vec::from_iter(example.map(str::to_owned));
        Some(Diagnostic { notes: example.clone(), ..Diagnostic::advice(message).help(help).cases(example) })
    }
}

fn scores(score: &Score) -> Map<String, Json> {
    let values = match score {
        Score::Right { sure, expected } => [json!(sure), json!(expected.to_string()), Json::Null],
        Score::Win(chance) => [Json::Null, Json::Null, json!(chance.to_string())],
        Score::Undefined => Default::default(),
    };
    ["sure", "expected", "win"].map(String::from).into_iter().zip(values).collect()
}

/// The score that nothing can beat, and why.
fn bound(setup: &Setup) -> (Score, Bound) {
    let (prisoners, colours) = (setup.prisoners, setup.colours.count() as usize);
    let (sure, expected, method, why) = match setup.game {
        Game::Pass => {
            let (chance, bound) = pass::bound(setup);
            return (Score::Win(chance), bound);
        }
        Game::Line => (
            prisoners - 1,
            fraction(prisoners - 1, 1) + fraction(1, colours),
            "first_call",
            "The first caller has heard nothing, and nothing in sight depends on their own hat, so they are",
        ),
        Game::Together => (
            prisoners / colours,
            fraction(prisoners, colours),
            "average",
            "No prisoner learns anything of their own hat, so whatever the plan, each is",
        ),
    };
    let reason = format!(
        "{why} right only 1 time in {}. Hence at most {} can be right on average, and at most {} for sure.",
        grouped(colours),
        wording::exact(&expected),
        grouped(sure)
    );
    (Score::Right { sure, expected }, Bound { steps: None, method, reason })
}
