//! Why a table cannot be beaten: a rule by which it dodges every move, for ever.

use super::board::{Board, Goal};
use super::keys::Setup;
use crate::game::Bound;
use crate::source::phrase::{count, grouped};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dodge {
    /// Every move leaves a place alone, and the table spins a wrong coin there.
    Untouched,
    /// Of the regular polygons with this prime number of corners, one always has two corners left
    /// alone, and the table spins two unlike coins there.
    Polygon { corners: usize },
    /// A blind move cannot be sure to even out a polygon with `corners` corners, where faces count
    /// modulo another prime.
    Primes { corners: usize, modulus: u32 },
    /// The legal moves can force a win from only so many cases, and `example` is not among them.
    Stuck { forced: u64, example: Vec<u32> },
}

fn prime_factors(number: usize) -> impl Iterator<Item = usize> {
    (2..=number).filter(move |&p| number.is_multiple_of(p) && (2..p).all(|d| !p.is_multiple_of(d)))
}

impl Dodge {
    /// A dodge that follows from the numbers alone, at any size.
    pub fn from_numbers(setup: &Setup) -> Option<Self> {
        let (Board { coins, faces, goal, .. }, reach) = (&setup.board, setup.reach());
        let primes = || {
            let moduli = |corners| prime_factors(*faces as usize).find(|&modulus| modulus != corners);
            prime_factors(*coins)
                .find_map(|corners| Some(Self::Primes { corners, modulus: moduli(corners)? as u32 }))
        };
        let polygon = || prime_factors(*coins).find(|&corners| reach < coins - coins / corners);
        if *goal == Goal::Heads && reach < *coins {
            return Some(Self::Untouched);
        }
        (setup.hands == 0)
            .then(primes)
            .flatten()
            .or_else(|| polygon().map(|corners| Self::Polygon { corners }))
    }

    /// The name by which write-ups choose their words.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Untouched => "untouched",
            Self::Polygon { .. } => "polygon",
            Self::Primes { .. } => "primes",
            Self::Stuck { .. } => "stuck",
        }
    }

    /// A start from which the table escapes, with a face for each coin that the dodge watches.
    pub fn watched(&self, board: &Board) -> Vec<Option<u32>> {
        let spacing = match self {
            Self::Stuck { example, .. } => return example.iter().copied().map(Some).collect(),
            Self::Untouched => board.coins,
            Self::Polygon { corners } | Self::Primes { corners, .. } => board.coins / corners,
        };
        (0..board.coins).map(|place| (place % spacing == 0).then_some(u32::from(place == 0))).collect()
    }

    pub fn bound(&self, setup: &Setup) -> Bound {
        let method = if matches!(self, Self::Primes { .. }) { "theorem" } else { "dodge" };
        Bound { steps: None, method, reason: self.reason(setup) }
    }

    fn reason(&self, setup: &Setup) -> String {
        let board = &setup.board;
        let (coins, reach) = (board.coins, count(setup.reach(), "place"));
        let group = |corners: usize| match corners {
            _ if corners == coins => format!("the {coins} coins"),
            2 => "two opposite coins".to_owned(),
            _ => format!("{corners} evenly spaced coins"),
        };
        match self {
            Self::Untouched => format!(
                "A move reaches at most {reach} of the {coins}. The table can always spin a coin that does not show {} \
                 to a place that is left alone, so it dodges for ever.",
                board.sign(0)
            ),
            Self::Polygon { corners } => format!(
                "A move reaches at most {reach} of the {coins}, so it leaves alone two places in some ring of {corners} evenly \
                 spaced ones. If {} are not all alike, the table can spin two unlike ones to those places, so it dodges for ever.",
                group(*corners)
            ),
            Self::Primes { corners, modulus } => format!(
                "Suppose that {} are not all alike{}. A move that makes them alike at one spin fails to do so at the next, so the table \
                 dodges for ever. A blind win needs the numbers of coins and of faces to be powers of one prime (Bar-Yehuda, \
                 Etzion and Moran, 1993), and {coins} and {} are not.",
                group(*corners),
                if *modulus == board.faces {
                    String::new()
                } else {
                    format!(", counting faces modulo {modulus}")
                },
                board.faces
            ),
            Self::Stuck { forced, example } => format!(
                "The legal moves can force a win from {} of the {} cases. From any other, such as {}, every legal move has a spin \
                 that leads to another of the rest, so the table dodges for ever.",
                if *forced == 0 { "none".to_owned() } else { format!("only {}", grouped(forced)) },
                grouped(board.cases().unwrap_or_default()),
                board.spell(example)
            ),
        }
    }
}
