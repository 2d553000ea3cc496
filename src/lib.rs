//! Solves logic puzzles, checks strategies on every case, and publishes illustrated explainers.

mod api;
mod cli;
mod document;
mod figure;
mod game;
mod host;
mod puzzles;
mod site;
mod source;
mod views;

pub use api::{Solution, build, solve};
#[doc(hidden)]
pub use cli::run;
pub use figure::Format;
pub use game::Status;
pub use source::{Error, ErrorKind};
