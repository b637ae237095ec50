//! What the query language accepts, and what it says of what it does not.

use levelwright::Project;
use levelwright::caves::{LoadOptions, Queries, Query, QueryError, Seed};

fn parse(text: &str) -> Result<Query, QueryError> {
    let caves = Project::demo().unwrap().caves().unwrap();
    Queries::new(&caves, LoadOptions::default()).query(text)
}

fn matches(text: &str) -> Vec<u32> {
    let query = parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let mut matcher = query.matcher();
    (0..400)
        .filter(|&seed| matcher.matches(Seed::new(seed)))
        .collect()
}

fn assert_same(texts: &[&str]) {
    let expected = matches(texts[0]);
    assert!(
        (1..400).contains(&expected.len()),
        "{} tells no seeds apart",
        texts[0]
    );
    for text in texts {
        assert_eq!(matches(text), expected, "{text}");
    }
}

#[test]
fn case_spaces_and_spellings_of_a_sublevel_do_not_matter() {
    assert_same(&[
        "lb4 hall > 8",
        "LB-4 HALLWAY>8",
        "Lantern Burrow 4 hall >= 9",
        "\"lantern burrow 4\" not hall <= 8",
    ]);
    assert_same(&[
        "lb3 hole carry dist < 1500",
        "lb3 hole carry path<1500",
        "lb3 hole Carry Distance < 1500.0",
    ]);
    assert_same(&["lb3 hole carry dist < 1500", "lb3 hole carry dist < 1,500"]);
    assert_same(&[
        "lb3 hole not gated",
        "lb3 hole !gated",
        "lb3 not hole gated",
        "!(lb3 hole gated)",
    ]);
}

#[test]
fn and_binds_tighter_than_or_and_a_clause_keeps_the_last_sublevel() {
    assert_same(&[
        "lb4 hall > 12 or lb2 hall < 6 & alcove > 3",
        "lb4 hall > 12 | (lb2 hall < 6 and lb2 alcove > 3)",
    ]);
}

#[test]
fn missing_means_fewer_than_the_floor_asks_for() {
    assert_same(&[
        "lb4 jigsaw_piece = 0",
        "lb4 jigsaw_piece missing",
        "lb4 missing jigsaw_piece",
    ]);
    let (one, any) = (matches("lb4 jigsaw_piece missing"), matches("lb4 missing"));
    assert!(one.iter().all(|seed| any.contains(seed)));
}

#[test]
fn english_names_work_with_or_without_quotes() {
    let spellings = [
        "Kochappy",
        "\"Dwarf Red Bulborb\"",
        "dwarf red bulborb",
        "dwarf_red_bulborb",
    ];
    let texts = spellings.map(|name| format!("lb1 {name} straight dist ship < 600"));
    assert_same(&texts.each_ref().map(String::as_str));
}

#[test]
fn the_canonical_spelling_reads_back_as_itself() {
    let canonical = parse("lb4 (HALL>8||any+ship->alcove+hole)and not LB2 Any/Any missing")
        .unwrap()
        .to_string();
    assert_eq!(
        canonical,
        "LB-4 (hall > 8 or any + ship -> alcove + hole) & not LB-2 any/any missing"
    );
    assert_eq!(parse(&canonical).unwrap().to_string(), canonical);
}

#[test]
fn an_unknown_name_gets_the_nearest_real_ones() {
    let error = parse("lb4 hall > 1 & jigsaw_peice = 0").unwrap_err();
    assert_eq!(
        (error.column, &error.suggestions[0][..]),
        (16, "jigsaw_piece")
    );
    assert_eq!(parse("lb4 hole gatd").unwrap_err().suggestions, ["gated"]);
}

#[test]
fn a_real_name_that_the_floor_lacks_is_a_note_and_counts_zero() {
    let query = parse("lb1 BigTreasure = 0").unwrap();
    let [note] = query.notes() else {
        panic!("{:?}", query.notes());
    };
    assert_eq!(note.kind, levelwright_cavesearch::NoteKind::NoObject);
    assert_eq!(note.to_string(), "LB-1 has no `BigTreasure`");
    assert_eq!(matches("lb1 BigTreasure = 0").len(), 400);
}

#[test]
fn a_syntax_error_points_at_its_column() {
    for (text, column, wanted) in [
        ("", 1, "expected a sublevel"),
        ("hall > 3", 1, "expected a sublevel"),
        ("lb9 hall > 3", 1, "floor"),
        ("lb1 hall > 3 & zz2 hall > 3", 16, "unknown cave"),
        ("lb1 hall >", 11, "expected a number"),
        ("lb1 hall > -1", 12, "expected a number"),
        ("lb1 hall > 1,5", 12, "thousands"),
        ("lb1 hole 3", 10, "expected a comparison"),
        ("lb1 (hall > 3", 14, "`)`"),
        ("lb1 hall > 3 &", 15, "expected a name"),
        ("lb1 hall > 3 hole = 1", 14, "expected `&`"),
        ("lb1 ship + hole", 5, "unknown unit"),
        ("lb1 \"Red Bulborb > 0", 5, "never closed"),
        ("lb1 hole straight ship < 3", 19, "expected `dist`"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(
            error.column == column && error.message.contains(wanted),
            "{text}: {error}"
        );
    }
}

#[test]
fn a_query_past_a_limit_is_refused() {
    for text in [
        format!("lb1 {}hall > 1{}", "(".repeat(40), ")".repeat(40)),
        format!("lb1 {}hall > 1", "not ".repeat(4000)),
        format!("lb1 hall > 1{}", " & hall > 1".repeat(64)),
        format!("lb1 any{}", " -> any".repeat(16)),
        "x".repeat(20_000),
    ] {
        assert!(parse(&text).unwrap_err().message.contains("at most"));
    }
}
