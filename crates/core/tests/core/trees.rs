//! The packed tree, held to `serde_json`'s own.

use levelwright_core::json::{self, Tree};
use serde_json::{Value, json};

use crate::{Yard, yard};

#[test]
fn text_gives_the_value_that_serde_json_gives() {
    let long = format!("[{}0]", "\"ボマ\\n\", -129, 1e300, ".repeat(5000));
    for text in [
        "[0, 127, 128, -1, -128, -129, 18446744073709551615, -9223372036854775808, -0, 0.1]",
        r#"{"b": {"b": [[], {}, null]}, "a": true, "": false, "a": "again"}"#,
        "\"alone\"",
        &long,
    ] {
        let expected: Value = serde_json::from_str(text).unwrap();
        let tree = Tree::read(text.as_bytes()).unwrap();
        assert_eq!(tree.to_value().to_string(), expected.to_string());
        assert_eq!(Tree::from(&expected).to_value(), expected);
    }
}

#[test]
fn of_two_fields_with_one_name_the_last_counts() {
    let text = br#"{"name": 1, "ponds": [], "name": "back"}"#;
    let read: Yard = Tree::read(&text[..]).unwrap().to_document().unwrap();
    assert_eq!(read, yard(&[]));
}

#[test]
fn a_wrong_encoding_is_named_wherever_it_shows() {
    let late = [b"[,".as_slice(), &[b' '; 20_000], b"\"\x83\x7B\"]"].concat();
    for (bytes, encoding) in [(&late[..], "UTF-8"), (b"\xFF\xFE1\x00\x00\xD8", "UTF-16LE")] {
        let error = json::parse(bytes).unwrap_err().to_string();
        assert!(error.contains(&format!("not valid {encoding}")), "{error}");
    }
}

#[test]
fn every_shape_of_type_is_written_as_serde_json_writes_it() {
    #[derive(serde::Serialize)]
    enum Shape {
        Unit,
        Pair(u8, i64),
        Named {
            by: std::collections::BTreeMap<u8, char>,
        },
    }
    let by = [(7, 'x')].into();
    let shapes = [Shape::Unit, Shape::Pair(1, -2), Shape::Named { by }];
    assert_eq!(json::to_value(&shapes).unwrap(), json!(shapes));
}

#[test]
fn text_that_is_read_in_pieces_is_the_whole_text() {
    let names: Vec<_> = (0..20_000)
        .map(|n| format!("name {}", n % 17_000))
        .collect();
    let value = json!({"names": names, "numbers": vec![12345; 30_000], "long": "é".repeat(200)});
    let tree = Tree::from(&value);
    let text = std::io::read_to_string(tree.printed()).unwrap();
    assert!(text == tree.pretty());
    assert!(serde_json::from_str::<Value>(&text).unwrap() == value);
}
