//! Replacing and adding textures.

use levelwright_core::{Bytes, Edit, Result, json};
use levelwright_scene::Image;

use crate::harness::{Files, PBD};

const BANK: &str = "larch.ssh";

fn put(files: &Files, at: &str, image: &Image) -> Result<Vec<String>> {
    files.edit(
        BANK,
        &[Edit::set(
            format!("images.{at}.png"),
            json::to_value(&Bytes(image.to_png()))?,
        )],
    )
}

fn picture(files: &Files, at: usize) -> Image {
    Files::format(BANK)
        .pictures(files.file(BANK), &files.read(BANK))
        .unwrap()
        .remove(at)
        .unwrap()
        .1
}

#[test]
fn a_picture_of_few_colours_comes_back_exactly_and_the_others_keep_their_bytes() {
    let (files, image) = (
        Files::demo(),
        Image::from_fn(64, 16, |x, y| {
            [4 * x as u8, 0, 255, if y < 8 { 255 } else { 0 }]
        }),
    );
    let old = files.dump(BANK);
    put(&files, "2", &image).unwrap();
    assert_eq!(picture(&files, 2).rgba(), image.rgba());
    let new = files.dump(BANK);
    assert!((0..7).all(|at| (old["images"][at] == new["images"][at]) == (at != 2)));
}

#[test]
fn a_picture_of_many_colours_comes_back_close_and_opaque() {
    let (files, image) = (
        Files::demo(),
        Image::from_fn(64, 64, |x, y| [4 * x as u8, 4 * y as u8, 90, 255]),
    );
    put(&files, "0", &image).unwrap();
    let back = picture(&files, 0);
    assert!(
        back.rgba()
            .iter()
            .zip(image.rgba())
            .all(|(a, b)| a.abs_diff(*b) <= 10)
    );
    assert!(back.pixels().iter().all(|pixel| pixel[3] == 255));
}

#[test]
fn putting_back_an_extracted_picture_changes_nothing() {
    let files = Files::demo();
    let old = files.read(BANK);
    put(&files, "3", &picture(&files, 3)).unwrap();
    assert!(files.read(BANK) == old);
}

#[test]
fn a_new_texture_is_counted_in_the_course() {
    let files = Files::demo();
    assert_eq!(put(&files, "+", &picture(&files, 0)).unwrap(), [BANK, PBD]);
    assert_eq!(files.get(PBD, "texture_count"), 8);
    assert_eq!(crate::harness::word(&files.read(BANK), 20) % 16, 0);
}

#[test]
fn a_size_that_the_game_never_uses_is_refused() {
    let error = put(&Files::demo(), "0", &Image::from_fn(100, 64, |_, _| [0; 4])).unwrap_err();
    assert!(error.to_string().contains("100x64"), "{error}");
}

#[test]
fn four_bit_packed_and_shuffled_pixels_are_decoded() {
    let palette: Vec<u8> = (0..32).flat_map(|entry| [entry, 0, 0, 128]).collect();
    for (kind, data, palette_flags, reds) in [
        (1, &b"\x21"[..], 0u32, [1, 2]),
        (130, b"\x10\xFB\0\0\x02\xFE\x03\x04", 0, [3, 4]),
        (2, b"\x09\x12", 0x2000, [17, 10]),
    ] {
        let header = b"SHPS\0\0\0\0\x01\0\0\0GIMXtest\x18\0\0\0";
        let pixels = [kind, 16 + data.len() as u8, 0, 0, 2, 0, 1, 0];
        let colours = [33, 0, 0, 0, 32, 0, 1, 0, 0, 0, 0, 0];
        let flags = palette_flags.to_le_bytes();
        let bank = [
            &header[..],
            &pixels,
            &[0; 8],
            data,
            &colours,
            &flags,
            &palette,
        ]
        .concat();
        let files = Files(levelwright_vfs::Source::from_memory([(BANK, bank)]));
        assert_eq!(
            picture(&files, 0).pixels(),
            reds.map(|red| [red, 0, 0, 255])
        );
        files.assert_round_trips(BANK);
    }
}

/// A bank with Tricky's exporter, of one-pixel pictures in these greys.
fn greys(values: &[u8]) -> Files {
    let count = values.len() as u32;
    let mut bank = [&b"SHPS\0\0\0\0"[..], &count.to_le_bytes(), b"G278"].concat();
    for at in 0..count {
        bank.extend([*b"grey", (16 + 8 * count + 37 * at).to_le_bytes()].concat());
    }
    for &grey in values {
        bank.extend([[2, 17, 0, 0, 1, 0, 1, 0], [0; 8]].concat());
        bank.push(0);
        bank.extend([[33, 0, 0, 0, 1, 0, 1, 0], [0; 8]].concat());
        bank.extend([grey, grey, grey, 128]);
    }
    Files(levelwright_vfs::Source::from_memory([(BANK, bank)]))
}

#[test]
fn only_a_bank_at_half_strength_is_doubled_and_no_picture_is_burnt_out() {
    for (stored, shown) in [
        (&[200][..], &[200][..]),
        (&[200, 60], &[200, 60]),
        (&[100, 60], &[200, 120]),
        (&[100, 60, 128, 200], &[200, 120, 255, 200]),
    ] {
        let files = greys(stored);
        let found = (0..stored.len()).map(|at| picture(&files, at).pixels()[0][0]);
        assert_eq!(Vec::from_iter(found), shown);
    }
}

#[test]
fn a_menus_bank_takes_pictures_at_full_strength_and_of_any_size() {
    let (files, image) = (
        greys(&[200]),
        Image::from_fn(512, 8, |_, _| [201, 3, 5, 255]),
    );
    assert_eq!(files.findings(BANK), [""; 0]);
    put(&files, "0", &image).unwrap();
    assert_eq!(picture(&files, 0).rgba(), image.rgba());
}
