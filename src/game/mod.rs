//! The game that weighing, table and custom puzzles all are: hidden cases, actions, observations.
//!
//! A kind states its [`Rules`]. A [`Strategy`] comes from a [`Search`], a construction or the
//! author, and [`check`] replays it into a [`Replay`], which is all that figures and reports accept.

mod blind;
mod budget;
mod checker;
mod exhaust;
mod json;
mod report;
mod rules;
mod search;
mod strategy;

pub use blind::{Course, Sweep};
pub use budget::{Budget, Limits, Monitor, Stopped};
pub use checker::{Failure, Replay, Visit, Visited, check};
pub use exhaust::exhaust;
pub use json::StrategyJson;
pub use report::{Bound, Evidence, Report, Status};
pub use rules::{Case, Rules, Step};
pub use search::{Bounds, HOPELESS, Offer, Search, Space};
pub use strategy::{State, Strategy};
