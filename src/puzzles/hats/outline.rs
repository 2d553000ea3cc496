//! What `solve` prints.

use itertools::Itertools;

use super::check::Score;
use super::explain::Explained;
use super::pass::{Avoid, MARKED};
use super::plan::Plan;
use super::wording;
use crate::figure::Words;
use crate::game::{Evidence, Report, Status};
use crate::puzzles::Explain;
use crate::source::phrase::{count, grouped};

const MOST_LINES: usize = 20;
const MOST_CHARACTERS: usize = 240;

pub fn outline(explained: &Explained, report: &Report) -> String {
    let setup = &explained.setup;
    let verdict = match report.status {
        Status::Faulty => " The strategy is faulty.",
        _ if report.optimal => " That is optimal.",
        _ => "",
    };
    let result = wording::score(setup, &explained.checked.score);
    let mut parts = vec![explained.title(Words::built_in()), rule(explained)];
    parts.extend(
        explained.notation().filter(|notation| notation.contains(':')).map(|notation| shortened(&notation)),
    );
    let scope = if report.evidence == Evidence::Sampled { " on the sample" } else { "" };
    let mut summary = vec![format!("Result{scope}: {result}.{verdict}")];
    summary.extend(explained.worst().map(|round| format!("At worst: {}.", wording::round(setup, &round))));
    summary.extend(
        (explained.checked.score != Score::Undefined).then(|| format!("Checked: {}.", method(explained))),
    );
    parts.push(summary.join("\n"));
    parts.join("\n\n")
}

fn rule(explained: &Explained) -> String {
    let setup = &explained.setup;
    let (hours, first) = (grouped(setup.colours.count()), setup.colours.name(0));
    let is_plain = explained.named.is_some() && !setup.colours.have_names();
    let weights = if is_plain { "Each colour's weight is its own number.\n" } else { "" };
    match &explained.plan {
        Plan::Copy => format!("Each calls the colour of the next prisoner's hat. The last calls {first}."),
        Plan::Pairs => format!(
            "From the back, one calls the hat ahead and the next repeats it. One left over calls {first}."
        ),
        Plan::Code(_) => format!(
            "{weights}Prisoner {} adds the weights of the hats ahead, mod {hours}, and announces the sum as a colour.\n\
             Each of the others takes from it the calls heard since and the hats seen, and decodes what is left.",
            setup.prisoners
        ),
        Plan::Shares(code) => {
            let listed = (0..code.hours())
                .take(12)
                .map(|colour| format!("{} {}", setup.colours.name(colour), code.weight(colour).unwrap_or(0)));
            let listed = format!(
                "The weights are {}{}.\n",
                listed.format(", "),
                if code.hours() > 12 { ", …" } else { "" }
            );
            format!(
                "{}Prisoner i calls the colour that would make the weights of all the hats add up to i − 1, mod {hours}.",
                if is_plain { weights } else { &listed }
            )
        }
        Plan::Avoid(avoid) => {
            let list = match avoid {
                Avoid::Lines { .. } => "The team gives up the lines below.".to_owned(),
                Avoid::Checks { lost, .. } => format!(
                    "A line's check number is the exclusive or of the labels of those in {} hats.\nThe team gives up the lines whose check number is {}.",
                    setup.colours.name(MARKED),
                    if lost.len() == 1 { lost[0].to_string() } else { "listed below".to_owned() }
                ),
            };
            let idle = match setup.prisoners - avoid.players() {
                0 => String::new(),
                _ => format!(
                    "\nThe plan takes {}; any others pass, and their hats are ignored.",
                    count(avoid.players(), "prisoner")
                ),
            };
            format!(
                "{list}\nIf just one colour of your own hat avoids those lines, call it. Otherwise pass.{idle}"
            )
        }
        Plan::Played(_) => "Each prisoner calls by this rule.".to_owned(),
    }
}

fn method(explained: &Explained) -> String {
    let setup = &explained.setup;
    let all = format!("all {} lines of hats", wording::lines(setup));
    match &explained.plan {
        Plan::Played(played) if explained.checked.evidence == Evidence::Sampled => {
            format!(
                "only on a sample of {}, so the result is an estimate",
                count(played.lines().len(), "line")
            )
        }
        Plan::Played(_) => format!("by playing {all}"),
        Plan::Avoid(Avoid::Lines { lost, .. }) => {
            format!("by playing all {} lines that the plan tells apart", grouped(lost.len()))
        }
        Plan::Avoid(Avoid::Checks { .. }) => format!("{all}, by counting those with each check number"),
        Plan::Code(_) => format!("{all}, by following every error that a running total can have"),
        Plan::Shares(_) => format!("{all}, by counting who is right for each sum"),
        Plan::Copy | Plan::Pairs => format!("{all}, since each call depends on one hat at most"),
    }
}

fn shortened(notation: &str) -> String {
    let cut = |line: &str| match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("  {} …", &line[..end]),
        None => format!("  {line}"),
    };
    let more = notation.lines().count().checked_sub(MOST_LINES).filter(|&more| more > 0);
    let more = more.map(|more| format!("  … and {} more; `--notation` prints them all", grouped(more)));
    notation.lines().take(MOST_LINES).map(cut).chain(more).join("\n")
}
