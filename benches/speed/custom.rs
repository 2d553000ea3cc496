//! The gallery's custom puzzles, from their rules to a checked and proved strategy.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Bench;
use crate::measure::{Report, puzzlepress};

pub const BENCHES: &[Bench] = &[
    Bench { name: "custom: Mastermind", run: mastermind },
    Bench { name: "custom: the other gallery puzzles", run: others },
    Bench { name: "custom: the gallery, without and with the cache", run: gallery },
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

fn gallery(report: &mut Report) {
    let (project, site) =
        (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().expect("a scratch folder"));
    for entry in walkdir::WalkDir::new(project.join("content")).into_iter().flatten() {
        let copy = site.path().join(entry.path().strip_prefix(project).expect("it is in the project"));
        let copied =
            if entry.path().is_dir() { fs::create_dir(copy) } else { fs::copy(entry.path(), copy).map(drop) };
        copied.expect("the gallery can be copied");
    }
    let mut build = puzzlepress("build");
    build.arg(site.path());
    let forget = || drop(fs::remove_dir_all(site.path().join(".puzzlepress-cache")));
    report.measure_after("first build", forget, &mut build);
    let again = report.measure("rebuild", &mut build);
    report.at_most("seconds", again.seconds, 1.0);
    report.at_most("megabytes", again.megabytes, 100.0);
}
