use std::collections::HashMap;

use levelwright_core::{Text, json};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Bed, Yard, yard};

fn text_of(value: &impl Serialize) -> String {
    json::pretty(&json::to_value(value).unwrap())
}

fn through_text<T: Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    json::from_value(&json::parse(text_of(value).as_bytes()).unwrap()).unwrap()
}

#[test]
fn floats_are_written_in_their_shortest_form() {
    assert_eq!(
        text_of(&[0.1f32, -0.0, 25.0, 16_777_216.0]),
        "[0.1, -0.0, 25.0, 16777216.0]\n"
    );
}

#[test]
fn every_kind_of_float_keeps_its_bits() {
    // 0x15AE43FD is the one float whose shortest digits, read as an f64 first, give its neighbour.
    let odd = [
        0x15AE_43FD,
        0x8000_0000,
        0x7F80_0000,
        0xFF80_0000,
        0x7FA0_1234,
        0xFFFF_FFFF,
        1,
        0x7F7F_FFFF,
    ];
    for bits in odd.into_iter().chain((0..u32::MAX).step_by(99_991)) {
        assert_eq!(through_text(&f32::from_bits(bits)).to_bits(), bits);
    }
}

#[test]
fn a_nan_survives_inside_enums_of_either_kind() {
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Light { power: f32 },
    }
    let nan = f32::from_bits(0x7FC0_0123);
    let Tagged::Light { power } = through_text(&Tagged::Light { power: nan });
    assert_eq!(power.to_bits(), nan.to_bits());
    assert!(
        matches!(through_text(&Bed::Mud(nan)), Bed::Mud(depth) if depth.to_bits() == nan.to_bits())
    );
}

#[test]
fn a_mismatch_is_named_by_its_path_through_lists_maps_and_variants() {
    #[derive(Debug, Deserialize)]
    #[expect(dead_code)]
    enum Step {
        Stop,
        Wait(u8),
        Move(u8, u8),
        Turn { angle: u8 },
    }
    let cases = [
        (json!("Jump"), "`a.1`: unknown value `Jump`"),
        (json!({"Jump": 1}), "`a.1`: unknown value `Jump`"),
        (json!("Wait"), r#"`a.1`: expected {"Wait": …}, found"#),
        (json!("Turn"), r#"`a.1`: expected {"Turn": …}, found"#),
        (json!({"Stop": 1}), r#"`a.1`: expected "Stop", found"#),
        (json!({"Wait": -1}), "`a.1.Wait`: expected a whole number"),
        (json!({"Move": [1, 256]}), "`a.1.Move.1`: expected a whole"),
        (json!({"Turn": {}}), "`a.1.Turn`: missing field `angle`"),
        (json!({"Turn": {"angle": []}}), "`a.1.Turn.angle`: expected"),
    ];
    for (step, expected) in cases {
        let read = json::from_value::<HashMap<String, Vec<Step>>>(&json!({"a": ["Stop", step]}));
        let refusal = read.unwrap_err().to_string();
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}

#[test]
fn text_is_shown_in_the_first_encoding_that_gives_it_back() {
    let cases = [
        (&b"plain"[..], json!("plain")),
        (b"\x83\x7B\x83\x7D", json!({"shift_jis": "ボマ"})),
        // Shift-JIS has two codes for this character, and encodes it with the other.
        (b"\x87\x90", json!({"hex": "8790"})),
    ];
    for (bytes, expected) in cases {
        assert_eq!(json::to_value(&Text::from(bytes)).unwrap(), expected);
        assert_eq!(through_text(&Text::from(bytes)).0, bytes);
    }
}

#[test]
fn small_records_stay_on_one_line() {
    let pond = r#"{"centre": [0.1, -2.0], "fish": 1, "bed": "gravel"}"#;
    let expected = format!(
        "{{\n  \"name\": \"back\",\n  \"ponds\": [\n    {pond},\n    {pond},\n    {pond}\n  ]\n}}\n"
    );
    assert_eq!(text_of(&yard(&[1, 1, 1])), expected);
}

#[test]
fn json_reads_the_same_however_windows_saved_it() {
    let text = text_of(&yard(&[1, 2, 3]));
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [marked.as_bytes(), &utf16, text.trim_end().as_bytes()] {
        assert_eq!(
            json::from_value::<Yard>(&json::parse(saved).unwrap()).unwrap(),
            yard(&[1, 2, 3])
        );
    }
}

#[test]
fn broken_json_is_refused_with_its_line() {
    assert!(
        json::parse(b"{\n\"a\": 1,\n}")
            .unwrap_err()
            .to_string()
            .contains("line 3")
    );
    assert!(json::parse("[".repeat(100_000).as_bytes()).is_err());
}
