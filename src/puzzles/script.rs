//! Rules that an author writes in Starlark, and what passes to and from the process that runs them.
//!
//! Start at [`Script::read`]. The core never runs the rules: it gives the [`Host`] a [`Job`].

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::Host;
use crate::source::{Diagnostic, Error, Excerpt, Node, Result, Span};

const MAX_BYTES: usize = 1 << 20;

/// The text of some rules, with the way back to its file.
#[derive(Clone)]
pub struct Script {
    excerpt: Excerpt,
    /// The key's value, which a message points at when it has no better place.
    mention: Span,
}

/// All that the result of running some rules depends on.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub text: String,
    /// A JSON object. The rules get each of its entries as a constant.
    pub parameters: String,
    pub task: Task,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Apply a custom puzzle's rules to every case and action, giving a [`super::custom::Game`].
    Tabulate,
    /// Play a calling rule for hats, giving what is [`Said`] at each place of each line.
    Call(Lines),
}

#[derive(Serialize, Deserialize)]
pub struct Lines {
    pub colours: u32,
    /// Empty when the colours are known only by their numbers.
    pub names: Vec<String>,
    /// Whether the rule sees names rather than numbers. It may call either.
    pub by_name: bool,
    /// Whether each sees those ahead and hears those behind, rather than seeing all the others.
    pub in_line: bool,
    pub may_pass: bool,
    pub hats: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Said {
    Colour(u32),
    Pass,
    Nothing,
}

/// The encoded result of a job, or what is wrong with its rules.
pub type Reply = std::result::Result<Vec<u8>, Box<Mistake>>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Mistake {
    pub message: String,
    pub place: Place,
    /// The call that went wrong, with its case and action.
    pub call: Option<String>,
    pub help: Option<String>,
    pub is_limit: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Place {
    #[default]
    Anywhere,
    Bytes(Range<usize>),
    /// Where this name is defined.
    Definition(String),
}

impl Script {
    /// Reads the rules themselves, or the name of a `.star` file that holds them.
    pub fn read(node: &Node, host: &dyn Host) -> Result<Self> {
        let typed = node.text()?.trim();
        let is_path = !typed.contains(['\n', '=', ':']) && typed.contains('.');
        let excerpt = if is_path {
            Excerpt::of(&host.read_beside(&node.span, typed)?.whole())
        } else {
            node.excerpt()?
        };
        if excerpt.text.len() > MAX_BYTES {
            let error = node.error("these rules are longer than 1 MB");
            return Err(error.help("compute long lists instead of writing them out").limit());
        }
        if !is_path && node.excerpt_with_lines()?.text != excerpt.text {
            let error = node.error("YAML joins these lines into one");
            return Err(error.help("put `|` after the key, so that the rules keep their lines").into());
        }
        Ok(Self { excerpt, mention: node.span.clone() })
    }

    pub fn text(&self) -> &str {
        &self.excerpt.text
    }

    pub fn job(&self, parameters: &Map<String, Json>, task: Task) -> Job {
        Job { text: self.text().to_owned(), parameters: Json::from(parameters.clone()).to_string(), task }
    }

    /// Runs the job, unless the host remembers a result that `is_sound` accepts.
    pub fn run<T: DeserializeOwned>(
        &self,
        job: &Job,
        host: &dyn Host,
        is_sound: impl Fn(&T) -> bool,
    ) -> Result<T> {
        let (key, decode) = (encode(job), |bytes: &[u8]| postcard::from_bytes(bytes).ok().filter(&is_sound));
        if let Some(result) = host.recall(&key).and_then(|bytes| decode(&bytes)) {
            return Ok(result);
        }
        let bytes = host.run_rules(job)?.map_err(|mistake| self.error(*mistake))?;
        let garbled = || Diagnostic::error("the process that ran the rules gave a garbled result");
        let result = decode(&bytes).ok_or_else(garbled)?;
        host.remember(&key, &bytes);
        Ok(result)
    }

    /// The last line that defines `name` at the top level.
    pub fn definition(&self, name: &str) -> Span {
        let defines = |line: &&str| {
            let rest = line.strip_prefix("def ").map_or(*line, str::trim_start).strip_prefix(name);
            rest.is_some_and(|rest| rest.trim_start().starts_with(['(', '=', ',']))
        };
        let line = self.text().lines().rfind(defines);
        line.map_or_else(|| self.mention.clone(), |line| self.excerpt.span_of(line.trim_end()))
    }

    fn error(&self, mistake: Mistake) -> Error {
        let span = match &mistake.place {
            Place::Anywhere => self.mention.clone(),
            Place::Bytes(range) => {
                // A mistake that shows only at the end of the text belongs to its last line.
                let last = self.text().trim_end().len();
                self.excerpt.span(range.start.min(last)..range.end.min(last))
            }
            Place::Definition(name) => self.definition(name),
        };
        let mut error = Diagnostic::error(mistake.message).at(&span);
        error.notes.extend(mistake.call.map(|call| format!("this happened in {call}")));
        error.help = mistake.help;
        if mistake.is_limit { error.limit() } else { error.into() }
    }
}

/// The compact form in which jobs and results are sent and stored.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data can be written to memory")
}
