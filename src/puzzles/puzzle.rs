//! A puzzle of any kind, from its YAML.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::expect::{self, Expectations};
use super::{Host, KINDS, Kind, Solution, Solvable};
use crate::source::{Fields, Key, Node, Result, Shape, Value, schema_of};

#[derive(Clone)]
pub struct Puzzle {
    kind: &'static Kind,
    node: Node,
    expectations: Expectations,
    solvable: Arc<dyn Solvable>,
}

fn keys_of(kind: &Kind) -> Vec<Key> {
    let shared = [
        Key::new("kind", Shape::Text, "The family of puzzles."),
        Key::new("expect", Shape::Map, "Values that the result must have, such as {steps: 3}."),
    ];
    [kind.keys, &shared].concat()
}

impl Puzzle {
    pub fn read(node: &Node, host: &dyn Host) -> Result<Self> {
        node.entries()?;
        let kinds: Vec<(&str, &'static Kind)> = KINDS.iter().map(|kind| (kind.name, kind)).collect();
        let Some(named) = node.get("kind").filter(|named| !named.is_empty()) else {
            let choices =
                crate::source::phrase::list(kinds.iter().map(|(name, _)| format!("`kind: {name}`")), "or");
            return Err(node.error("this puzzle has no `kind`").help(format!("add {choices}")).into());
        };
        let kind = named.choice("kind", &kinds)?;
        let mut fields = Fields::new(node, &format!("a {} puzzle", kind.name), &keys_of(kind))?;
        let expectations = fields.read("expect", expect::read).unwrap_or_default();
        let solvable = (kind.read)(&mut fields, host)?;
        fields.finish()?;
        Ok(Self { kind, node: node.clone(), expectations, solvable })
    }

    /// The same puzzle with one key changed, and without its `strategy`, `answers` and `expect`,
    /// which would no longer fit. A key such as `parameters.holes` reaches into a map.
    pub fn with(&self, key: &str, value: &Node, host: &dyn Host) -> Result<Self> {
        let mut node = self.node.clone();
        if let Value::Map(entries) = &mut node.value {
            let is_named_rule = |value: &Node| self.kind.name == "hats" && value.text().is_ok();
            let known = self.kind.keys.iter().find(|known| known.is_spelt(key));
            let is_same_key = |name: &str| known.is_some_and(|known| known.is_spelt(name));
            entries.retain(|(name, value)| match name.text().unwrap_or_default().to_lowercase().as_str() {
                "strategy" => is_named_rule(value),
                other => !["answers", "expect"].contains(&other) && !is_same_key(other),
            });
        }
        set(&mut node, key, value);
        Self::read(&node, host)
    }

    pub fn solve(&self, host: &dyn Host) -> Result<Solution> {
        let (mut report, explain) =
            self.solvable.solve(host).map_err(|error| error.or_at(&self.node.span))?;
        let strategy = self.node.get("strategy").filter(|strategy| !strategy.is_empty());
        for message in report.faults.iter_mut().chain(&mut report.advice) {
            message.span.get_or_insert_with(|| strategy.unwrap_or(&self.node).span.clone());
        }
        let is_accepted = self.expectations.judge(&mut report, strategy.is_some());
        Ok(Solution {
            kind: self.kind.name,
            span: self.node.span.clone(),
            is_authored: strategy.is_some(),
            typed: strategy.and_then(|strategy| strategy.text().ok()).map(str::to_owned),
            is_accepted,
            report,
            explain,
        })
    }
}

fn set(node: &mut Node, path: &str, value: &Node) {
    let Value::Map(entries) = &mut node.value else { return };
    let (key, rest) = path.split_once('.').map_or((path, None), |(key, rest)| (key, Some(rest)));
    let known =
        entries.iter_mut().find(|(name, _)| name.text().is_ok_and(|name| name.eq_ignore_ascii_case(key)));
    match (known, rest) {
        (Some((_, inner)), Some(rest)) => set(inner, rest, value),
        (Some((_, old)), None) => *old = value.clone(),
        (None, _) => entries.push((Node::plain(path, value.span.clone()), value.clone())),
    }
}

/// The JSON Schema of a puzzle.
pub fn schema() -> Json {
    let for_kind = |kind: &Kind| {
        let mut properties = schema_of(&keys_of(kind));
        properties["expect"]["properties"] = schema_of(expect::KEYS).into();
        json!({
            "if": {"properties": {"kind": {"const": kind.name}}, "required": ["kind"]},
            "then": {"properties": properties, "additionalProperties": false},
        })
    };
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A puzzlepress puzzle",
        "type": "object",
        "required": ["kind"],
        "properties": {"kind": {"enum": KINDS.iter().map(|kind| kind.name).collect::<Vec<_>>()}},
        "allOf": KINDS.iter().map(for_kind).collect::<Vec<_>>(),
    })
}
