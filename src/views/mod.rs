//! Ways to show a checked strategy that serve any kind of puzzle.
//!
//! A kind is asked for a view with a [`Request`], and describes its own parts to the view.

mod request;
mod table;

pub use request::{Exhibit, Extent, Options, Request};
pub use table::Table;
