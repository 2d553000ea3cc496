//! Cuts the text into lines of the form `HEAD: REST`, without bullets, numbering or comments.

use super::words::{is_blank, is_dash, trim, unquoted};

const TAB_WIDTH: usize = 4;
const BULLETS: [char; 8] = ['•', '◦', '▪', '‣', '·', '●', '○', '*'];
const ARROWS: [&str; 4] = ["->", "=>", "→", "⇒"];

pub struct Line<'t> {
    pub indent: usize,
    /// What stands before the colon, if there is one.
    pub head: Option<&'t str>,
    pub rest: &'t str,
}

pub fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line<'_>> = Vec::new();
    for typed in text.split(['\n', '\u{b}', '\u{2028}', '\u{2029}']) {
        let content = without_marker(trim(without_comment(typed)));
        if content.is_empty() {
            continue;
        }
        let width = |column: usize, blank: char| match blank {
            '\t' => (column / TAB_WIDTH + 1) * TAB_WIDTH,
            _ => column + usize::from(blank.is_whitespace()),
        };
        let indent = typed.chars().take_while(|&character| is_blank(character)).fold(0, width);
        let (head, rest) = divide(content);
        match lines.last_mut() {
            // The target of a branch may stand on the line below it.
            Some(above) if above.rest.is_empty() && head.is_none() => above.rest = rest,
            _ => lines.push(Line { indent, head, rest }),
        }
    }
    lines
}

fn without_comment(line: &str) -> &str {
    let stands_alone = |at: usize| {
        line[..at].chars().next_back().is_none_or(is_blank)
            && line[at + 1..].chars().next().is_none_or(is_blank)
    };
    let start = unquoted(line).find(|&(at, character)| character == '#' && stands_alone(at));
    start.map_or(line, |(at, _)| &line[..at])
}

/// Drops `•`, `- `, `1.` or `1)`, but not a dash that is the outcome.
fn without_marker(line: &str) -> &str {
    let after_digits = line.trim_start_matches(|character: char| character.is_ascii_digit());
    let after_number = after_digits.strip_prefix(['.', ')']).filter(|_| after_digits.len() < line.len());
    let after = line.strip_prefix(|first| BULLETS.contains(&first) || is_dash(first)).or(after_number);
    match after.filter(|after| after.starts_with(is_blank)).map(trim) {
        Some(after) if divide(after).0 != Some("") && !after.starts_with(',') => after,
        _ => line,
    }
}

fn divide(line: &str) -> (Option<&str>, &str) {
    let colon = unquoted(line).find(|&(_, character)| matches!(character, ':' | '：'));
    let arrow = || {
        unquoted(line).find_map(|(at, _)| {
            ARROWS.iter().find(|arrow| line[at..].starts_with(**arrow)).map(|arrow| (at, arrow.len()))
        })
    };
    match colon.map(|(at, colon)| (at, colon.len_utf8())).or_else(arrow) {
        Some((at, length)) => (Some(trim(&line[..at])), trim(&line[at + length..])),
        None => (None, line),
    }
}
