//! .hack scene files of any size, each filled with one kind of chunk. Small chunks cost the most
//! for their size, so most of these are as small as their kind allows.

/// Where the header has two bytes that mean nothing.
pub const HEADER_PADDING: usize = 0x2e;

/// Makes a scene file of about so many bytes.
type Fill = fn(usize) -> Vec<u8>;

pub const KINDS: [(&str, Fill); 19] = [
    ("one rigid model", |bytes| {
        single(model(0, &[rigid(bytes / 18)]))
    }),
    ("models of one triangle", |bytes| {
        named(bytes, |row| with_row(row, model(0, &[rigid(3)])))
    }),
    ("one skinned model", |bytes| {
        single(model(5, &[skin(bytes / 16)]))
    }),
    ("one shadow model", |bytes| {
        let indices = bytes as u32 / 4;
        single(model(
            8,
            &[[vec![2, indices], noise(3 + indices as usize)].concat()],
        ))
    }),
    ("textures", |bytes| {
        let header = [0, 1, 0, 0x1300, 0x0808, 0, 1 << 14];
        let texture = chunk(0x0300, &[&header[..], &noise(1 << 14)].concat());
        let palette = chunk(0x0400, &[1, 0, 0, 0, 0]);
        scene(
            2,
            &[palette, repeated(bytes, &with_row(2, texture))].concat(),
        )
    }),
    ("palettes", |bytes| {
        let palette = chunk(0x0400, &[vec![0, 0, 0, 0, 256], noise(256)].concat());
        named(bytes, |row| with_row(row, palette.clone()))
    }),
    ("collision", |bytes| {
        let count = bytes / 24;
        let header = vec![1, 0, 1, count as u32, count as u32, 0];
        single(chunk(0x0b00, &[header, floats(6 * count)].concat()))
    }),
    ("dummies", |bytes| {
        named(bytes, |row| chunk(0x1300, &[vec![row], floats(3)].concat()))
    }),
    ("objects", |bytes| {
        named(bytes, |row| chunk(0x0100, &[row, row - 1, 0, 0]))
    }),
    ("materials", |bytes| {
        named(bytes, |row| chunk(0x0200, &[row, 0, 0, 0]))
    }),
    ("morphers", |bytes| {
        named(bytes, |row| chunk(0x1900, &[row, 0]))
    }),
    ("clumps", |bytes| {
        let clump = chunk(0x0900, &[vec![2, 1000], vec![1; 1000]].concat());
        scene(
            2,
            &[chunk(0x0100, &[1, 0, 0, 0]), repeated(bytes, &clump)].concat(),
        )
    }),
    ("empty frames", |bytes| {
        let frames = (0..bytes as u32 / 12).flat_map(|frame| chunk(0xff01, &[frame]));
        animation(frames.collect())
    }),
    ("empty tracks", |bytes| {
        animation(repeated(bytes, &chunk(0x0102, &[0, 0])))
    }),
    ("keys", |bytes| {
        let count = bytes / 16;
        animation(chunk(
            0x0102,
            &[vec![0, 2, count as u32], floats(4 * count)].concat(),
        ))
    }),
    ("morph weights", |bytes| {
        animation(repeated(bytes, &chunk(0x1901, &[0, 1, 0, floats(1)[0]])))
    }),
    ("empty kept chunks", |bytes| {
        single(repeated(bytes, &chunk(0x1700, &[])))
    }),
    ("short kept chunks", |bytes| {
        single(
            noise(bytes / 12)
                .into_iter()
                .flat_map(|word| chunk(0x1700, &[word]))
                .collect(),
        )
    }),
    ("one kept chunk", |bytes| {
        single(chunk(0x2200, &noise(bytes / 4)))
    }),
];

fn scene(rows: u32, chunks: &[u32]) -> Vec<u8> {
    let name = |text: &str| {
        let mut field = [0; 32];
        field[..text.len()].copy_from_slice(text.as_bytes());
        field
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u32::from_le_bytes)
            .collect::<Vec<_>>()
    };
    let magic = u32::from_le_bytes(*b"CCSF");
    let header = [vec![magic], name("scene"), vec![0x100, 1, 1, 0]].concat();
    let mut index = [vec![1, rows + 1], name(""), name("")].concat();
    index.extend((0..rows).flat_map(|row| name(&format!("OBJ_with_a_long_name_{row:08}"))));
    let words = [
        &chunk(1, &header),
        &chunk(2, &index),
        &chunk(3, &[]),
        chunks,
        &chunk(5, &[1]),
        &chunk(0xff01, &[u32::MAX]),
    ];
    words
        .into_iter()
        .flatten()
        .flat_map(|word| word.to_le_bytes())
        .collect()
}

fn single(chunks: Vec<u32>) -> Vec<u8> {
    scene(1, &chunks)
}

/// A scene of chunks that each have a row of their own.
fn named(bytes: usize, make: impl Fn(u32) -> Vec<u32>) -> Vec<u8> {
    let rows = (bytes / (32 + 4 * make(1).len())) as u32;
    scene(rows, &(1..=rows).flat_map(make).collect::<Vec<_>>())
}

fn chunk(kind: u32, payload: &[u32]) -> Vec<u32> {
    [&[0xcccc_0000 | kind, payload.len() as u32], payload].concat()
}

fn with_row(row: u32, mut chunk: Vec<u32>) -> Vec<u32> {
    chunk[2] = row;
    chunk
}

fn repeated(bytes: usize, words: &[u32]) -> Vec<u32> {
    words.repeat(bytes / 4 / words.len())
}

fn animation(records: Vec<u32>) -> Vec<u8> {
    single(chunk(
        0x0700,
        &[vec![1, 1, records.len() as u32], records].concat(),
    ))
}

fn model(model_type: u32, parts: &[Vec<u32>]) -> Vec<u32> {
    let header = vec![
        1,
        1f32.to_bits(),
        model_type | (parts.len() as u32) << 16,
        0,
        0x70,
    ];
    chunk(0x0800, &[header, parts.concat()].concat())
}

fn rigid(vertices: usize) -> Vec<u32> {
    let words = (6 * vertices).div_ceil(4) + 3 * vertices;
    [vec![0, 0, vertices as u32], noise(words)].concat()
}

fn skin(vertices: usize) -> Vec<u32> {
    [
        vec![0, vertices as u32, vertices as u32],
        noise(4 * vertices),
    ]
    .concat()
}

fn floats(count: usize) -> Vec<u32> {
    noise(count)
        .into_iter()
        .map(|word| (word as f32 / 7e5).to_bits())
        .collect()
}

fn noise(words: usize) -> Vec<u32> {
    let bytes = crate::noise(4 * words);
    bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_le_bytes)
        .collect()
}
