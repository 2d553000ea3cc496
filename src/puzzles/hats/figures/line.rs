//! The figure `line`: one line of hats, what each prisoner works out, and what they call.

use itertools::Itertools;

use super::cells::{CHAIN, Cells, check_digits, shows_working};
use super::strip::{Aspect, FOCUS, Slot, Strip};
use super::wardrobe::Wardrobe;
use crate::figure::{Align, Block, Scene, Sheet, TextStyle, Words};
use crate::game::Evidence;
use crate::puzzles::hats::check::Score;
use crate::puzzles::hats::code::{Code, Lookup, inverse};
use crate::puzzles::hats::explain::Explained;
use crate::puzzles::hats::pass::{Avoid, MARKED};
use crate::puzzles::hats::plan::{Call, Plan, Role};
use crate::puzzles::hats::setup::Game;
use crate::puzzles::hats::wording::exact;
use crate::source::phrase::grouped;
use crate::source::{Diagnostic, Result};
use crate::views::{Extent, Request};

/// With more colours than this, the legend has only those in the picture.
pub const MOST_IN_LEGEND: u32 = 24;
const MOST_SPELT_OUT: usize = 12;

pub fn draw(explained: &Explained, request: &Request<'_>) -> Result<Scene> {
    let words = request.words;
    let example = explained.chosen_example(request.options)?;
    let wardrobe = Wardrobe::of(explained, words);
    let cells = Cells::new(explained, &wardrobe, &example.round);
    let steps = thinking(&cells, example.focus);
    let is_focused = !steps.is_empty() || request.options.text("highlight").is_some();
    let strip = Strip { cells: &cells, aspects: aspects(&cells), focus: is_focused.then_some(example.focus) };

    let mut sheet = Sheet::new(request.width, words.get(title(explained)));
    let (slots, is_across) = strip.plan(sheet.room(), most_shown(request)?);
    let is_line = explained.setup.game == Game::Line;
    let rules = words.get(&format!("hats.rules_{}", explained.setup.game.name())).to_owned();
    sheet.note(&if is_line && !is_across {
        format!("{rules} {}", words.get("hats.back_at_top"))
    } else {
        rules
    });
    sheet.legend(legend(&cells, &slots));
    let agreement = agreement(explained, words).join(" ");
    if !agreement.is_empty() {
        sheet.add(Block::paragraph(&agreement, TextStyle::BODY, sheet.room()));
    }
    let corner = if is_line { words.get("hats.back_at_left") } else { "" };
    sheet.add(if is_across {
        strip.across(&slots, sheet.room(), corner)
    } else {
        strip.down(&slots, sheet.room())
    });
    sheet.add(thought(&cells, example.focus, steps, sheet.room()));
    sheet.add(
        Block::paragraph(&cells.outcome(), TextStyle::BODY.bold(), sheet.room()).tagged("cell", "outcome"),
    );
    sheet.note(&overall(explained, words));
    Ok(sheet.finish(format!(
        "{} {} {}",
        describe(&cells, &slots),
        cells.outcome(),
        overall(explained, words)
    )))
}

fn most_shown(request: &Request<'_>) -> Result<Option<usize>> {
    let most = if request.extent == Extent::Page { 120 } else { 1000 };
    match request.options.number("shown")? {
        Some(shown) if !(5..=most).contains(&shown) => {
            let error = Diagnostic::error(format!("`shown` cannot be {shown}"));
            Err(error.help(format!("give a number from 5 to {}", grouped(most))).into())
        }
        shown => Ok(shown),
    }
}

fn title(explained: &Explained) -> &'static str {
    match explained.plan {
        _ if explained.checked.score == Score::Undefined => "hats.line_undefined",
        Plan::Played(_) => "hats.line_rule",
        _ if explained.setup.prisoners == 1 => "hats.line_alone",
        Plan::Code(_) if explained.is_optimal() => "hats.line_code",
        Plan::Code(_) => "hats.line_weak",
        Plan::Copy => "hats.line_copy",
        Plan::Pairs => "hats.line_pairs",
        Plan::Shares(_) => "hats.line_shares",
        Plan::Avoid(_) => "hats.line_avoid",
    }
}

fn legend(cells: &Cells<'_>, slots: &[Slot]) -> Vec<(Block, String)> {
    let (wardrobe, code) = (cells.wardrobe, cells.explained.plan.code());
    let count = wardrobe.colours.count();
    let mut entries = if !wardrobe.colours.have_names() && cells.explained.name() != "tables" {
        vec![(wardrobe.hat(count - 1), wardrobe.words.say("hats.numbered", &[("last", &grouped(count - 1))]))]
    } else if count <= MOST_IN_LEGEND {
        wardrobe.legend((0..count).sorted_by_key(|&colour| code.and_then(|code| code.weight(colour))), code)
    } else {
        let in_sight = slots.iter().flat_map(|slot| {
            [Some(cells.round.hats[slot.start]), cells.round.turns[slot.start].call.colour()]
        });
        wardrobe.legend(in_sight.flatten().sorted().dedup(), code)
    };
    if code.is_some() && slots.iter().any(|slot| slot.len() > 1) {
        entries.push((wardrobe.blank_hat(""), wardrobe.words.get("hats.left_out").to_owned()));
    }
    entries
}

/// What the reader must know of the plan to follow the numbers.
fn agreement(explained: &Explained, words: &Words) -> Vec<String> {
    let colours = &explained.setup.colours;
    match &explained.plan {
        Plan::Code(code) | Plan::Shares(code) => {
            let plain = inverse(&code.weights);
            let spelt = |phrase: &str, table: &Lookup| {
                let entry = |(number, call): (usize, &Option<u32>)| {
                    Some(words.say("hats.as", &[("number", &number), ("colour", &colours.name((*call)?))]))
                };
                let entries = || words.list(table.iter().enumerate().filter_map(entry), "common.and");
                (*table != plain && table.len() <= MOST_SPELT_OUT && table.iter().any(Option::is_some))
                    .then(|| words.say(phrase, &[("entries", &entries())]))
            };
            let arrow = shows_working(explained).then(|| words.get("hats.arrow").to_owned());
            let announce =
                spelt("hats.announce_table", &code.announce).filter(|_| explained.setup.game == Game::Line);
            [Some(clock(code, words)), arrow, announce, spelt("hats.decode_table", &code.decode)]
                .into_iter()
                .flatten()
                .collect()
        }
        Plan::Avoid(avoid) => {
            let list = match avoid {
                Avoid::Lines { players, lost } if lost.count_ones(..) <= 2 => {
                    let team = explained.setup.with_prisoners(*players);
                    let line = |index| team.line(index).into_iter().map(|hat| colours.name(hat)).join("–");
                    words.say(
                        "hats.gives_up",
                        &[
                            ("count", &lost.count_ones(..)),
                            ("lines", &words.list(lost.ones().map(line), "common.and")),
                        ],
                    )
                }
                Avoid::Lines { lost, .. } => words.say(
                    "hats.gives_up_some",
                    &[("count", &grouped(lost.count_ones(..))), ("all", &grouped(lost.len()))],
                ),
                Avoid::Checks { lost, .. } => {
                    let spelt = |number: &u32| {
                        check_digits(explained)
                            .map_or(number.to_string(), |digits| format!("{number:0digits$b}"))
                    };
                    let numbers = lost
                        .iter()
                        .take(MOST_SPELT_OUT)
                        .map(spelt)
                        .chain((lost.len() > MOST_SPELT_OUT).then(|| "…".to_owned()));
                    words.say(
                        "hats.gives_up_checks",
                        &[("colour", &colours.name(MARKED)), ("numbers", &words.list(numbers, "common.or"))],
                    )
                }
            };
            let idle = (avoid.players() < explained.setup.prisoners)
                .then(|| words.say("hats.only_some", &[("count", &grouped(avoid.players()))]));
            let binary = check_digits(explained).map(|_| words.get("hats.binary").to_owned());
            [list].into_iter().chain(binary).chain(idle).collect()
        }
        _ => Vec::new(),
    }
}

pub fn clock(code: &Code, words: &Words) -> String {
    let hours = code.hours();
    words.say("hats.clock", &[("hours", &hours), ("next", &(hours + 1)), ("last", &(hours - 1))])
}

fn aspects<'a>(cells: &'a Cells<'a>) -> Vec<Aspect<'a>> {
    let (words, plan) = (cells.wardrobe.words, &cells.explained.plan);
    let aspect = |label, about: Option<&'static str>, cell: Box<dyn Fn(usize) -> Block + 'a>| Aspect {
        label: words.get(label),
        about: about.map_or("", |about| words.get(about)),
        cell,
        is_chain: false,
    };
    let remark = move |phrase, style: TextStyle| Block::paragraph(words.get(phrase), style.centred(), 64.0);
    let after_first = move |phrase, style, cell: fn(&Cells<'a>, usize) -> Block| {
        Box::new(
            move |place| if place == 0 { remark(phrase, style).padded(2.0, 0.0) } else { cell(cells, place) },
        )
    };
    let of_players = |cell: fn(&Cells<'a>, usize) -> Block| {
        Box::new(move |place| if cells.plays(place) { cell(cells, place) } else { Block::default() })
    };
    let open = aspect("hats.open", Some("hats.open_about"), of_players(Cells::open));
    let mut aspects = match plan {
        Plan::Code(_) => vec![
            Aspect {
                is_chain: true,
                ..aspect(
                    "hats.total",
                    Some("hats.total_about"),
                    after_first("hats.announces", TextStyle::SMALL.painted(CHAIN), Cells::total),
                )
            },
            aspect("hats.seen_ahead", Some("hats.seen_about"), of_players(Cells::seen)),
            aspect(
                "hats.own",
                Some("hats.own_about"),
                after_first("hats.unknown", TextStyle::SMALL.muted(), Cells::own),
            ),
        ],
        Plan::Shares(_) => vec![
            aspect("hats.bet", Some("hats.bet_about"), of_players(Cells::total)),
            aspect("hats.seen", Some("hats.seen_about"), of_players(Cells::seen)),
            aspect("hats.own", Some("hats.own_about"), of_players(Cells::own)),
        ],
        Plan::Avoid(Avoid::Checks { .. }) => vec![
            aspect("hats.label", None, of_players(Cells::total)),
            aspect("hats.seen", Some("hats.check_about"), of_players(Cells::seen)),
            open,
        ],
        Plan::Avoid(Avoid::Lines { .. }) => vec![open],
        Plan::Copy | Plan::Pairs => {
            let role = move |place| match plan.role(&cells.explained.setup, place) {
                Some(Role::Tells) => remark("hats.tells", TextStyle::SMALL),
                Some(Role::Repeats) => remark("hats.repeats", TextStyle::SMALL.bold()),
                _ => remark("hats.guesses", TextStyle::SMALL),
            };
            vec![aspect("hats.role", None, Box::new(role))]
        }
        Plan::Played(_) => Vec::new(),
    };
    let call = |place| Block::column([cells.call(place), cells.fate(place)], 3.0, Align::Centre);
    aspects.push(aspect("hats.calls", None, Box::new(call)));
    aspects
}

/// The steps by which one prisoner comes to their call: a phrase, and the value that ends it.
fn thinking(cells: &Cells<'_>, place: usize) -> Vec<(&'static str, Block)> {
    let (seen, call) = (("hats.i_see", cells.seen(place)), ("hats.i_call", cells.call(place)));
    let own = ("hats.my_own", cells.own(place));
    let choice = [("hats.i_could", cells.open(place)), ("hats.i_choose", cells.call(place))];
    match &cells.explained.plan {
        Plan::Code(_) if place == 0 => vec![seen, ("hats.i_announce", call.1)],
        Plan::Code(_) => {
            let heard = ["hats.i_heard_first", "hats.i_heard_since", "hats.that_leaves"]
                .into_iter()
                .zip(cells.hearing(place));
            heard.take(if place == 1 { 1 } else { 3 }).chain([seen, own, call]).collect()
        }
        Plan::Shares(_) => vec![("hats.i_bet", cells.total(place)), seen, own, call],
        Plan::Avoid(_) if !cells.plays(place) => Vec::new(),
        Plan::Avoid(Avoid::Checks { .. }) => {
            [("hats.i_check", seen.1), ("hats.with_mine", cells.with_own(place))]
                .into_iter()
                .chain(choice)
                .collect()
        }
        Plan::Avoid(Avoid::Lines { .. }) => choice.into(),
        Plan::Copy | Plan::Pairs | Plan::Played(_) => Vec::new(),
    }
}

fn thought(cells: &Cells<'_>, place: usize, steps: Vec<(&str, Block)>, room: f32) -> Block {
    const PADDING: f32 = 12.0;
    if steps.is_empty() {
        return Block::default();
    }
    let (words, setup) = (cells.wardrobe.words, &cells.explained.setup);
    let (inside, marked) = (room - 2.0 * PADDING, setup.colours.name(MARKED));
    let values = steps.iter().map(|(_, value)| value.width).fold(0.0, f32::max);
    let phrase = |name: &str| {
        Block::paragraph(&words.say(name, &[("colour", &marked)]), TextStyle::BODY, inside - values - 12.0)
    };
    let phrases = steps.iter().map(|(name, _)| phrase(name).width).fold(0.0, f32::max);
    let row = |(name, value): (&str, Block)| {
        Block::row(
            [phrase(name).widened(phrases, Align::Start), value.widened(values, Align::Centre)],
            12.0,
            Align::Centre,
        )
    };
    let prisoner = words.say("hats.prisoner", &[("number", &setup.number(place))]);
    let heading = Block::paragraph(
        &words.say("hats.thinks", &[("prisoner", &prisoner)]),
        TextStyle::BODY.sized(14.0).bold(),
        inside,
    );
    let lines = Block::column([heading].into_iter().chain(steps.into_iter().map(row)), 4.0, Align::Start);
    lines.widened(inside, Align::Start).padded(PADDING, 10.0).backed(8.0, FOCUS)
}

/// What holds for all lines, not only this one.
fn overall(explained: &Explained, words: &Words) -> String {
    let sentence = match &explained.checked.score {
        Score::Undefined => words.get("hats.overall_undefined").to_owned(),
        Score::Win(chance) => words.say("hats.overall_win", &[("chance", &exact(chance))]),
        Score::Right { sure, .. }
            if matches!(explained.plan, Plan::Code(_)) && explained.is_optimal() && *sure > 0 =>
        {
            words.say(
                "hats.overall_code",
                &[("sure", &grouped(sure)), ("colours", &grouped(explained.setup.colours.count()))],
            )
        }
        Score::Right { sure, expected } => {
            words.say("hats.overall_right", &[("sure", &grouped(sure)), ("expected", &exact(expected))])
        }
    };
    if explained.checked.evidence == Evidence::Sampled {
        format!("{sentence} {}", words.get("hats.only_sampled"))
    } else {
        sentence
    }
}

fn describe(cells: &Cells<'_>, slots: &[Slot]) -> String {
    let (words, setup) = (cells.wardrobe.words, &cells.explained.setup);
    let sentence = |slot: &Slot| {
        let (number, hat) = (setup.number(slot.start), setup.colours.name(cells.round.hats[slot.start]));
        let (phrase, call) = match cells.round.turns[slot.start].call {
            _ if slot.len() > 1 => {
                return words.say("hats.describe_more", &[("count", &grouped(slot.len()))]);
            }
            Call::Colour(call) => ("hats.describe_call", setup.colours.name(call)),
            Call::Pass => ("hats.describe_pass", String::new()),
            Call::Undefined => ("hats.describe_stuck", String::new()),
        };
        words.say(phrase, &[("number", &number), ("hat", &hat), ("call", &call)])
    };
    slots.iter().map(sentence).join(" ")
}
