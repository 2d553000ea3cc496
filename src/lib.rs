//! Solves logic puzzles, checks strategies on every case, and publishes illustrated explainers.

mod cli;
mod document;
mod figure;
mod game;
mod host;
mod puzzles;
mod site;
mod source;
mod views;

pub use cli::run;
pub use source::{Error, ErrorKind};
