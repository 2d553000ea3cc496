//! The keys of a custom puzzle.

use rustc_hash::FxHashSet;
use serde_json::{Map, Value as Json};

use crate::figure::Hue;
use crate::puzzles::script::Script;
use crate::puzzles::{Host, notation};
use crate::source::phrase::{misspelt, plural};
use crate::source::{Excerpt, Fields, Key, Node, Result, Shape, Span};

const MAX_WORD_CHARS: usize = 40;
const MAX_TITLE_CHARS: usize = 200;
const MAX_TOKEN_CHARS: usize = 3;

pub const KEYS: &[Key] = &[
    Key::new("rules", Shape::Text, "The rules in Starlark, or the name of a .star file that holds them."),
    Key::new("parameters", Shape::Map, "Values that the rules use by name, such as {holes: 5}."),
    Key::new("minimise", Shape::Choice(&["worst", "average"]), "The worst case, or the mean over the cases.")
        .or(&["minimize"]),
    Key::new("title", Shape::Text, "The puzzle in a few words; {holes} stands for that parameter."),
    Key::new(
        "description",
        Shape::Text,
        "The puzzle as a reader is told it; {holes} stands for that parameter.",
    ),
    Key::new("words", Shape::Map, "What an action, a case and a win are called, such as {action: guess}."),
    Key::new("tokens", Shape::Map, "Short words that figures draw as coloured discs, such as {R: red}."),
    Key::new("strategy", Shape::AnyOf(&[Shape::Text, Shape::List]), "Your own strategy, to be checked."),
];

const WORDS: &[Key] = &[
    Key::new("action", Shape::Text, "One step, as in `guess`."),
    Key::new("actions", Shape::Text, "Its plural, if that is irregular."),
    Key::new("case", Shape::Text, "What is hidden, as in `code`."),
    Key::new("cases", Shape::Text, "Its plural, if that is irregular."),
    Key::new("win", Shape::Text, "What is said at a win, as in `caught`."),
];

const HUES: &[(&str, Hue)] = &[
    ("red", Hue::Red),
    ("blue", Hue::Blue),
    ("green", Hue::Green),
    ("yellow", Hue::Gold),
    ("purple", Hue::Purple),
    ("teal", Hue::Teal),
    ("pink", Hue::Pink),
    ("grey", Hue::Grey),
    ("gray", Hue::Grey),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Minimise {
    #[default]
    Worst,
    Average,
}

#[derive(Clone)]
pub struct Custom {
    pub rules: Script,
    pub parameters: Map<String, Json>,
    pub minimise: Minimise,
    pub minimise_at: Option<Span>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub wording: Wording,
    pub tokens: Vec<(String, Hue)>,
    pub strategy: Option<Excerpt>,
}

/// The author's words. Where there is none, those of `templates/words/custom.yaml` are used.
#[derive(Clone, Default)]
pub struct Wording {
    pub action: Option<Noun>,
    pub case: Option<Noun>,
    pub win: Option<String>,
}

#[derive(Clone)]
pub struct Noun {
    pub one: String,
    pub many: String,
}

pub fn read(fields: &mut Fields<'_>, host: &dyn Host) -> Result<Custom> {
    let rules = fields.require("rules", "rules: fox.star", |node| Script::read(node, host));
    let parameters = fields.read("parameters", parameters).unwrap_or_default();
    let goals = [("worst", Minimise::Worst), ("average", Minimise::Average), ("mean", Minimise::Average)];
    let minimise = fields.read("minimise", |node| node.choice("minimise", &goals)).unwrap_or_default();
    let title = fields.read("title", |node| filled(node, short(node, MAX_TITLE_CHARS)?, &parameters));
    let description =
        fields.read("description", |node| filled(node, node.text()?.trim().to_owned(), &parameters));
    let wording = fields.read("words", wording).unwrap_or_default();
    let tokens = fields.read("tokens", tokens).unwrap_or_default();
    let strategy = fields.read("strategy", notation::text_of);
    let minimise_at = fields.get("minimise").map(|node| node.span.clone());
    fields.finish()?;
    let rules = rules.expect("a missing `rules` has been refused");
    refuse_unused_parameters(fields, &rules)?;
    Ok(Custom { rules, parameters, minimise, minimise_at, title, description, wording, tokens, strategy })
}

/// A misspelt parameter would change nothing, and a table over its values would be false.
fn refuse_unused_parameters(fields: &mut Fields<'_>, rules: &Script) -> Result<()> {
    let prose = ["title", "description"].into_iter().filter_map(|name| fields.get(name)?.text().ok());
    let words = |text| str::split(text, |letter: char| !letter.is_alphanumeric() && letter != '_');
    let used: FxHashSet<&str> = prose.chain([rules.text()]).flat_map(words).collect();
    for (key, _) in fields.get("parameters").map(Node::entries).transpose()?.unwrap_or_default() {
        let name = key.text()?.trim();
        if !used.contains(name) {
            let error = key.error(format!("the rules do not use the parameter `{name}`"));
            fields.refuse(error.help("spell it as the rules do, or remove it"));
        }
    }
    fields.finish()
}

fn parameters(node: &Node) -> Result<Map<String, Json>> {
    let parameter = |(key, value): &(Node, Node)| {
        let name = key.text()?.trim();
        let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if !is_name {
            let error = key.error(format!("the rules cannot use `{name}` as a name"));
            return Err(error.help("use letters, digits and `_`, and put a space after the colon").into());
        }
        // `1,000` is a number here as it is under every other key.
        let is_grouped = value.span.text().starts_with(|first: char| ('1'..='9').contains(&first))
            && !value.span.text().contains(' ');
        Ok((
            name.to_owned(),
            value
                .as_number()
                .filter(|&n| is_grouped && n < u64::MAX)
                .map_or_else(|| value.to_json(), Json::from),
        ))
    };
    node.entries()?.iter().map(parameter).collect()
}

/// Puts each parameter in place of its name in braces. Other braces are text, unless they look like a slip.
fn filled(node: &Node, text: String, parameters: &Map<String, Json>) -> Result<String> {
    let braced = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    // One letter in braces is more likely a set, or maths.
    for typed in braced.filter(|typed| typed.len() > 1 && !parameters.contains_key(*typed)) {
        if let Some(name) = misspelt(typed, parameters.keys().map(String::as_str)) {
            let error = node.error(format!("`{{{typed}}}` is not a parameter"));
            return Err(error.help(format!("did you mean `{{{name}}}`?")).into());
        }
    }
    Ok(parameters.iter().fold(text, |text, (name, value)| match value {
        Json::String(word) if word.len() <= MAX_TITLE_CHARS && !word.contains('{') => {
            text.replace(&format!("{{{name}}}"), word)
        }
        Json::Number(number) => text.replace(&format!("{{{name}}}"), &number.to_string()),
        _ => text,
    }))
}

fn short(node: &Node, most: usize) -> Result<String> {
    let text = node.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.is_empty() || text.chars().count() > most {
        return Err(node
            .error(format!("this must be 1 to {most} characters long"))
            .help("shorten it, or leave it out")
            .into());
    }
    Ok(text)
}

fn wording(node: &Node) -> Result<Wording> {
    let mut fields = Fields::new(node, "`words`", WORDS)?;
    let mut word = |name| fields.read(name, |node| short(node, MAX_WORD_CHARS));
    let mut noun = |one, many| match (word(one), word(many)) {
        (Some(one), many) => Some(Noun { many: many.unwrap_or_else(|| plural(&one)), one }),
        (None, many) => {
            many.map(|many| Noun { one: many.strip_suffix('s').unwrap_or(&many).to_owned(), many })
        }
    };
    let (action, case) = (noun("action", "actions"), noun("case", "cases"));
    let wording = Wording { action, case, win: word("win") };
    fields.finish().map(|()| wording)
}

fn tokens(node: &Node) -> Result<Vec<(String, Hue)>> {
    let token =
        |(word, colour): &(Node, Node)| Ok((short(word, MAX_TOKEN_CHARS)?, colour.choice("colour", HUES)?));
    node.entries()?.iter().map(token).collect()
}
