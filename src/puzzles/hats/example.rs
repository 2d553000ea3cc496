//! The line of hats that figures and write-ups work through.

use itertools::Itertools;

use super::check::Score;
use super::colours::Colour;
use super::explain::Explained;
use super::pass::MARKED;
use super::plan::{Plan, Round};
use super::setup::{Dice, Game};
use crate::source::phrase::{count, grouped};
use crate::source::{Diagnostic, Result};
use crate::views::Options;

const TRIES: u64 = 40;
/// Far enough down a line to have heard some calls, and to see some hats.
const USUAL_FOCUS: usize = 3;

pub struct Example {
    pub round: Round,
    /// The place of the prisoner whose thinking is shown.
    pub focus: usize,
}

impl Explained {
    /// A weak or faulty strategy is shown where it fails, and a good one on a line with some variety.
    pub fn example(&self) -> Example {
        let shows_failure =
            self.checked.score == Score::Undefined || !(self.is_optimal() || self.setup.game == Game::Pass);
        self.focused(self.worst().filter(|_| shows_failure).unwrap_or_else(|| self.typical()))
    }

    /// The example with the options `hats` and `highlight` applied.
    pub fn chosen_example(&self, options: &Options) -> Result<Example> {
        let mut example = match options.text("hats") {
            None => self.example(),
            Some("worst") => self.worst().map_or_else(|| self.example(), |round| self.focused(round)),
            Some(typed) => self.focused(self.plan.play(&self.setup, &self.typed_line(typed)?)),
        };
        if let Some(number) = options.number("highlight")? {
            example.focus = (0..self.setup.prisoners)
                .find(|&place| self.setup.number(place) == number)
                .ok_or_else(|| {
                    let error = Diagnostic::error(format!("there is no prisoner {number}"));
                    error.help(format!("give a number from 1 to {}", grouped(self.setup.prisoners))).wrong()
                })?;
        }
        Ok(example)
    }

    /// A list that is too short repeats.
    fn typed_line(&self, typed: &str) -> Result<Vec<Colour>> {
        let colours = &self.setup.colours;
        let names = if typed.contains(',') {
            typed.split(',').collect_vec()
        } else {
            typed.split_whitespace().collect()
        };
        let hats: Vec<Colour> = names
            .iter()
            .map(|name| colours.find(name).ok_or_else(|| colours.unknown(name.trim()).wrong()))
            .try_collect()?;
        if hats.is_empty() || hats.len() > self.setup.prisoners {
            let error = Diagnostic::error(format!(
                "`hats` lists {} for {}",
                count(hats.len(), "hat"),
                count(self.setup.prisoners, "prisoner")
            ));
            return Err(error.help("list a colour for each prisoner, or a pattern to repeat").wrong());
        }
        let line = hats.into_iter().cycle().take(self.setup.prisoners).collect_vec();
        if matches!(&self.plan, Plan::Played(played) if !played.lines().contains(line.as_slice())) {
            let error = Diagnostic::error("the rule was not played on this line of hats");
            return Err(error
                .help("leave `hats` out, or use fewer prisoners so that every line is played")
                .wrong());
        }
        Ok(line)
    }

    fn typical(&self) -> Round {
        let setup = &self.setup;
        let play = |hats: Vec<Colour>| self.plan.play(setup, &hats);
        let mut lines: Box<dyn Iterator<Item = Vec<Colour>>> = match &self.plan {
            Plan::Played(played) => {
                Box::new(played.lines().skip(played.lines().len() / 3).take(1000).map(<[_]>::to_vec))
            }
            _ => Box::new((0..TRIES).map(|seed| setup.random_line(&mut Dice(seed)))),
        };
        let varies = |hats: &[Colour], colours: usize| {
            hats.iter().unique().count() >= colours.min(hats.len()).min(setup.colours.count() as usize)
        };
        let is_varied = |hats: &Vec<Colour>| {
            varies(&hats[hats.len().min(2) - 1..hats.len().min(4)], 3)
                && varies(&hats[hats.len().saturating_sub(3)..], 2)
        };
        let found = lines
            .by_ref()
            .filter(is_varied)
            .map(play)
            .find(|round| setup.game != Game::Pass || round.is_won());
        found.unwrap_or_else(|| match &self.plan {
            Plan::Played(played) => play(played.lines().next().unwrap_or_default().to_vec()),
            _ => play((0..setup.prisoners).map(|place| if place == 0 { MARKED } else { 1 }).collect()),
        })
    }

    fn focused(&self, round: Round) -> Example {
        let places = || 0..self.setup.prisoners;
        let telling = match (self.setup.game, &self.plan) {
            (Game::Line, Plan::Code(_)) => round.wrong().find(|&place| place > 0),
            (Game::Line, _) => None,
            (Game::Together, _) => places().find(|&place| round.is_right(place)),
            (Game::Pass, _) => places().find(|&place| round.turns[place].call.colour().is_some()),
        };
        let focus = round.stuck().or(telling).unwrap_or(USUAL_FOCUS.min(self.setup.prisoners / 2));
        Example { round, focus }
    }
}
