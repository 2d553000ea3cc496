use std::path::PathBuf;

use clap::Args;

use super::input::PuzzleArgs;
use crate::figure::{Words, svg};
use crate::host::files;
use crate::source::{Diagnostic, Result};
use crate::views::{Extent, Options, Request};

/// Draw one figure, whole
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlepress draw weighing coins=12 -o tree.svg
  puzzlepress draw table coins=4 --figure timeline -o timeline.png")]
pub struct Draw {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The file to write: .svg, .png, .pdf, .dot or .mmd
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Which figure [default: the puzzle's main one]
    #[arg(long, value_name = "NAME")]
    figure: Option<String>,
    /// The width to lay it out for; below 640 it gets the layout for phones
    #[arg(long, value_name = "PX", default_value_t = 720, value_parser = clap::value_parser!(u16).range(340..=10_000))]
    width: u16,
    /// Any other option of the figure
    #[arg(long = "set", value_name = "NAME=VALUE")]
    options: Vec<String>,
}

impl Draw {
    pub fn run(self) -> Result<()> {
        let solution = self.puzzle.solve()?;
        solution.accept()?;
        let options: Options =
            self.options.iter().map(|option| option.split_once('=').unwrap_or((option, "true"))).collect();
        let request = Request {
            width: self.width.into(),
            extent: Extent::Whole,
            options: &options,
            words: Words::built_in(),
        };
        let Some(name) = self.figure.as_deref().or(solution.main_figure()) else {
            return Err(Diagnostic::error("this puzzle has no figure")
                .note(&solution.report.bound.reason)
                .wrong());
        };
        let scenes = solution.figure(name, &request)?;
        files::write(&self.output, svg::write(&scenes[0], svg::Setting::Alone).as_bytes())
    }
}
