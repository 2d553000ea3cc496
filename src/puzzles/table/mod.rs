//! Coins on a table that spins after every move.
//!
//! [`blind`] is the game without hands, which a construction always settles; [`hands`] is the game
//! in which the player feels before turning, which is searched. [`dodge`] proves either impossible.

mod blind;
mod board;
mod claims;
mod dodge;
mod hands;
mod keys;
mod moves;
mod show;
#[cfg(test)]
mod tests;
mod types;

use std::sync::Arc;

use super::{Explain, Host, Kind, Solvable};
use crate::game::{Budget, Report, Status};
use crate::source::phrase::{count, grouped};
use crate::source::{Diagnostic, Error, Result};
use board::{Board, Patterns};
use dodge::Dodge;
use keys::Setup;
use show::Shown;
use types::Types;

pub const KIND: Kind = Kind {
    name: "table",
    keys: keys::KEYS,
    read: |fields, _| Ok(Arc::new(Spinning(Arc::new(Setup::read(fields)?)))),
};

/// A puzzle that is impossible by its numbers has its arrangements listed, for figures, only up to here.
const MOST_LISTED_IN_VAIN: u64 = 4096;

struct Spinning(Arc<Setup>);

/// A puzzle that is small enough to list.
struct Game {
    setup: Arc<Setup>,
    patterns: Patterns,
    types: Types,
}

/// How the puzzle was played, if it was.
enum Played {
    Blind(Box<blind::Outcome>),
    Hands(Box<hands::Outcome>),
    Not,
}

impl Solvable for Spinning {
    fn solve(&self, host: &dyn Host) -> Result<(Report, Box<dyn Explain>)> {
        let setup = self.0.clone();
        let dodge = Dodge::from_numbers(&setup);
        let has_claims = setup.strategy.is_some() || setup.transitions.is_some() || !setup.types.is_empty();
        let is_large = setup.board.arrangements().is_none_or(|size| size > MOST_LISTED_IN_VAIN);
        if let Some(bound) =
            dodge.as_ref().filter(|_| is_large && !has_claims).map(|dodge| dodge.bound(&setup))
        {
            let report = Report::impossible(setup.board.cases(), bound);
            return Ok((report, Box::new(Shown { setup, game: None, dodge, played: Played::Not })));
        }
        let patterns = Patterns::of(&setup.board).ok_or_else(|| too_large(&setup, dodge.is_some()))?;
        let (types, mut faults) = Types::new(&patterns, &setup.types);
        let game = Arc::new(Game { setup: setup.clone(), patterns, types });
        let budget = Budget::new(host.limits(), host);
        let (mut report, dodge, played) = match setup.hands {
            0 => blind::solve(&game, dodge, &budget)?,
            _ => hands::solve(&game, dodge, &budget)?,
        };
        // With a type named twice, the table's cells would be blamed for that one slip.
        if let (Played::Blind(outcome), true) = (&played, faults.is_empty()) {
            let advice;
            (faults, advice) = claims::check(&game, &outcome.script.moves);
            report.advice.extend(advice);
        }
        if !faults.is_empty() {
            (report.status, report.optimal) = (Status::Faulty, false);
            report.faults.extend(faults);
            report.faults.sort_by_key(|fault| fault.span.as_ref().map(|span| span.range.start));
        }
        Ok((report, Box::new(Shown { setup, game: Some(game), dodge, played })))
    }
}

fn too_large(setup: &Setup, is_impossible: bool) -> Error {
    let Board { coins, faces, .. } = setup.board;
    let size = setup.board.arrangements().map_or(format!("{faces}^{coins}"), grouped);
    let error = Diagnostic::error(format!(
        "`coins` is too large: {} with {faces} faces have {size} arrangements",
        count(coins, "coin")
    ))
    .at(&setup.size_span)
    .note(format!(
        "a strategy is checked on every arrangement, and the limit is {}",
        grouped(Board::MOST_ARRANGEMENTS)
    ));
    match is_impossible {
        true => error
            .help("this puzzle is impossible: remove `strategy`, `types` and `transitions` to see why")
            .limit(),
        false => error.help("use fewer coins or faces").limit(),
    }
}
