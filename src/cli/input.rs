//! The PUZZLE argument and the limits, which several commands share.

use std::path::Path;

use clap::Args;

use crate::game::Limits;
use crate::host::{LocalHost, files, print_diagnostics};
use crate::puzzles::{Puzzle, Solution};
use crate::source::{Diagnostic, Result, Source, yaml};

#[derive(Args)]
pub struct PuzzleArgs {
    /// A .yaml file, a .md page, - for standard input, or a kind and its keys: weighing coins=12
    #[arg(required = true, value_name = "PUZZLE")]
    words: Vec<String>,
    /// Which of a page's puzzles is meant [default: the first]
    #[arg(long = "puzzle", value_name = "NAME")]
    name: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Args)]
pub struct LimitArgs {
    /// How long a search may run, in millions of steps; 100 take about a second [default: 2000]
    #[arg(long, value_name = "MILLIONS")]
    max_work: Option<u64>,
    /// How much memory a search may hold [default: 800]
    #[arg(long, value_name = "MB")]
    max_memory: Option<u64>,
}

impl LimitArgs {
    pub fn over(&self, limits: Limits) -> Limits {
        Limits {
            work: self.max_work.unwrap_or(limits.work),
            memory: self.max_memory.unwrap_or(limits.memory),
        }
    }
}

impl PuzzleArgs {
    /// Solves the puzzle, and prints any remarks on it.
    pub fn solve(&self) -> Result<Solution> {
        let host = LocalHost::new(self.limits.over(Limits::default())).with_terminal();
        let solution = Puzzle::read(&yaml::parse(&self.source()?.whole())?, &host)?.solve(&host)?;
        drop(host);
        print_diagnostics(&solution.remarks());
        Ok(solution)
    }

    fn source(&self) -> Result<Source> {
        let (first, settings) = (self.words[0].as_str(), &self.words[1..]);
        let is_path = first.contains(['.', '/', '\\']) || Path::new(first).is_file();
        match settings.first() {
            None if first == "-" => files::read_from(std::io::stdin(), "standard input"),
            None if is_path => files::read(Path::new(first), first),
            Some(extra) if first == "-" || first.contains(['.', '/', '\\']) => {
                let error = Diagnostic::error(format!("`{extra}` cannot follow a file"));
                Err(error.help("give a file alone, or a kind and its keys: `weighing coins=12`").into())
            }
            _ => as_yaml(first, settings),
        }
    }
}

/// Writes `kind key=value…` as YAML, so that it is read, and its errors shown, as a file's would be.
fn as_yaml(kind: &str, settings: &[String]) -> Result<Source> {
    let mut text = format!("kind: {}\n", scalar(kind.strip_prefix("kind=").unwrap_or(kind)));
    for setting in settings {
        let Some((key, value)) = setting.split_once('=') else {
            let error = Diagnostic::error(format!("`{setting}` is not a key and a value"));
            return Err(error.help("join them with `=` and no spaces, as in `coins=12`").into());
        };
        let value = if value.starts_with(['[', '{']) { value.to_owned() } else { scalar(value) };
        text += &format!("{}: {value}\n", scalar(key));
    }
    Ok(Source::new("command line", &text))
}

fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_alphanumeric() || " _-.,;/".contains(c));
    if is_plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}
