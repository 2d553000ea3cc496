//! Finds the code, maths and template tags in Markdown, before anything parses it. Start at [`scan`].
//!
//! Maths is found here because Markdown parsers know only `$`, and let a formula be broken by a
//! `|` in a table or a line that starts with `-`.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Page,
    /// A template's indentation belongs to its logic, and makes no code.
    Template,
    /// The tags have been replaced by their values.
    Expanded,
}

#[derive(Debug)]
pub enum Piece {
    Code(Range<usize>),
    Tag(Range<usize>),
    Maths(Formula),
    /// A dollar sign that means money.
    Dollar(usize),
}

#[derive(Clone, Debug)]
pub struct Formula {
    /// With its delimiters.
    pub whole: Range<usize>,
    pub latex: Range<usize>,
    pub is_display: bool,
}

pub fn may_have_maths(text: &str) -> bool {
    text.contains('$') || text.contains("\\(") || text.contains("\\[")
}

pub fn scan(text: &str, stage: Stage) -> Vec<Piece> {
    let mut verbatim = verbatim(text, stage).into_iter().peekable();
    let mut pieces = Vec::new();
    let mut at = 0;
    while at < text.len() {
        while verbatim.next_if(|(range, _)| range.start < at).is_some() {}
        if let Some((range, is_code)) = verbatim.next_if(|(range, _)| range.start == at) {
            at = range.end;
            pieces.extend(is_code.then_some(Piece::Code(range)));
            continue;
        }
        at = match text.as_bytes()[at..] {
            [b'$', ..] | [b'\\', b'(' | b'[', ..] if let Some(formula) = formula_at(text, at) => {
                let end = formula.whole.end;
                pieces.push(Piece::Maths(formula));
                end
            }
            [b'$', ..] => {
                pieces.push(Piece::Dollar(at));
                at + 1
            }
            [b'\\', b'$' | b'\\', ..] => at + 2,
            [b'{', b'{' | b'%', ..] if stage != Stage::Expanded => {
                let end = tag_end(text, at);
                pieces.push(Piece::Tag(at..end));
                end
            }
            _ => at + 1,
        };
    }
    pieces
}

/// Where no formula starts, in order, and whether that is because it is code.
fn verbatim(text: &str, stage: Stage) -> Vec<(Range<usize>, bool)> {
    let mut found = Vec::new();
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
    let mut events = Parser::new_ext(text, options).into_offset_iter();
    for (event, range) in events.by_ref() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) if stage == Stage::Template => {}
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => found.push((range, true)),
            _ if stage != Stage::Expanded => {}
            Event::Start(Tag::HtmlBlock | Tag::Link { link_type: LinkType::Autolink, .. })
            | Event::InlineHtml(_) => found.push((range, false)),
            Event::Start(Tag::Link { link_type: LinkType::Inline, .. } | Tag::Image { .. }) => {
                let address = text[range.clone()].rfind("](");
                found.extend(address.map(|address| (range.start + address..range.end, false)));
            }
            _ => {}
        }
    }
    if stage == Stage::Expanded {
        found.extend(events.reference_definitions().iter().map(|(_, link)| (link.span.clone(), false)));
    }
    found.sort_by_key(|(range, _)| range.start);
    found
}

fn formula_at(text: &str, start: usize) -> Option<Formula> {
    const DELIMITERS: [(&str, &str, bool); 5] = [
        ("$$", "$$", true),
        ("$`", "`$", false),
        ("$", "$", false),
        ("\\[", "\\]", true),
        ("\\(", "\\)", false),
    ];
    let (open, close, is_display) =
        DELIMITERS.into_iter().find(|(open, ..)| text[start..].starts_with(open))?;
    let from = start + open.len();
    let is_block = is_display && text[from..].trim_start_matches(' ').starts_with('\n');
    let bytes = text.as_bytes();
    let mut end = from;
    while !bytes.get(end..)?.starts_with(close.as_bytes()) {
        // Giving up at the next opening keeps the scan linear.
        end += match bytes[end..] {
            _ if bytes[end..].starts_with(open.as_bytes()) => return None,
            [] | [b'`', ..] => return None,
            [b'\n', ..] if !is_block && text[end + 1..].trim_start_matches(' ').starts_with('\n') => {
                return None;
            }
            [b'\\', ..] => 2,
            _ => 1,
        };
    }
    let (latex, after) = (&text[from..end], &text[end + close.len()..]);
    // Pandoc's rule tells maths from prices: no space just inside, and no digit just after.
    let is_money = open == "$"
        && (latex.starts_with(char::is_whitespace)
            || latex.ends_with(char::is_whitespace)
            || latex.ends_with(" (")
            || after.starts_with(|c: char| c.is_ascii_digit()));
    (!is_money && !latex.trim().is_empty()).then(|| Formula {
        whole: start..end + close.len(),
        latex: from..end,
        is_display,
    })
}

/// The end of the tag that starts at `start`, or of the text if it has none.
pub fn tag_end(text: &str, start: usize) -> usize {
    let bytes = text.as_bytes();
    let close = if bytes[start + 1] == b'{' { b"}}" } else { b"%}" };
    let (mut at, mut quote) = (start + 2, None);
    while at < bytes.len() {
        match (quote, bytes[at]) {
            (None, _) if bytes[at..].starts_with(close) => return at + 2,
            (None, byte @ (b'"' | b'\'' | b'`')) => quote = Some(byte),
            (Some(_), b'\\') => at += 1,
            (Some(opening), byte) if byte == opening => quote = None,
            _ => {}
        }
        at += 1;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_told_from_prices_code_and_addresses() {
        for (text, formulas) in [
            ("Pay $10 or $20; $p_1$ wins.", vec!["p_1"]),
            ("From $10-$20, or $5 ($x$).", vec!["x"]),
            (r"\(a\) and \[ b \\ \] and $$c$$ and $`d`$", vec!["a", r" b \\ ", "c", "d"]),
            (r"`$a$` \$b$ \\(c\\) [d](e$f$.md) <a title='$g$'>", vec![]),
            ("$$\na\n- b\n\n$$", vec!["\na\n- b\n\n"]),
            ("$a\n\nb$", vec![]),
            ("$a<b>c$ é\\é $é\\é$", vec!["a<b>c", "é\\é"]),
        ] {
            let latex = |piece| match piece {
                Piece::Maths(formula) => Some(&text[formula.latex]),
                _ => None,
            };
            let found: Vec<&str> = scan(text, Stage::Expanded).into_iter().filter_map(latex).collect();
            assert_eq!(found, formulas, "{text}");
        }
    }
}
