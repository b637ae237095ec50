//! PS2 images. `genisoimage`, `isoinfo`, `chdman` and 7-Zip are the second opinions.

use std::io::Read;

use levelwright_testkit::sources::*;
use levelwright_vfs::Changes;
use proptest::prelude::*;

const CONFIG: &[u8] = b"BOOT2 = cdrom0:\\SLUS_202.67;1\r\nVER = 1.00\r\n";

fn small_disc(scratch: &Scratch) {
    scratch.write(
        "disc.iso",
        iso9660(&[
            ("A.BIN", &noise(3000, 1)),
            ("B.BIN", &noise(5000, 2)),
            ("EMPTY.", b""),
            ("SYSTEM.CNF", CONFIG),
        ]),
    );
}

/// Makes `disc.iso` with ISO 9660, Joliet and UDF, from the folder `disc/`.
fn mastered_disc(scratch: &Scratch) {
    scratch.write("disc/SYSTEM.CNF", CONFIG);
    scratch.write("disc/DATA/DATA.BIN", noise(50_000, 1));
    scratch.write("disc/DATA/EMPTY.BIN", "");
    scratch.write("disc/DATA/EMPTY2.BIN", "");
    scratch.write("disc/DATA/MODELS/GARI.BIG", noise(5000, 2));
    // Enough names for a folder of several sectors.
    for index in 0..80 {
        scratch.write(&format!("disc/MANY/FILE{index}.DAT"), index.to_string());
    }
    scratch.tool("genisoimage", "-quiet -udf -J -o disc.iso disc");
}

#[test]
fn a_disc_has_an_id_and_its_files_can_be_read_in_part() {
    let scratch = Scratch::new();
    small_disc(&scratch);
    let disc = scratch.open("disc.iso");
    assert_eq!(disc.disc_id().unwrap(), "SLUS-20267");
    assert_eq!(
        disc.blob("b.bin").unwrap().read(2040, 20).unwrap(),
        noise(5000, 2)[2040..2060]
    );
    assert_fails(disc.blob("b.bin").unwrap().read(4990, 20), "cut off");
    assert_fails(
        disc.commit_to(&change("new.bin", ""), scratch.path("out.iso")),
        "none can be added",
    );
}

#[test]
fn a_cso_image_and_a_raw_cd_image_read_as_the_iso_does() {
    let scratch = Scratch::new();
    small_disc(&scratch);
    scratch.pack(&scratch.open("disc.iso"), "disc.cso").unwrap();
    assert!(scratch.bytes("disc.cso").len() < scratch.bytes("disc.iso").len() / 2);
    let frame = |sector: &[u8]| [&[0][..], &[0xFF; 10], &[0; 13], sector, &[0; 280]].concat();
    scratch.write(
        "disc.bin",
        scratch
            .bytes("disc.iso")
            .chunks(2048)
            .flat_map(frame)
            .collect::<Vec<_>>(),
    );
    for image in ["disc.cso", "disc.bin"] {
        scratch.pack(&scratch.open(image), "back.iso").unwrap();
        assert!(
            scratch.bytes("back.iso") == scratch.bytes("disc.iso"),
            "{image}"
        );
    }
}

#[test]
fn a_cso_image_with_large_blocks_and_shifted_offsets_is_read() {
    let scratch = Scratch::new();
    small_disc(&scratch);
    let iso = scratch.bytes("disc.iso");
    let start = 24 + 4 * (iso.len().div_ceil(8192) + 1);
    let (mut table, mut blocks) = (Vec::new(), Vec::new());
    for (index, block) in iso.chunks(8192).enumerate() {
        table.push(((start + blocks.len()) as u32 / 4) | (index as u32 % 2) << 31);
        if index % 2 == 0 {
            flate2::read::DeflateEncoder::new(block, flate2::Compression::best())
                .read_to_end(&mut blocks)
                .unwrap();
        } else {
            blocks.extend(block);
        }
        blocks.resize(blocks.len().next_multiple_of(4), b'X');
    }
    table.push((start + blocks.len()) as u32 / 4);
    let table: Vec<u8> = table.into_iter().flat_map(u32::to_le_bytes).collect();
    let len = (iso.len() as u64).to_le_bytes();
    scratch.write(
        "disc.cso",
        [
            &b"CISO\0\0\0\0"[..],
            &len,
            b"\0\x20\0\0\x01\x02\0\0",
            &table,
            &blocks,
        ]
        .concat(),
    );
    assert!(contents(&scratch.open("disc.cso")) == contents(&scratch.open("disc.iso")));
}

#[test]
fn a_cut_off_image_is_named() {
    let scratch = Scratch::new();
    small_disc(&scratch);
    scratch.pack(&scratch.open("disc.iso"), "disc.cso").unwrap();
    scratch.write("cut.iso", &scratch.bytes("disc.iso")[..22 * 2048]);
    scratch.write("cut.cso", &scratch.bytes("disc.cso")[..5000]);
    assert_eq!(scratch.read("cut.iso/a.bin").unwrap(), noise(3000, 1));
    assert_fails(scratch.read("cut.iso/b.bin"), "cut off");
    assert_fails(scratch.read("cut.cso/a.bin"), "cut off");
}

#[test]
#[ignore = "needs genisoimage and chdman"]
fn a_mastered_disc_is_read_from_iso_and_from_both_kinds_of_chd() {
    let scratch = Scratch::new();
    mastered_disc(&scratch);
    // A CD's track is padded to a multiple of four frames, which this is not.
    let mut iso = scratch.bytes("disc.iso");
    iso.resize(iso.len().next_multiple_of(4 * 2048) + 2048, 0);
    scratch.write("disc.iso", &iso);
    scratch.write(
        "disc.cue",
        "FILE \"disc.iso\" BINARY\nTRACK 01 MODE1/2048\nINDEX 01 00:00:00\n",
    );
    scratch.tool(
        "chdman",
        "createraw -i disc.iso -o dvd.chd -us 2048 -hs 2048",
    );
    scratch.tool("chdman", "createcd -i disc.cue -o cd.chd");
    for image in ["disc.iso", "dvd.chd", "cd.chd"] {
        assert!(
            contents(&scratch.open(image)) == contents(&scratch.open("disc")),
            "{image}"
        );
        assert_eq!(scratch.open(image).round_trip("").unwrap(), None);
        scratch.pack(&scratch.open(image), "back.iso").unwrap();
        assert!(scratch.bytes("back.iso") == iso, "{image}");
    }
    let whole = scratch.bytes("dvd.chd");
    scratch.write("cut.chd", &whole[..whole.len() / 2]);
    assert_fails(scratch.try_open("cut.chd"), "cut off");
}

#[test]
#[ignore = "needs genisoimage and 7zz"]
fn all_three_file_systems_show_an_edit() {
    let scratch = Scratch::new();
    mastered_disc(&scratch);
    let edits = [
        ("DATA/DATA.BIN", noise(90_000, 3)),
        ("DATA/MODELS/GARI.BIG", noise(100, 4)),
        ("DATA/EMPTY2.BIN", noise(10, 5)),
    ];
    // Two rounds, so that a disc that has grown grows again.
    for (from, to, edits) in [
        ("disc.iso", "half.iso", &edits[..1]),
        ("half.iso", "out.iso", &edits[1..]),
    ] {
        let mut changes = Changes::new();
        for (path, bytes) in edits {
            changes.write(*path, bytes.clone());
            scratch.write(&format!("disc/{path}"), bytes);
        }
        scratch
            .open(from)
            .commit_to(&changes, scratch.path(to))
            .unwrap();
    }
    for (path, bytes) in &edits {
        assert!(
            scratch.tool("isoinfo", &format!("-i out.iso -x /{path};1")) == *bytes,
            "{path}"
        );
        assert!(
            scratch.tool("isoinfo", &format!("-J -i out.iso -x /{path}")) == *bytes,
            "{path}"
        );
    }
    scratch.tool("7zz", "x -tudf -oudf out.iso");
    assert!(contents(&scratch.open("udf")) == contents(&scratch.open("disc")));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_edit_keeps_every_other_files_sectors(a in 0..9000_usize, empty in 0..3000_usize) {
        let scratch = Scratch::new();
        small_disc(&scratch);
        let mut changes = change("a.bin", noise(a, 7));
        changes.write("empty", noise(empty, 8));
        scratch.open("disc.iso").commit_to(&changes, scratch.path("out.iso")).unwrap();

        let (before, after) = (scratch.bytes("disc.iso"), scratch.bytes("out.iso"));
        prop_assert!(scratch.read("out.iso/a.bin").unwrap() == noise(a, 7));
        prop_assert!(scratch.read("out.iso/empty").unwrap() == noise(empty, 8));
        prop_assert!(before[21 * 2048..] == after[21 * 2048..before.len()]);
        prop_assert!(scratch.read("out.iso/b.bin").unwrap() == noise(5000, 2));
        prop_assert_eq!(after.len() == before.len(), a <= 4096 && empty == 0);
        prop_assert_eq!(&after[16 * 2048 + 80..][..4], (after.len() as u32 / 2048).to_le_bytes());
    }
}
