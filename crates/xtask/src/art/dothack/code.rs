//! The demo's overlay and executable: just enough of each to hold its tables and its index.

const OVERLAY_HEADER_LEN: u32 = 0x40;
/// The executable's index of the archive: how many lists it has, and the size of a record and its name.
const CATEGORIES: u32 = 20;
const RECORD_LEN: usize = 44;
const NAME_LEN: usize = 32;
const EXECUTABLE_ADDRESS: u32 = 0x0010_0000;
const OVERLAY_ADDRESS: u32 = 0x0020_0000;
/// Room for the constructor; the tables come next, and their strings after them.
const TEXT_LEN: u32 = 0x100;
const TABLES_LEN: u32 = 0x400;

/// A row of the model table, or of the object table if it names an animation.
pub(super) struct Row {
    pub pass: u32,
    pub piece: &'static str,
    pub dummy: String,
}

fn bytes(words: impl IntoIterator<Item = u32>, len: u32) -> Vec<u8> {
    words
        .into_iter()
        .flat_map(u32::to_le_bytes)
        .chain(std::iter::repeat(0))
        .take(len as usize)
        .collect()
}

fn padded(text: &str, len: usize) -> impl Iterator<Item = u8> {
    text.bytes().chain(std::iter::repeat(0)).take(len)
}

/// A constructor that asks for each of `files`, and the tables of `rows`, models first.
pub(super) fn overlay<'a>(files: impl Iterator<Item = &'a str>, rows: &[Row]) -> Vec<u8> {
    let mut strings = Vec::new();
    let mut string = |text: &str| {
        let address =
            OVERLAY_ADDRESS + OVERLAY_HEADER_LEN + TEXT_LEN + TABLES_LEN + strings.len() as u32;
        strings.extend(padded(text, text.len() + 1));
        address
    };
    let mut text = Vec::new();
    for address in files.map(&mut string) {
        // lui $a0, high; jal GetCCSAdrs; ori $a0, $a0, low
        text.extend([
            0x3c04_0000 | address >> 16,
            0x0c00_0000 | EXECUTABLE_ADDRESS >> 2,
            0x3484_0000 | address & 0xffff,
        ]);
    }
    // jr $ra
    text.push(0x03e0_0008);
    let mut tables = Vec::new();
    for row in rows {
        let is_object = row.piece.starts_with("ANM_");
        tables.push(row.pass);
        tables.extend(is_object.then_some(0));
        tables.extend([
            string(row.piece),
            if is_object { 2 } else { 1 },
            string(&row.dummy),
            100_000f32.to_bits(),
        ]);
    }
    let header = [
        u32::from_le_bytes(*b"MWo3"),
        1,
        OVERLAY_ADDRESS,
        TEXT_LEN,
        TABLES_LEN + strings.len() as u32,
    ];
    [
        bytes(header, 0x20),
        padded("gcmn.prg", 0x20).collect(),
        bytes(text, TEXT_LEN),
        bytes(tables, TABLES_LEN),
        strings,
    ]
    .concat()
}

/// An ELF file with no code, whose first category lists each member's offset and two lengths.
pub(super) fn executable(members: &[(&str, [u32; 3])]) -> Vec<u8> {
    const HEADER_LEN: u32 = 52;
    const SEGMENT_HEADER_LEN: u32 = 32;
    let head_len = 12 * CATEGORIES;
    let mut index = bytes([EXECUTABLE_ADDRESS + head_len], head_len);
    for (name, numbers) in members {
        index.extend(
            padded(&format!("{}.CCS", name.to_ascii_uppercase()), NAME_LEN)
                .chain(bytes(*numbers, 12)),
        );
    }
    index.extend([0; RECORD_LEN]);
    let len = index.len() as u32;
    // A 32-bit little-endian executable for MIPS, with one segment and no sections.
    let header = [
        0x0008_0002,
        1,
        EXECUTABLE_ADDRESS,
        HEADER_LEN,
        0,
        0,
        SEGMENT_HEADER_LEN << 16 | HEADER_LEN,
        1,
    ];
    let segment = [
        1,
        HEADER_LEN + SEGMENT_HEADER_LEN,
        EXECUTABLE_ADDRESS,
        EXECUTABLE_ADDRESS,
        len,
        len,
        6,
        4,
    ];
    [
        padded("\x7fELF\x01\x01\x01", 16).collect(),
        bytes(header, HEADER_LEN - 16),
        bytes(segment, SEGMENT_HEADER_LEN),
        index,
    ]
    .concat()
}
