//! The names that a custom puzzle's rules may define.

use starlark::values::{FrozenValue, Value};

use super::program::{Function, Program, Session, Signature};
use super::{Run, about, values};
use crate::puzzles::custom::Name;
use crate::puzzles::script::Mistake;

const MAX_NAME_CHARS: usize = 200;

const OBSERVE: Signature = Signature::new("observe", &["case", "action"]);
const CHANGE: Signature = Signature { fewest: 2, ..Signature::new("change", &["case", "action", "seen"]) };
const WINS: Signature = Signature { fewest: 1, ..Signature::new("wins", &["case", "action"]) };
const ALLOWED: Signature = Signature::new("allowed", &["case", "action"]);
const ANSWER: Signature = Signature::new("answer", &["case"]);
const CASE_NAME: Signature = Signature::new("case_name", &["case"]);
const ACTION_NAME: Signature = Signature::new("action_name", &["action"]);
const OUTCOME_NAME: Signature = Signature::new("outcome_name", &["seen"]);
const ANSWER_NAME: Signature = Signature::new("answer_name", &["answer"]);
pub const SYMMETRY: Signature = Signature::new("symmetries", &["case"]);
const ALL: [Signature; 10] =
    [OBSERVE, CHANGE, WINS, ALLOWED, ANSWER, CASE_NAME, ACTION_NAME, OUTCOME_NAME, ANSWER_NAME, SYMMETRY];

pub struct Hooks {
    pub cases: FrozenValue,
    pub actions: FrozenValue,
    pub observe: Option<Function>,
    pub change: Option<Function>,
    /// `wins(case, action)`: the action wins at once.
    pub winning_action: Option<Function>,
    /// `wins(case)`: the game is won as soon as this is the case.
    pub winning_case: Option<Function>,
    pub allowed: Option<Function>,
    pub answer: Option<Function>,
    pub case_name: Option<Function>,
    pub action_name: Option<Function>,
    pub outcome_name: Option<Function>,
    pub answer_name: Option<Function>,
    /// Functions that are none of the above, and that nothing calls.
    pub unused: Vec<String>,
}

impl Hooks {
    pub fn find(program: &Program<'_>) -> Run<Self> {
        let unused = unused(program)?;
        let list = |name: &str, meaning: &str| {
            let help = format!("add a line such as `{name} = range(1, 6)`, which lists {meaning}");
            program.get(name).ok_or_else(|| Mistake::new(format!("the rules do not define `{name}`"), help))
        };
        let wins = program.function(&WINS)?;
        let hooks = Self {
            cases: list("cases", "what may be hidden")?,
            actions: list("actions", "what the player may do")?,
            observe: program.function(&OBSERVE)?,
            change: program.function(&CHANGE)?,
            winning_action: wins.filter(|wins| wins.takes == 2),
            winning_case: wins.filter(|wins| wins.takes == 1),
            allowed: program.function(&ALLOWED)?,
            answer: program.function(&ANSWER)?,
            case_name: program.function(&CASE_NAME)?,
            action_name: program.function(&ACTION_NAME)?,
            outcome_name: program.function(&OUTCOME_NAME)?,
            answer_name: program.function(&ANSWER_NAME)?,
            unused,
        };
        if hooks.observe.or(hooks.change).or(hooks.winning_action).is_none() {
            return Err(Mistake::new(
                "the rules do not say what an action does",
                "define `observe(case, action)`, `wins(case, action)` or `change(case, action)`",
            ));
        }
        Ok(hooks)
    }

    /// Without another goal, the player must name the case.
    pub fn case_is_the_answer(&self) -> bool {
        self.answer.or(self.winning_action).or(self.winning_case).is_none()
    }
}

/// A misspelt function would quietly make it another puzzle, so a near miss is refused.
fn unused(program: &Program<'_>) -> Run<Vec<String>> {
    let mut unused = program.uncalled();
    unused.retain(|name| ALL.iter().all(|known| known.name != name));
    for name in &unused {
        let is_near = |known: &&Signature| strsim::damerau_levenshtein(&name.to_lowercase(), known.name) <= 2;
        if let Some(meant) = ALL.iter().filter(|known| program.get(known.name).is_none()).find(is_near) {
            let help = format!("did you mean `{}`?", meant.name);
            return Err(about(name, Mistake::new(format!("nothing calls `{name}`"), help)));
        }
    }
    Ok(unused)
}

impl<'v> Session<'v, '_> {
    /// What the author's function calls a value, or else the value itself.
    pub fn name(&mut self, label: Option<Function>, value: Value<'v>) -> Run<Name> {
        let plain = values::plain(value, self.heap());
        let shown = match label {
            None => plain.clone(),
            Some(label) => {
                let named = self.call(label, &[value])?;
                if named.is_none() {
                    return Err(
                        self.blame(Mistake::new("this gives no name", "end it with `return` and a text"))
                    );
                }
                values::key(named, self.heap()).map_err(|mistake| self.blame(mistake))?;
                values::plain(named, self.heap())
            }
        };
        if shown.chars().count() > MAX_NAME_CHARS {
            return Err(self.blame(Mistake::limit(
                format!("the name of {} is longer than {MAX_NAME_CHARS} characters", values::quoted(value)),
                "give a shorter one with `case_name`, `action_name`, `outcome_name` or `answer_name`",
            )));
        }
        Ok(Name { shown, plain })
    }

    /// The result of a function that must say yes or no. One that ends without `return` says no.
    #[inline]
    pub fn holds(&mut self, test: Function, arguments: &[Value<'v>]) -> Run<bool> {
        let result = self.call(test, arguments)?;
        result.unpack_bool().or(result.is_none().then_some(false)).ok_or_else(|| {
            let message = format!("this must give True or False, but it gave {}", values::quoted(result));
            self.blame(Mistake::new(message, "return a comparison, such as `case == action`"))
        })
    }
}
