//! Solves logic puzzles, checks strategies on every case, and publishes illustrated explainers.

mod cli;
mod figure;
mod game;
mod host;
mod puzzles;
mod source;
mod views;

pub use cli::run;
pub use source::{Error, ErrorKind};
