//! A plan for playing, not yet trusted.

use super::Rules;

/// A graph of states that starts at state 0. It stores no cases.
pub struct Strategy<R: Rules> {
    pub states: Vec<State<R>>,
}

pub enum State<R: Rules> {
    /// Take the action, then go to the state for its outcome, or else to `otherwise`.
    Act {
        action: R::Action,
        next: Vec<(R::Outcome, usize)>,
        otherwise: Option<usize>,
    },
    Verdict(R::Verdict),
    /// Give whichever verdict the remaining cases share.
    Conclude,
    /// A place that the author's text leaves open. Every case that arrives here fails.
    Gap,
}

impl<R: Rules> Strategy<R> {
    /// The same actions whatever is observed, then a conclusion.
    pub fn sequence(actions: impl IntoIterator<Item = R::Action>) -> Self {
        let step = |(index, action)| State::Act { action, next: Vec::new(), otherwise: Some(index + 1) };
        Self { states: actions.into_iter().enumerate().map(step).chain([State::Conclude]).collect() }
    }
}

impl<R: Rules> State<R> {
    pub(super) fn targets(&self) -> impl Iterator<Item = usize> {
        let (next, otherwise) = match self {
            Self::Act { next, otherwise, .. } => (next.as_slice(), *otherwise),
            _ => (&[][..], None),
        };
        next.iter().map(|&(_, target)| target).chain(otherwise)
    }

    pub(super) fn target(&self, outcome: &R::Outcome) -> Option<usize> {
        let Self::Act { next, otherwise, .. } = self else { return None };
        next.iter().find(|(listed, _)| listed == outcome).map(|&(_, target)| target).or(*otherwise)
    }
}

impl<R: Rules> Clone for State<R> {
    fn clone(&self) -> Self {
        match self {
            Self::Act { action, next, otherwise } => {
                Self::Act { action: action.clone(), next: next.clone(), otherwise: *otherwise }
            }
            Self::Verdict(verdict) => Self::Verdict(verdict.clone()),
            Self::Conclude => Self::Conclude,
            Self::Gap => Self::Gap,
        }
    }
}

impl<R: Rules> Clone for Strategy<R> {
    fn clone(&self) -> Self {
        Self { states: self.states.clone() }
    }
}
