//! `kind: hats`: prisoners who must call the colours of their own hats.
//!
//! There are many players, so this kind has its own rules and checker. A [`plan::Plan`] says what
//! is called on one line of hats, and [`check::check`] what that comes to over all of them.

mod carry;
mod check;
mod code;
mod colours;
mod example;
mod explain;
mod facts;
mod figures;
mod named;
mod notation;
mod outline;
mod pass;
mod plan;
mod played;
mod proofread;
mod rule;
mod setup;
mod solve;
mod tables;
#[cfg(test)]
mod tests;
mod wording;

use std::sync::Arc;

use super::{Host, Kind, Solvable};
use crate::source::{Fields, Result};
use setup::Setup;

pub const KIND: Kind = Kind { name: "hats", keys: setup::KEYS, read };

fn read(fields: &mut Fields<'_>, host: &dyn Host) -> Result<Arc<dyn Solvable>> {
    let mut setup = Setup::read(fields)?;
    let typed = fields.get("strategy").map(|node| notation::read(node, &mut setup, host)).transpose()?;
    Ok(Arc::new(solve::Hats { setup, typed }))
}
