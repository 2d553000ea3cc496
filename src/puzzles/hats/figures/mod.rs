//! The figures of a hats puzzle.

mod cells;
mod chances;
mod line;
mod notes;
mod outcomes;
mod play;
mod strip;
#[cfg(test)]
mod tests;
mod transitions;
mod wardrobe;

use super::explain::Explained;
use super::plan::Plan;
use super::setup::Game;
use crate::figure::{Graph, Scene};
use crate::puzzles::Play;
use crate::source::Result;
use crate::views::{Exhibit, Request, diagram};

pub fn offered(explained: &Explained) -> Vec<Exhibit> {
    let all: [(&str, &[&str], bool); 5] = [
        ("line", &["hats", "highlight", "shown"], true),
        ("transitions", diagram::OPTIONS, matches!(explained.plan, Plan::Code(_))),
        ("shares", &[], matches!(explained.plan, Plan::Shares(_))),
        ("outcomes", &[], outcomes::team(explained).is_some()),
        ("chart", &["to"], explained.setup.game != Game::Together),
    ];
    all.into_iter()
        .filter(|&(.., applies)| applies)
        .map(|(name, options, _)| Exhibit { name, options })
        .collect()
}

pub fn draw(explained: &Explained, name: &str, request: &Request<'_>) -> Result<Scene> {
    match (name, &explained.plan) {
        ("transitions", Plan::Code(code)) => transitions::draw(explained, code, request),
        ("shares", Plan::Shares(code)) => Ok(outcomes::shares(explained, code, request)),
        ("outcomes", _) => Ok(outcomes::draw(explained, request)),
        ("chart", _) => chances::draw(explained, request),
        _ => line::draw(explained, request),
    }
}

pub fn graph(explained: &Explained, name: &str, request: &Request<'_>) -> Result<Option<Graph>> {
    match (name, &explained.plan) {
        ("transitions", Plan::Code(code)) => transitions::graph(explained, code, request.words).map(Some),
        _ => Ok(None),
    }
}

pub fn play(explained: &Explained, name: &str, request: &Request<'_>) -> Option<Play> {
    (name == "line").then(|| play::data(explained, request))?.map(|data| Play { players: vec!["hats"], data })
}
