//! What a set of cases says about each coin.

use std::collections::BTreeMap;

use super::coins::Coin;
use super::rules::{Balance, Direction};
use crate::game::Case;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Standing {
    pub may_be_heavy: bool,
    pub may_be_light: bool,
    /// It can be fake only if a reading so far was wrong.
    pub needs_a_lie: bool,
}

impl Standing {
    pub fn is_genuine(self) -> bool {
        !self.may_be_heavy && !self.may_be_light
    }

    /// The only way in which it can be fake.
    pub fn direction(self) -> Option<Direction> {
        match (self.may_be_heavy, self.may_be_light) {
            (true, false) => Some(Direction::Heavier),
            (false, true) => Some(Direction::Lighter),
            _ => None,
        }
    }
}

pub struct Standings(BTreeMap<Coin, Standing>);

impl Standings {
    pub fn of(balance: &Balance, cases: &[Case]) -> Self {
        let mut standings = BTreeMap::new();
        for truth in cases.iter().map(|&case| balance.truth(case)) {
            for &coin in truth.fakes {
                let standing =
                    standings.entry(coin).or_insert(Standing { needs_a_lie: true, ..Standing::default() });
                standing.may_be_heavy |= truth.direction == Some(Direction::Heavier);
                standing.may_be_light |= truth.direction == Some(Direction::Lighter);
                standing.needs_a_lie &= truth.lies_told > 0;
            }
        }
        Self(standings)
    }

    pub fn get(&self, coin: Coin) -> Standing {
        self.0.get(&coin).copied().unwrap_or_default()
    }

    /// The coins that may be fake, in ascending order.
    pub fn suspects(&self) -> impl Iterator<Item = (Coin, Standing)> {
        self.0.iter().map(|(&coin, &standing)| (coin, standing))
    }
}
