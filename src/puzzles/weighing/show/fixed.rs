//! Weighings that are chosen in advance, as a list and as a figure.

use itertools::Itertools;

use super::pictures::Mint;
use super::subject::Weighings;
use super::{tables, wording};
use crate::figure::{Align, Block, Look, Paint, Scene, Sheet, TextStyle, point};
use crate::puzzles::weighing::coins::Coin;
use crate::puzzles::weighing::standing::Standing;
use crate::views::tree::Subject;
use crate::views::{Extent, Request};

/// On a page, a pan shows at most this many coins or ranges.
const MOST_ON_A_PAGE: usize = 60;

/// The weighings with all their coins, then what each sequence of outcomes means.
pub fn outline(subject: &Weighings<'_>) -> String {
    let pan = |coins: &Vec<Coin>| subject.balance.coins.describe(coins, 4).join(" ");
    let steps = subject.played.sequence().into_iter().zip(1..).map(|((_, weighing), number)| {
        format!(
            "{number}. weigh {}\n",
            weighing.scales().iter().map(|pans| pans.iter().map(pan).join(" against ")).join(", and ")
        )
    });
    let answers =
        tables::endings(subject).map(|(outcomes, ending)| format!("  {}: {ending}\n", outcomes.join("; ")));
    steps.chain(["\n".to_owned()]).chain(answers).collect()
}

/// The figure `weighings`.
pub fn figure(subject: &Weighings<'_>, request: &Request<'_>) -> Scene {
    let (words, headings) = (request.words, subject.headings());
    let mut sheet = Sheet::new(request.width, headings.title);
    sheet.note(words.get("weighing.fixed_intro"));
    let mint = Mint {
        most_in_a_heap: if request.extent == Extent::Page { MOST_ON_A_PAGE } else { usize::MAX },
        ..subject.mint()
    };
    let suspect = Standing { may_be_heavy: true, may_be_light: true, needs_a_lie: false };
    let spare = subject.balance.coins.spares().next().map(|coin| {
        (mint.coin(&[coin], Standing::default(), 120.0), words.get("weighing.legend_spare").to_owned())
    });
    sheet.legend(
        std::iter::once((mint.coin(&[0], suspect, 120.0), words.get("weighing.legend_suspect").to_owned()))
            .chain(spare),
    );

    let sequence = subject.played.sequence();
    let is_large = subject.balance.coins.total() > 45 || subject.balance.coins.longest_name() > 6;
    let columns = match (is_large, request.is_narrow()) {
        (true, true) => 1,
        (true, false) => 1 + usize::from(subject.balance.coins.total() <= 130),
        (false, true) => 1 + usize::from(subject.balance.coins.total() <= 13),
        (false, false) if sequence.len() == 4 => 2 + 2 * usize::from(subject.balance.coins.total() <= 13),
        (false, false) => 3,
    };
    let width = ((sheet.room() + 8.0) / columns as f32 - 8.0).floor();
    let cases = &subject.played.replay.visits()[0].cases;
    let step = |number: usize| words.say("tree.step", &[("step", &headings.step), ("number", &(number + 1))]);
    let cards = sequence.iter().enumerate().map(|(number, (_, weighing))| {
        let picture =
            subject.picture(&mint, weighing, cases, width - 14.0).widened(width - 14.0, Align::Centre);
        Block::column(
            [Block::paragraph(&step(number), TextStyle::BODY.bold(), width - 14.0), picture],
            5.0,
            Align::Start,
        )
        .padded(7.0, 7.0)
    });
    let cards: Vec<Block> = cards.collect();
    let height = cards.iter().map(|card| card.height).fold(0.0, f32::max);
    let framed = |card: Block| {
        Block { height: if columns > 1 { height } else { card.height }, ..card }
            .backed(8.0, Look::filled(Paint::Paper).outlined(Paint::Faint, 1.0))
    };
    sheet.add(Block::flow(cards.into_iter().map(framed), sheet.room(), point(8.0, 8.0), Align::Start));
    let told = sequence.iter().enumerate().map(|(number, (_, weighing))| {
        format!("{}: {}.", step(number), wording::weighing_name(subject.balance, weighing, words))
    });
    sheet.finish(told.format(" ").to_string())
}
