//! All that is shown of a table puzzle: figures, tables, page variables and play.

mod facts;
mod pictures;
mod tables;
mod telling;
mod timeline;
mod tree;
mod types;

use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::dodge::Dodge;
use super::keys::Setup;
use super::{Game, Played};
use crate::figure::{Graph, Scene, Sheet, Words};
use crate::game::{Report, StrategyJson};
use crate::puzzles::{Explain, Play};
use crate::source::Result;
use crate::source::phrase::grouped;
use crate::views::timeline::Timeline;
use crate::views::tree::{PATH, TREE, Tree};
use crate::views::{Exhibit, Extent, Request, Table, diagram};
use timeline::{MOST_UNFOLDED, Story};
use tree::Branching;
use types::Transitions;

pub struct Shown {
    pub(super) setup: Arc<Setup>,
    /// There is none for a puzzle that is too large to list.
    pub(super) game: Option<Arc<Game>>,
    pub(super) dodge: Option<Dodge>,
    pub(super) played: Played,
}

const fn plain(name: &'static str) -> Exhibit {
    Exhibit { name, options: &[] }
}

fn offered<const N: usize>(exhibits: [(bool, Exhibit); N]) -> Vec<Exhibit> {
    exhibits.into_iter().filter(|(is_offered, _)| *is_offered).map(|(_, exhibit)| exhibit).collect()
}

impl Shown {
    fn story<'a>(&'a self, words: &'a Words) -> Option<Story<'a>> {
        let Played::Blind(outcome) = &self.played else { return None };
        let sweep = outcome.sweep.as_ref().filter(|sweep| sweep.counts()[0] > 0)?;
        Some(Story { shown: self, game: self.game.as_ref()?, outcome, sweep, words })
    }

    fn branching<'a>(&'a self, words: &'a Words) -> Option<Branching<'a>> {
        let Played::Hands(outcome) = &self.played else { return None };
        (!outcome.plan.steps.is_empty()).then(|| Branching::new(self, outcome, words))
    }

    fn transitions<'a>(&'a self, words: &'a Words) -> Option<Transitions<'a>> {
        let game = self.game.as_ref().filter(|game| self.setup.hands == 0 && game.types.list.len() > 1)?;
        Some(Transitions { shown: self, game, moves: self.moves(), words })
            .filter(|machine| !machine.moves.is_empty())
    }

    fn timeline_of(story: &Story<'_>, request: &Request<'_>) -> Result<Timeline> {
        let folds = request.options.flag("fold")?.unwrap_or(story.sweep.played() > MOST_UNFOLDED);
        Ok(story.timeline(folds, if request.extent == Extent::Page { 48 } else { 2000 }))
    }

    fn timeline_figure(&self, story: &Story<'_>, request: &Request<'_>) -> Result<Scene> {
        let words = request.words;
        let title = if story.sweep.passes() { "table.timeline.title" } else { "table.timeline.faulty" };
        let mut sheet =
            Sheet::new(request.width, words.say(title, &[("count", &grouped(story.sweep.played()))]));
        sheet.note(words.get(if story.has_families() {
            "table.timeline.families"
        } else {
            "table.timeline.intro"
        }));
        if story.has_families() {
            sheet.add(self.move_legend(sheet.room(), words));
        } else {
            sheet.legend(self.face_legend(words));
        }
        Ok(Self::timeline_of(story, request)?.draw(sheet, request))
    }

    fn transitions_figure(&self, machine: &Transitions<'_>, request: &Request<'_>) -> Result<Scene> {
        let words = request.words;
        let mut sheet = Sheet::new(request.width, words.get("table.transitions.title"));
        sheet.note(words.get("table.transitions.intro"));
        sheet.add(self.move_legend(sheet.room(), words));
        sheet.legend(self.face_legend(words));
        diagram::draw(machine, sheet, request)
    }
}

impl Explain for Shown {
    fn title(&self, words: &Words) -> String {
        let board = &self.setup.board;
        let phrase = match board.faces {
            _ if !board.face_names.is_empty() => "table.title.places",
            2 => "table.title.coins",
            _ => "table.title.dials",
        };
        let title = words.say(phrase, &[("count", &grouped(board.coins)), ("faces", &board.faces)]);
        match self.setup.hands {
            0 => title,
            hands => words.say("table.title.hands", &[("title", &title), ("count", &hands)]),
        }
    }

    fn strategy_json(&self) -> Option<StrategyJson> {
        match &self.played {
            Played::Blind(outcome) => outcome.sweep.as_ref().map(|sweep| {
                let turns = sweep.order().iter().map(|&action| &outcome.script.moves[action].turns);
                StrategyJson::sequence(turns.take_while(|turns| !turns.is_empty()))
            }),
            Played::Hands(outcome) => Some(Branching::new(self, outcome, Words::built_in()).json()),
            Played::Not => None,
        }
    }

    fn facts(&self, words: &Words) -> Map<String, Json> {
        self.variables(words).as_object().cloned().unwrap_or_default()
    }

    fn outline(&self, report: &Report) -> String {
        self.summary(report)
    }

    fn notation(&self) -> Option<String> {
        match &self.played {
            Played::Blind(outcome) => outcome.sweep.as_ref().map(|_| outcome.script.notation()),
            Played::Hands(outcome) => Some(outcome.plan.notation(&self.setup.board)),
            Played::Not => None,
        }
    }

    fn figures(&self) -> Vec<Exhibit> {
        let words = Words::built_in();
        let (has_tree, story) = (self.branching(words).is_some(), self.story(words));
        let (transitions, timeline) = (
            Exhibit { name: "transitions", options: diagram::OPTIONS },
            Exhibit { name: "timeline", options: &["fold"] },
        );
        let has_diagram = self.transitions(words).is_some();
        let is_small = self.game.as_ref().is_some_and(|game| game.types.list.len() <= 8);
        let diagram_leads =
            has_diagram && is_small && story.as_ref().is_none_or(|story| story.sweep.passes());
        offered([
            (has_tree, TREE),
            (has_tree, PATH),
            (diagram_leads, transitions),
            (story.is_some(), timeline),
            (self.dodge.is_some(), plain("dodge")),
            (has_diagram && !diagram_leads, transitions),
            (self.game.is_some(), plain("types")),
            (true, plain("setup")),
        ])
    }

    fn figure(&self, name: &str, request: &Request<'_>) -> Result<Vec<Scene>> {
        let words = request.words;
        let scene = match name {
            "tree" | "path" => {
                let draw = |subject| {
                    if name == "tree" {
                        Tree::new(&subject, words).figure(request)
                    } else {
                        Tree::new(&subject, words).path_figure(request)
                    }
                };
                return self.branching(words).map_or(Ok(Vec::new()), draw);
            }
            "transitions" => self
                .transitions(words)
                .map(|machine| self.transitions_figure(&machine, request))
                .transpose()?,
            "timeline" => self.story(words).map(|story| self.timeline_figure(&story, request)).transpose()?,
            "dodge" => self.dodge.as_ref().map(|dodge| self.dodge_figure(dodge, request)),
            "types" => self.game.as_ref().map(|game| self.types_figure(game, request)),
            _ => Some(self.setup_figure(request)),
        };
        Ok(scene.into_iter().collect())
    }

    fn graph(&self, name: &str, request: &Request<'_>) -> Result<Option<Graph>> {
        let words = request.words;
        match name {
            "tree" => {
                self.branching(words).map(|subject| Tree::new(&subject, words).graph(request)).transpose()
            }
            "transitions" => self
                .transitions(words)
                .map(|machine| diagram::graph(&machine, self.title(words), words))
                .transpose(),
            _ => Ok(None),
        }
    }

    fn play(&self, name: &str, request: &Request<'_>) -> Option<Play> {
        let words = request.words;
        let (player, data) = match name {
            "tree" => ("tree", Tree::new(&self.branching(words)?, words).play(request)?),
            "timeline" => {
                ("timeline", Self::timeline_of(&self.story(words)?, request).ok()?.play_data(request))
            }
            "setup" | "transitions" => ("table", self.play_data(words)?),
            _ => return None,
        };
        Some(Play { players: vec![player], data: Json::from_iter([(player, data)]) })
    }

    fn tables(&self) -> Vec<Exhibit> {
        let (words, is_blind) = (Words::built_in(), matches!(self.played, Played::Blind(_)));
        offered([
            (self.transitions(words).is_some(), plain("transitions")),
            (self.story(words).is_some(), plain("steps")),
            (self.game.is_some(), plain("types")),
            (!self.moves().is_empty(), plain("moves")),
            (is_blind && self.dodge.is_none(), plain("families")),
            (is_blind && self.dodge.is_some(), plain("dodges")),
        ])
    }

    fn table(&self, name: &str, request: &Request<'_>) -> Result<Table> {
        let words = request.words;
        let (title, corner) =
            (words.get("table.transitions.title").to_owned(), words.get("table.transitions.corner"));
        let table = match (name, &self.game, &self.played) {
            ("transitions", ..) => {
                self.transitions(words).map(|machine| diagram::table(&machine, title, corner, request))
            }
            ("steps", ..) => self.story(words).map(|story| tables::steps(&story)),
            ("types", Some(game), _) => Some(tables::types(game, words)),
            ("families", Some(game), Played::Blind(outcome)) => Some(tables::families(game, outcome, words)),
            ("dodges", Some(game), Played::Blind(outcome)) => Some(tables::dodges(game, outcome, words)),
            _ => Some(self.moves_table(words)),
        };
        Ok(table.unwrap_or_default())
    }
}
