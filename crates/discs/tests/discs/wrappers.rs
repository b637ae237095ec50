//! The compressed files that hold a GameCube disc, as Dolphin and `nod` write them.

use std::io::{Read, Write};

use levelwright_discs::DISCS;
use levelwright_testkit::sources::*;
use levelwright_vfs::{Blob, Result};
use nod::common::Format;
use nod::read::{DiscOptions, DiscReader};
use nod::util::lfg::LaggedFibonacci;
use nod::write::{DiscWriter, FormatOptions, ProcessOptions};
use sha1::{Digest, Sha1};

/// The disc in `image`.
fn raw(image: &[u8]) -> Result<Blob> {
    raw_of(&image.into())
}

fn raw_of(image: &Blob) -> Result<Blob> {
    let discs = DISCS.as_disc_format().unwrap();
    Ok(discs.image(image)?.unwrap().raw)
}

/// Writes and gives `varied.iso`: noise, text and zeros, and then a pressed disc's random padding.
fn varied_iso(scratch: &Scratch) -> Vec<u8> {
    scratch.gamecube();
    let text: String = (0..40_000).map(|n| format!("{} ", n * 7 % 1009)).collect();
    let file = [
        noise(300_000, 5),
        text.into(),
        vec![0; 300_000],
        noise(999, 6),
    ]
    .concat();
    let disc = scratch.open("game.iso");
    disc.commit_to(&change("zz.bin", file), scratch.path("varied.iso"))
        .unwrap();
    let mut iso = scratch.bytes("varied.iso");
    let at = position(&iso, &noise(999, 6)) + 999;
    iso.resize((8 << 20) + 0x8000, 0);
    LaggedFibonacci::default().fill_sector_chunked(&mut iso[at..], *b"GLWE", 0, at as u64);
    scratch.write("varied.iso", &iso);
    iso
}

/// `varied.iso` in another format.
fn written_by_nod(scratch: &Scratch, format: FormatOptions) -> Vec<u8> {
    let disc = DiscReader::new(scratch.path("varied.iso"), &DiscOptions::default()).unwrap();
    let (writer, mut image) = (DiscWriter::new(disc, &format).unwrap(), Vec::new());
    let keep = |data: _, _, _| image.write_all(AsRef::as_ref(&data));
    let done = writer.process(keep, &ProcessOptions::default()).unwrap();
    image[..done.header.len()].copy_from_slice(&done.header);
    image
}

#[test]
#[ignore = "needs dolphin-tool"]
fn dolphin_accepts_our_images() {
    let scratch = Scratch::new();
    scratch.gamecube();
    let changes = change("zz.bin", noise(300_000, 5));
    for image in ["ours.iso", "ours.rvz"] {
        scratch
            .open("game.iso")
            .commit_to(&changes, scratch.path(image))
            .unwrap();
        let report =
            String::from_utf8(scratch.tool("dolphin-tool", &format!("verify -u user -i {image}")))
                .unwrap();
        assert!(
            report.contains("SHA1")
                && !report.contains("Severity: High")
                && !report.contains("Severity: Medium"),
            "{report}"
        );
    }
    scratch.tool(
        "dolphin-tool",
        "convert -u user -i ours.rvz -o back.iso -f iso",
    );
    assert!(scratch.bytes("back.iso") == scratch.bytes("ours.iso"));
}

#[test]
#[ignore = "needs dolphin-tool"]
fn every_kind_of_image_that_dolphin_writes_gives_its_iso_to_the_byte() {
    let scratch = Scratch::new();
    let iso = varied_iso(&scratch);
    let mut kinds = vec![
        "gcz -b 32768".to_owned(),
        "gcz -b 16384".to_owned(),
        "rvz -b 32768 -c zstd -l 1".to_owned(),
        "rvz -b 131072 -c zstd -l 5".to_owned(),
        "rvz -b 2097152 -c zstd -l 22".to_owned(),
        "rvz -b 6291456 -c zstd -l 5".to_owned(),
        "wia -b 4194304 -c lzma -l 9".to_owned(),
    ];
    for method in ["none", "lzma -l 1", "lzma2 -l 1"] {
        kinds.push(format!("rvz -b 131072 -c {method}"));
        kinds.push(format!("wia -b 2097152 -c {method}"));
    }
    for kind in kinds {
        let args = format!("convert -u user -i varied.iso -o its -f {kind}");
        scratch.tool("dolphin-tool", &args);
        let image = scratch.bytes("its");
        assert!(raw(&image).unwrap().to_vec().unwrap() == iso, "{kind}");
        assert_fails(raw(&image[..image.len() - 9]), "cut off");
    }
}

/// `image` as a GCZ, with the blocks that do not shrink left as they are.
fn gcz(image: &[u8], block: usize) -> Vec<u8> {
    let (mut offsets, mut checksums, mut data) = (Vec::new(), Vec::new(), Vec::new());
    for plain in image.chunks(block) {
        let mut deflated = Vec::new();
        flate2::read::ZlibEncoder::new(plain, flate2::Compression::fast())
            .read_to_end(&mut deflated)
            .unwrap();
        let is_plain = deflated.len() >= plain.len();
        let stored = if is_plain { plain } else { &deflated[..] };
        offsets.extend((data.len() as u64 | (u64::from(is_plain) << 63)).to_le_bytes());
        checksums.extend(adler2::adler32_slice(stored).to_le_bytes());
        data.extend_from_slice(stored);
    }
    let mut file = vec![0x01, 0xC0, 0x0B, 0xB1, 0, 0, 0, 0];
    file.extend((data.len() as u64).to_le_bytes());
    file.extend((image.len() as u64).to_le_bytes());
    file.extend((block as u32).to_le_bytes());
    file.extend((image.len().div_ceil(block) as u32).to_le_bytes());
    [file, offsets, checksums, data].concat()
}

#[test]
fn a_gcz_image_is_read_whatever_the_size_of_its_blocks() {
    let scratch = Scratch::new();
    scratch.gamecube();
    for block in [0x4000, 0x8000] {
        let name = format!("{block}.gcz");
        scratch.write(&name, gcz(&scratch.bytes("game.iso"), block));
        assert!(contents(&scratch.open(&name)) == contents(&scratch.open("game.iso")));
    }
}

#[test]
fn only_the_blocks_that_hold_a_file_are_unpacked_for_it() {
    let scratch = Scratch::new();
    scratch.gamecube();
    // Twice the same noise, so that its block is compressed and yet has it in plain sight.
    let mark = noise(2000, 7);
    let big = [&vec![0; 200_000][..], &mark, &mark, &vec![0; 200_000]].concat();
    for image in ["big.iso", "big.rvz"] {
        let disc = scratch.open("game.iso");
        disc.commit_to(&change("zz.bin", big.clone()), scratch.path(image))
            .unwrap();
    }

    let mut rvz = scratch.bytes("big.rvz");
    let at = position(&rvz, &mark[500..532]);
    let frame = rvz[..at]
        .windows(4)
        .rposition(|it| it == b"\x28\xB5\x2F\xFD");
    rvz[frame.unwrap()] ^= 1;
    scratch.write("bad.rvz", rvz);

    let iso = scratch.bytes("big.iso");
    let mut image = gcz(&iso, 0x8000);
    let checksums = 32 + 8 * iso.len().div_ceil(0x8000);
    image[checksums + 4 * (position(&iso, &mark) / 0x8000)] ^= 1;
    scratch.write("bad.gcz", image);

    for image in ["bad.rvz", "bad.gcz"] {
        let disc = scratch.open(image);
        assert_eq!(disc.read("a/y.txt").unwrap(), b"shallow");
        assert_fails(disc.read("zz.bin"), "damaged");
    }
}

#[test]
fn padding_that_is_left_out_comes_back() {
    let scratch = Scratch::new();
    let iso = varied_iso(&scratch);
    for format in [Format::Rvz, Format::Ciso, Format::Wbfs] {
        let image = written_by_nod(&scratch, FormatOptions::new(format));
        assert!(image.len() < iso.len() - (1 << 20), "{format}");
        assert!(raw(&image).unwrap().to_vec().unwrap() == iso, "{format}");
        assert_fails(raw(&image[..image.len() / 2]), "cut off");
    }
}

#[test]
#[ignore = "needs wit"]
fn the_kinds_that_only_wit_writes_hold_the_same_files() {
    let scratch = Scratch::new();
    varied_iso(&scratch);
    let files = contents(&scratch.open("varied.iso"));
    for (name, options) in [
        ("purge.wia", "--raw --compression PURGE"),
        ("bzip2.wia", "--raw --compression BZIP2.1@1"),
        ("scrubbed.wia", "--compression LZMA2.1@1"),
        ("its.ciso", "--ciso"),
        ("its.wbfs", "--wbfs"),
    ] {
        scratch.tool("wit", &format!("copy varied.iso {name} {options}"));
        assert!(contents(&scratch.open(name)) == files, "{name}");
    }
}

/// WebAssembly cannot catch a panic, so none may be caught here either.
#[test]
fn no_byte_of_a_header_makes_a_reader_panic() {
    let scratch = Scratch::new();
    varied_iso(&scratch);
    for format in [Format::Rvz, Format::Ciso, Format::Wbfs] {
        let image = written_by_nod(&scratch, FormatOptions::new(format));
        let is_rvz = format == Format::Rvz;
        let places: Vec<usize> = if is_rvz {
            (4..0x200).collect()
        } else {
            let note = position(&image, b"NKIT");
            (4..16).chain(0x300..0x308).chain(note..note + 20).collect()
        };
        let (head, whole) = (image[..0x200].to_vec(), Blob::from(image));
        for (at, byte) in places
            .iter()
            .flat_map(|at| [0, 1, 0xFF].map(|it| (*at, it)))
        {
            let patch = if is_rvz {
                let mut head = head.clone();
                head[at] = byte;
                let hash = Sha1::digest(&head[0x48..0x124]);
                head[0x10..0x24].copy_from_slice(&hash);
                let hash = Sha1::digest(&head[..0x34]);
                head[0x34..0x48].copy_from_slice(&hash);
                (0, head.into())
            } else {
                (at as u64, vec![byte].into())
            };
            let disc = raw_of(&whole.patched([patch]).unwrap());
            let ends = disc.and_then(|it| it.head(9).and(it.read(it.len().max(9) - 9, 9)));
            let message = ends.err().map(|it| it.to_string()).unwrap_or_default();
            assert!(!message.contains("decoder failed"), "{format} {at}");
        }
    }
}

#[test]
fn a_damaged_header_is_noticed() {
    let scratch = Scratch::new();
    varied_iso(&scratch);
    let sound = written_by_nod(&scratch, FormatOptions::new(Format::Rvz));
    for at in [0x2B, 0x58] {
        let mut image = sound.clone();
        image[at] ^= 1;
        assert_fails(raw(&image), "header fails its checksum");
    }
}

#[test]
fn a_ciso_image_is_read() {
    let scratch = Scratch::new();
    scratch.gamecube();
    let image = scratch.bytes("game.iso");
    let mut header = [&b"CISO\0\x80\0\0"[..], &vec![1; image.len() / 0x8000]].concat();
    header.resize(0x8000, 0);
    scratch.write("game.ciso", [header, image].concat());
    assert!(contents(&scratch.open("game.ciso")) == contents(&scratch.open("game.iso")));
}
