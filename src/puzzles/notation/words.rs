//! Characters as people and word processors type them, and names in quotes.

/// Spaces, with those that have no width.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}')
}

pub fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ff0d}')
}

pub fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// The characters that stand outside quotes, with their offsets.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_inside = false;
    text.char_indices().filter(move |&(_, character)| {
        is_inside ^= is_quote(character);
        !is_inside && !is_quote(character)
    })
}

/// Splits at the characters that `is_separator` picks outside quotes, and drops blank parts.
pub fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, character) in unquoted(text).filter(|&(_, character)| is_separator(character)) {
        parts.push(trim(&text[start..at]));
        start = at + character.len_utf8();
    }
    parts.push(trim(&text[start..]));
    parts.retain(|part| !part.is_empty());
    parts
}

/// A name in quotes, with each quote inside it doubled.
pub fn quote(name: &str) -> String {
    let inner = name
        .chars()
        .flat_map(|character| std::iter::repeat_n(character, 1 + usize::from(is_quote(character))));
    std::iter::once('"').chain(inner).chain(['"']).collect()
}

/// The name inside a quoted word.
pub fn unquote(word: &str) -> Option<String> {
    let mut characters = word.strip_prefix(is_quote)?.strip_suffix(is_quote)?.chars();
    let mut name = String::new();
    while let Some(character) = characters.next() {
        if is_quote(character) && !characters.next().is_some_and(is_quote) {
            return None;
        }
        name.push(character);
    }
    Some(name)
}

/// What follows `word` and a blank at the start of the text, in any letter case.
pub fn after_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (first, rest) = text.split_at_checked(word.len())?;
    let is_whole = rest.starts_with(|next: char| is_blank(next) || next.is_ascii_digit());
    (first.eq_ignore_ascii_case(word) && is_whole).then(|| trim(rest))
}
