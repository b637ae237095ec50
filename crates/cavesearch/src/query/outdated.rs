//! What may have meant something else in a query that was saved before sweeps recorded their rules.
//!
//! Shards merge without their game, so there is only the spelling to go by.

use super::Query;
use super::names::{OBJECT_KEYWORDS, UNIT_KEYWORDS};
use super::thing::{CONNECTIVES, KEYWORDS};

const OTHER_WORDS: [&str; 4] = ["dist", "width", "depth", "extent"];
/// How the names of units start, by the custom of the game and its romhacks.
const UNIT_PREFIXES: [&str; 4] = ["room_", "way", "cap_", "item_"];

impl Query {
    /// Each phrase of such a query or measure whose meaning has been corrected, with what it did.
    pub fn outdated_meanings(canonical: &str, is_enemy: impl Fn(&str) -> bool) -> Vec<String> {
        let phrases = [
            ("total carry dist", "passed over what is missing"),
            ("not gated", "passed over what is missing"),
            (
                "carry dist",
                "was the length of the shortest route, and not of the game's",
            ),
            ("gated", "went by the shortest route, and not by the game's"),
            ("missing", "on some floors counted otherwise than the audit"),
        ];
        let phrases = (phrases.into_iter())
            .filter(|(phrase, _)| canonical.contains(&format!(" {phrase}")))
            .map(|(phrase, fault)| format!("`{phrase}`, which {fault}"));
        let treasures = counted_names(canonical).into_iter().filter(|name| {
            !(is_enemy(name)
                || name.contains('/')
                || OBJECT_KEYWORDS.contains(&name.as_str())
                || UNIT_KEYWORDS.contains(&name.as_str())
                || UNIT_PREFIXES.iter().any(|start| name.starts_with(start)))
        });
        let treasures = treasures.map(|name| {
            format!("`{name}`, which did not find that treasure if an enemy carries it")
        });
        phrases.chain(treasures).collect()
    }
}

/// The names in a query, but for those of `missing` and `value`, which always found a carrier.
fn counted_names(canonical: &str) -> Vec<String> {
    let words = canonical
        .split(' ')
        .map(|it| it.trim_matches(['(', ')', '"']));
    let (mut names, mut run, mut before) = (Vec::new(), Vec::new(), "");
    for word in words.chain(["&"]) {
        let is_floor = Query::is_bare(word);
        let is_syntax = !word.contains(char::is_alphabetic)
            || KEYWORDS.contains(&word)
            || CONNECTIVES.contains(&word)
            || OTHER_WORDS.contains(&word);
        if !(is_floor || is_syntax) {
            run.push(word);
            continue;
        }
        // Words in front of a floor are part of its path.
        let is_counted = !(is_floor || before == "missing" || matches!(word, "missing" | "value"));
        let name = std::mem::take(&mut run).join(" ");
        if is_counted && !name.is_empty() && !names.contains(&name) {
            names.push(name);
        }
        before = word;
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_can_be_a_treasure_is_doubted() {
        let named = |query| {
            let meanings = Query::outdated_meanings(query, |name| name == "red bulborb");
            let name = |it: &String| it.split('`').nth(1).unwrap().to_owned();
            meanings.iter().map(name).collect::<Vec<_>>()
        };
        assert_eq!(named("SH-6 bey_goma = 0"), ["bey_goma"]);
        assert_eq!(
            named("my caves/a.txt:1 (hole straight dist love sphere < 5.5 or room_a + key)"),
            ["love sphere", "key"]
        );
        assert_eq!(named("SH-6 bey_goma missing"), ["missing"]);
        assert_eq!(named("SH-6 any/bey_goma gated"), ["gated"]);
        assert!(named("SH-6 red bulborb > 1 & any/bey_goma > 0 & SH-7 width < 9").is_empty());
    }
}
