//! Queries, measures, subjects, sublevel names and lists of seeds.

use std::sync::LazyLock;

use levelwright::caves::{Caves, LoadOptions, Queries, Seed, Shard};
use levelwright_cavesearch::SeedList;

use crate::case::pick;
use crate::game::GAME;
use crate::told;

static CAVES: LazyLock<Caves> = LazyLock::new(|| GAME.caves().unwrap());

thread_local! {
    static QUERIES: Queries<'static> = Queries::new(&CAVES, LoadOptions::default().game_only());
}

const READERS: [fn(&[u8]); 3] = [query, measure, seed_list];

/// The first byte picks what the rest is read as.
pub fn run(input: &[u8]) {
    if let [reader, text @ ..] = input {
        pick(&READERS, *reader)(text);
    }
}

/// Checkpoints store a query's canonical spelling, so that must mean the same.
fn query(text: &[u8]) {
    QUERIES.with(|queries| {
        let Some(query) = told(queries.query(&String::from_utf8_lossy(text))) else {
            return;
        };
        let again = queries.query(&query.to_string());
        let again = again.unwrap_or_else(|error| panic!("`{query}`: {error}"));
        assert_eq!(again.to_string(), query.to_string());
        query.matcher().matches(Seed::new(7));
    });
}

fn measure(text: &[u8]) {
    let text = String::from_utf8_lossy(text);
    QUERIES.with(|queries| {
        told(queries.subject(&text, None));
        if let Some(measure) = told(queries.measure(&text, None)) {
            measure.meter().read(Seed::new(7));
        }
    });
}

fn seed_list(text: &[u8]) {
    told(SeedList::new(text).read_all());
    told(String::from_utf8_lossy(text).parse::<Shard>());
}

pub fn seeds() -> Vec<Vec<u8>> {
    let texts = [
        "\0LB4 jigsaw_piece = 0 & not (room >= 2 or hall != 3) | missing",
        "\0Lantern Burrow 2 hole not gated and treasure straight dist ship <= 300.5",
        "\0lantern_burrow:3 room + ship -> any -> alcove + hole & CH1-2 any/any gated",
        "\0lb-1 \"Dwarf Red Bulborb\" > 1 & treasure value > 9 & total carry dist < 1e4",
        "\0VS1 onion missing or !extent < 12 or enemy path > 5",
        "\x01LB2 hole carry dist",
        "\x01LB2 width",
        "\x01LB2 treasure",
        "\x02\u{FEFF}# mine\r\n0x1A\t512\r\n\r\n2b",
        "\x021/2",
    ];
    texts.map(Vec::from).into()
}
