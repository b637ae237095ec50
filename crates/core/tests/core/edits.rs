use levelwright_core::{Action, Edit};
use serde_json::json;

use crate::yard;

#[test]
fn lists_grow_and_shrink() {
    let pond = json!({"centre": [0.1, -2], "fish": 9, "bed": "gravel"});
    let cases = [
        (Edit::set("ponds.1.fish", 5.0), &[1, 5][..]),
        (Edit::set("ponds.+", pond.clone()), &[1, 2, 9]),
        (Edit::set("ponds[2]", pond.clone()), &[1, 2, 9]),
        (Edit::new("ponds.0", Action::Insert(pond)), &[9, 1, 2]),
        (Edit::new("ponds.0", Action::Copy), &[1, 2, 1]),
        (Edit::new("ponds.0", Action::Remove), &[2]),
    ];
    for (edit, expected) in cases {
        let mut document = yard(&[1, 2]);
        edit.apply(&mut document).unwrap();
        assert_eq!(document, yard(expected), "{edit}");
    }
}

#[test]
fn an_optional_field_can_be_set_and_reset() {
    let mut document = yard(&[]);
    Edit::set("rest", "CA fe").apply(&mut document).unwrap();
    assert_eq!(*document.rest, [0xCA, 0xFE]);
    Edit::new("rest", Action::Reset)
        .apply(&mut document)
        .unwrap();
    assert_eq!(document, yard(&[]));
}

#[test]
fn a_wrong_edit_is_refused_with_the_nearest_right_one_and_changes_nothing() {
    let cases = [
        (
            Edit::set("pond.0.fish", 1),
            "unknown field `pond`; did you mean `ponds`?",
        ),
        (Edit::set("ponds.0.center", 1), "did you mean `centre`?"),
        (
            Edit::set("ponds.0.colour", 1),
            "expected `centre`, `fish` or `bed`",
        ),
        (Edit::set("ponds.0.bed", "gravle"), "did you mean `gravel`?"),
        (Edit::set("ponds.5.fish", 1), "entries are numbered 0 to 1"),
        (
            Edit::set("ponds.1.fish", 256),
            "`ponds.1.fish`: expected a whole number from 0 to 255, found 256",
        ),
        (Edit::set("ponds.0.centre.0", 1e39), "fits a 32-bit float"),
        (
            Edit::set("ponds.0.centre", json!([1, 2, 3])),
            "a list of 2 values",
        ),
        (
            Edit::set("ponds.+", json!({"fish": 1})),
            "`ponds.2`: missing field `centre`",
        ),
        (Edit::new("name", Action::Reset), "has no default"),
    ];
    for (edit, expected) in cases {
        let mut document = yard(&[1, 2]);
        let refusal = edit.apply(&mut document).unwrap_err().to_string();
        assert!(refusal.contains(expected), "{edit}: {refusal}");
        assert_eq!(document, yard(&[1, 2]));
    }
}
