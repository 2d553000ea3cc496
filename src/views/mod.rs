//! Ways to show a checked strategy that serve any kind of puzzle.
//!
//! A kind is asked for a view with a [`Request`], and describes its own parts to the view.

pub mod chart;
pub mod diagram;
mod request;
mod table;
pub mod timeline;
pub mod tree;

pub use request::{Exhibit, Extent, Options, Request};
pub use table::Table;
