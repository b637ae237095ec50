use levelwright_core::Action;

use crate::*;

#[test]
fn a_sound_file_has_no_finding() {
    // The game declares p48 twice, and its own writer stores both.
    let entries = [float("p48", 2.0), integer("p42", -1), float("p48", 0.85)];
    assert_eq!(
        Subject::new(NAVI, [navi(&entries), vec![0; 12]].concat()).findings(),
        []
    );
}

#[test]
fn a_file_cut_anywhere_hangs_the_game_and_still_round_trips() {
    let whole = navi(&[float("p00", 25.0), integer("p42", -1)]);
    for len in 0..whole.len() {
        let file = Subject::new(NAVI, &whole[..len]);
        assert_eq!(file.codes(), ["parameters-hang"], "cut to {len}");
        assert_eq!(file.rebuilt(), &whole[..len]);
        file.edit(Edit::new("cut_off", Action::Remove)).unwrap();
        assert!(
            !file.codes().contains(&"parameters-hang"),
            "mended at {len}"
        );
    }
}

#[test]
fn a_null_word_ends_no_group() {
    let bytes = [float("s00", 1.0), vec![0; 4], group(&[float("p00", 1.0)])].concat();
    assert_eq!(Subject::new(NAVI, bytes).codes(), ["parameters-hang"]);
}

#[test]
fn a_boss_with_no_labels_of_its_own_still_needs_its_last_terminator() {
    let path = "dataDir/bosses/mizu/parms.bin";
    assert_eq!(
        Subject::new(path, END.repeat(2)).codes(),
        ["parameters-hang"]
    );
    assert_eq!(Subject::new(path, END.repeat(3)).findings(), []);
}

#[test]
fn an_unknown_string_derails_the_game_unless_it_has_four_bytes() {
    let codes = |text| Subject::new(NAVI, navi(&[string("x00", text)])).codes();
    assert_eq!(codes(b"four"), ["unknown-label"]);
    assert_eq!(
        codes(b"rather more!"),
        ["parameters-hang", "unknown-string-label"]
    );
}

#[test]
fn slips_of_a_hex_editor_are_found() {
    let codes = |entries: &[Vec<u8>]| Subject::new(NAVI, navi(entries)).codes();
    assert_eq!(codes(&[integer("p04", 200)]), ["wrong-number-type"]);
    assert_eq!(codes(&[float("p42", 1.0)]), ["wrong-number-type"]);
    assert_eq!(
        codes(&[float("p04", 1.0), float("p04", 2.0)]),
        ["repeated-label"]
    );
    assert_eq!(
        codes(&[END.to_vec(), float("p04", 2.0)]),
        ["unread-parameters"]
    );
}
