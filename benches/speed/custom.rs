//! The gallery's custom puzzles, from their rules to a checked and proved strategy.

use std::process::Command;

use crate::Bench;
use crate::measure::{Report, puzzlepress};

pub const BENCHES: &[Bench] = &[
    Bench { name: "custom: Mastermind", run: mastermind },
    Bench { name: "custom: the other gallery puzzles", run: others },
];

fn solve(page: &str) -> Command {
    let mut command = puzzlepress("solve");
    command.arg(format!("{}/content/{page}.md", env!("CARGO_MANIFEST_DIR")));
    command
}

fn mastermind(report: &mut Report) {
    let cost = report.measure("tabulate, solve, prove and check", &mut solve("mastermind"));
    report.at_most("seconds", cost.seconds, 10.0);
    report.at_most("megabytes", cost.megabytes, 500.0);
}

fn others(report: &mut Report) {
    for page in ["fox", "sorting", "eggs", "batteries"] {
        let cost = report.measure(page, &mut solve(page));
        report.at_most("seconds", cost.seconds, 2.0);
    }
}
