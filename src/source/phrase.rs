//! Small pieces of English that many messages share.

use std::fmt::Display;

use itertools::Itertools;

/// `1 case`, `2,184 cases`. The noun must form its plural with an `s`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    if digits.len() <= 3 {
        return digits;
    }
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// `a, b and c`, with the given last word.
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// The hint for a word that is none of `choices`: the likely one, or else them all.
pub fn suggest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 16;
    let choices: Vec<&str> = choices.into_iter().collect();
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let distance = |choice: &str| strsim::damerau_levenshtein(&typed, &choice.to_lowercase());
    let nearest = choices.iter().min_by_key(|choice| distance(choice));
    match nearest {
        None => "there are none to choose from".to_owned(),
        Some(choice) if distance(choice) * 3 <= typed.len().max(choice.len()) => {
            format!("did you mean `{choice}`?")
        }
        Some(_) => {
            let listed = choices.iter().take(MOST_LISTED).map(|choice| format!("`{choice}`"));
            let more = (choices.len() > MOST_LISTED).then(|| "another".to_owned());
            format!("use {}", list(listed.chain(more), "or"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_agree_with_their_nouns() {
        assert_eq!(count(1, "case"), "1 case");
        assert_eq!(count(2184, "case"), "2,184 cases");
    }

    #[test]
    fn a_near_miss_is_named_and_a_far_one_gets_the_list() {
        assert_eq!(suggest("cions", ["coins", "fake"]), "did you mean `coins`?");
        assert_eq!(suggest("zebra", ["coins", "fake"]), "use `coins` or `fake`");
    }
}
