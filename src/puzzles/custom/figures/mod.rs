//! A custom puzzle's figures, which describe its game to the shared views.

mod board;
mod timeline;
mod tokens;
mod transitions;
mod tree;

use serde_json::json;

use super::explain::Explained;
use crate::figure::{Graph, Scene};
use crate::puzzles::Play;
use crate::source::Result;
use crate::views::tree::{PATH, TREE, Tree};
use crate::views::{Exhibit, Request, diagram};
pub use board::is_playable;
pub use transitions::Transitions;
pub use tree::Subject;

const TIMELINE: Exhibit = Exhibit { name: "timeline", options: &["highlight"] };
const TRANSITIONS: Exhibit = Exhibit { name: "transitions", options: diagram::OPTIONS };
const BOARD: Exhibit = Exhibit { name: "board", options: &[] };

pub fn offered(explained: &Explained) -> Vec<Exhibit> {
    match &explained.played {
        Some(played)
            if played.replay.visits().iter().all(|visit| visit.next().len() <= 1)
                && played.replay.steps() > 1 =>
        {
            vec![TIMELINE, TREE, PATH, TRANSITIONS, BOARD]
        }
        Some(_) => vec![TREE, PATH, TIMELINE, TRANSITIONS, BOARD],
        None if explained.game.case_changes() => vec![TRANSITIONS, BOARD],
        None => vec![BOARD],
    }
}

pub fn draw(explained: &Explained, name: &str, request: &Request<'_>) -> Result<Vec<Scene>> {
    let view = explained.view(request.words);
    let subject = explained.played.as_ref().map(|played| Subject { view: &view, played });
    match (name, &subject) {
        ("tree", Some(subject)) => Tree::new(subject, request.words).figure(request),
        ("path", Some(subject)) => Tree::new(subject, request.words).path_figure(request),
        ("timeline", Some(subject)) => Ok(vec![timeline::draw(subject, request)?]),
        ("transitions", _) => Ok(vec![Transitions::new(&view, subject.as_ref()).draw(request)?]),
        _ => Ok(vec![board::draw(&view, request)]),
    }
}

pub fn graph(explained: &Explained, name: &str, request: &Request<'_>) -> Result<Option<Graph>> {
    let view = explained.view(request.words);
    let subject = explained.played.as_ref().map(|played| Subject { view: &view, played });
    match (name, &subject) {
        ("tree", Some(subject)) => Tree::new(subject, request.words).graph(request).map(Some),
        ("transitions", _) => Transitions::new(&view, subject.as_ref()).graph().map(Some),
        _ => Ok(None),
    }
}

pub fn play(explained: &Explained, name: &str, request: &Request<'_>) -> Option<Play> {
    let view = explained.view(request.words);
    let subject = explained.played.as_ref().map(|played| Subject { view: &view, played });
    let (player, data) = match (name, &subject) {
        ("tree", Some(subject)) => ("tree", Tree::new(subject, request.words).play(request)?),
        ("timeline", Some(subject)) => {
            ("timeline", timeline::of(subject, request).ok()?.0.play_data(request))
        }
        ("board", _) => ("custom", board::play_data(&view, &explained.finding)?),
        _ => return None,
    };
    Some(Play { players: vec![player], data: json!({player: data}) })
}
