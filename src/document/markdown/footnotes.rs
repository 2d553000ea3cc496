//! Footnotes, numbered as they are first mentioned and gathered at the end of the page.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};
use rustc_hash::FxHashMap;

use super::{Ids, raw};
use crate::document::escape::html_text;
use crate::figure::Words;

#[derive(Default)]
pub struct Footnotes<'a> {
    mentioned: Vec<Note>,
    numbers: FxHashMap<String, usize>,
    bodies: FxHashMap<String, Vec<Event<'a>>>,
    /// The label and the place of each definition.
    places: Vec<(String, Range<usize>)>,
}

struct Note {
    label: String,
    id: String,
    first_mention: String,
}

impl<'a> Footnotes<'a> {
    pub fn refer(&mut self, label: &str, ids: &mut Ids) -> Event<'a> {
        let label = label.to_lowercase();
        let number = *self.numbers.entry(label.clone()).or_insert(self.mentioned.len() + 1);
        let mention = ids.claim(&format!("footnote-{number}-mention"));
        if number > self.mentioned.len() {
            let id = ids.claim(&format!("footnote-{number}"));
            self.mentioned.push(Note { label, id, first_mention: mention.clone() });
        }
        let id = &self.mentioned[number - 1].id;
        Event::InlineHtml(
            format!("<sup><a id=\"{mention}\" href=\"#{id}\" role=\"doc-noteref\">{number}</a></sup>").into(),
        )
    }

    /// Takes the events of a definition, from its start tag on.
    pub fn define(&mut self, mut events: Vec<Event<'a>>, place: Range<usize>) {
        if let Event::Start(Tag::FootnoteDefinition(label)) = events.remove(0) {
            self.places.push((label.to_lowercase(), place));
            self.bodies.entry(label.to_lowercase()).or_insert(events);
        }
    }

    /// The places of the notes that the text never refers to.
    pub fn unmentioned(&self) -> impl Iterator<Item = Range<usize>> {
        self.places
            .iter()
            .filter(|(label, _)| !self.numbers.contains_key(label))
            .map(|(_, place)| place.clone())
    }

    pub fn finish(mut self, words: &Words) -> Vec<Event<'a>> {
        if self.mentioned.is_empty() {
            return Vec::new();
        }
        let [name, back] =
            ["site.footnotes", "site.footnote_back"].map(|phrase| html_text(words.get(phrase)));
        let mut events = vec![raw(format!("<section class=\"footnotes\" aria-label=\"{name}\"><ol>\n"))];
        for Note { label, id, first_mention } in &self.mentioned {
            events.push(raw(format!("<li id=\"{id}\">")));
            events.extend(self.bodies.remove(label).unwrap_or_default());
            let paragraph_end = events.pop_if(|last| *last == Event::End(TagEnd::Paragraph));
            events.push(raw(format!(
                " <a href=\"#{first_mention}\" role=\"doc-backlink\" aria-label=\"{back}\">↑</a>"
            )));
            events.extend(paragraph_end);
            events.push(raw("</li>\n"));
        }
        events.push(raw("</ol></section>\n"));
        events
    }
}
