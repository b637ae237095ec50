//! The mesh data: triangle strips, wrapped in the DMA chains and VIF code that feed the PS2's vector unit.

use levelwright_base::order::Order;
use serde::{Deserialize, Serialize};

use super::Part;
use crate::bytes::{Tables, Writer, word};
use crate::error::{Error, Result, each, limit};

const ROW: usize = 16;

// The kinds of DMA tag: data follows, data is elsewhere, and the last data follows.
const CNT: u32 = 1;
const REF: u32 = 3;
const RET: u32 = 6;

// VIF commands.
const SET_MASK: u8 = 0x20;
const SET_ROW: u8 = 0x30;
const UNPACK_STRIPS: u8 = 0x66;
const UNPACK_HEADER: u8 = 0x6C;
const UNPACK_UVS: u8 = 0x75;
const UNPACK_VECTORS: u8 = 0x79;

/// The rows that a chain's REF tags point at, after the row that its RET tag carries.
const CLOSING_ROWS: [[u32; 4]; 3] = [
    [0x0500_0001, 0x3000_0000, 0, 0],
    [0, 0, 0, 0xDEAD_BEEF],
    [0, 0, 0, 0xDEAD_BEEF],
];

/// The last section of a PBD.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MeshData {
    /// Bytes before the first chain.
    #[serde(
        with = "levelwright_core::raw",
        default,
        skip_serializing_if = "Vec::is_empty"
    )]
    pub lead: Vec<u8>,
    /// In file order.
    pub chains: Vec<Chain>,
}

/// The triangles of one part.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chain {
    /// What the parts that use this chain hold in `data_offset`.
    pub offset: u32,
    pub batches: Vec<Batch>,
    /// The chain with its vertices blanked, when its code is not what we would write.
    #[serde(
        with = "levelwright_core::raw",
        default,
        skip_serializing_if = "Vec::is_empty"
    )]
    pub frame: Vec<u8>,
}

/// As many strips as the vector unit takes at once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Batch {
    /// How many of the vertices, in order, each strip takes.
    pub strips: Vec<u8>,
    /// In 32768ths of the model's range.
    pub positions: Vec<[i16; 3]>,
    /// In 32768ths.
    pub normals: Vec<[i16; 3]>,
    /// In 4096ths.
    pub uvs: Vec<[i16; 2]>,
}

/// Where in a chain one batch keeps its lists.
#[derive(Default)]
struct Spans {
    strips: Vec<u8>,
    /// UVs, normals, positions.
    lists: Vec<std::ops::Range<usize>>,
}

impl MeshData {
    pub fn read<'a>(bytes: &[u8], parts: impl Iterator<Item = &'a Part>) -> Result<Self> {
        let mut starts: Vec<u32> = parts.map(|part| part.data_offset).collect();
        starts.order_by(Ord::cmp);
        starts.dedup();
        starts.push(word(bytes.len()));
        let tables = Tables::new(bytes);
        let lead = tables
            .slice("the mesh data", 0, starts[0] as usize)?
            .to_vec();
        let chains = each(
            "mesh_data.chains",
            starts.array_windows(),
            |&[start, end]| {
                Chain::read(
                    start,
                    tables.slice(
                        "a part's data",
                        start as usize,
                        end.saturating_sub(start) as usize,
                    )?,
                )
            },
        )?;
        Ok(Self { lead, chains })
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        let mut out = self.lead.clone();
        each("mesh_data.chains", &self.chains, |chain| {
            if chain.offset as usize != out.len() {
                return Err(resized());
            }
            out.extend(chain.write()?);
            Ok(())
        })?;
        Ok(out)
    }

    pub fn batches(&self, part: &Part) -> &[Batch] {
        let found = self
            .chains
            .binary_search_by_key(&part.data_offset, |chain| chain.offset);
        found.map_or(&[], |index| &self.chains[index].batches)
    }
}

fn resized() -> Error {
    Error::refused("a mesh's vertices can be moved, but not added, removed or joined differently")
}

impl Chain {
    fn read(offset: u32, bytes: &[u8]) -> Result<Self> {
        let mut frame = bytes.to_vec();
        let mut batches = Vec::new();
        for Spans { strips, lists } in walk(bytes)? {
            let [uvs, normals, positions] = [0, 1, 2].map(|list| &bytes[lists[list].clone()]);
            batches.push(Batch {
                strips,
                positions: shorts(positions),
                normals: shorts(normals),
                uvs: shorts(uvs),
            });
            lists.into_iter().for_each(|span| frame[span].fill(0));
        }
        if usual_frame(&batches).is_ok_and(|usual| usual == frame) {
            frame = Vec::new();
        }
        Ok(Self {
            offset,
            batches,
            frame,
        })
    }

    fn write(&self) -> Result<Vec<u8>> {
        let mut out = if self.frame.is_empty() {
            usual_frame(&self.batches)?
        } else {
            self.frame.clone()
        };
        let spans = walk(&out)?;
        if spans.len() != self.batches.len() {
            return Err(resized());
        }
        for (spans, batch) in spans.into_iter().zip(&self.batches) {
            let lists = [
                batch.uvs.as_flattened(),
                batch.normals.as_flattened(),
                batch.positions.as_flattened(),
            ];
            for (span, list) in spans.lists.into_iter().zip(lists) {
                if span.len() != 2 * list.len() || spans.strips != batch.strips {
                    return Err(resized());
                }
                out[span]
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(list)
                    .for_each(|(bytes, value)| *bytes = value.to_le_bytes());
            }
        }
        Ok(out)
    }
}

impl Batch {
    /// Indices into the batch's vertices, wound alike.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let strips = self.strips.iter().scan(0, |next, &count| {
            *next += usize::from(count);
            Some((*next - usize::from(count), usize::from(count)))
        });
        strips.flat_map(|(first, count)| {
            (0..count.saturating_sub(2)).map(move |k| {
                if k % 2 == 0 {
                    [k, k + 1, k + 2]
                } else {
                    [k + 1, k, k + 2]
                }
                .map(|k| first + k)
            })
        })
    }
}

fn shorts<const N: usize>(bytes: &[u8]) -> Vec<[i16; N]> {
    let (pairs, _) = bytes.as_chunks::<2>();
    pairs
        .as_chunks::<N>()
        .0
        .iter()
        .map(|vector| vector.map(i16::from_le_bytes))
        .collect()
}

/// Follows a chain to its RET tag. Every batch returned has its three lists, of one length.
fn walk(bytes: &[u8]) -> Result<Vec<Spans>> {
    let tables = Tables::new(bytes);
    let (mut at, mut batches) = (0, Vec::new());
    loop {
        let tag: u32 = tables.one("a DMA tag", at)?;
        let (kind, size) = (tag >> 28 & 7, (tag & 0xFFFF) as usize * ROW);
        at += ROW;
        match kind {
            REF => {}
            CNT => {
                run_vif(&tables, at..at + size, &mut batches)?;
                at += size;
            }
            RET => break,
            _ => {
                return Err(Error::damaged(format!(
                    "the DMA tag at {:#x} is of the unknown kind {kind}",
                    at - ROW
                )));
            }
        }
    }
    for Spans { strips, lists } in &batches {
        let used: usize = strips.iter().copied().map(usize::from).sum();
        let whole = matches!(&lists[..], [uvs, normals, positions]
            if uvs.len() / 4 >= used && uvs.len() / 4 * 6 == normals.len() && normals.len() == positions.len());
        if !whole {
            return Err(Error::damaged(
                "a batch lacks the UVs, normals or positions that its strips need",
            ));
        }
    }
    Ok(batches)
}

fn run_vif(tables: &Tables, code: std::ops::Range<usize>, batches: &mut Vec<Spans>) -> Result<()> {
    let mut at = code.start;
    while at < code.end {
        let stored = tables.slice("a VIF command", at, 4)?;
        let (count, command) = (usize::from(stored[2]), stored[3]);
        at += 4;
        let size = match command {
            0x00 | 0x01 | 0x05 => continue,
            SET_MASK => 4,
            SET_ROW => ROW,
            UNPACK_STRIPS => 2 * count,
            UNPACK_HEADER => ROW * count,
            UNPACK_UVS => 4 * count,
            UNPACK_VECTORS => 6 * count,
            _ => {
                return Err(Error::damaged(format!(
                    "the VIF command {command:#04x} at {:#x} is unknown",
                    at - 4
                )));
            }
        };
        let payload = tables.slice("a VIF command's data", at, size)?;
        match (command, batches.last_mut()) {
            (UNPACK_STRIPS, _) => {
                batches.push(Spans {
                    strips: payload.iter().step_by(2).map(|thrice| thrice / 3).collect(),
                    lists: Vec::new(),
                });
            }
            (UNPACK_UVS | UNPACK_VECTORS, Some(batch)) => batch.lists.push(at..at + size),
            _ => {}
        }
        at = if command < UNPACK_STRIPS {
            at + size
        } else {
            (at + size).next_multiple_of(ROW)
        };
    }
    Ok(())
}

/// The code that SSX-Library writes around these batches, with every vertex zero.
fn usual_frame(batches: &[Batch]) -> Result<Vec<u8>> {
    let tag = |kind: u32, rows: u32| [kind << 28 | rows, 0, 0, 0];
    let mut out = Vec::new();
    let mut references = Vec::new();
    for (index, batch) in batches.iter().enumerate() {
        let (strips, vertices) = (batch.strips.len(), batch.positions.len());
        limit(
            "the number of vertices or strips in a batch",
            vertices.max(strips),
            255,
        )?;
        limit(
            "the length of a strip",
            batch.strips.iter().copied().max().map_or(0, usize::from),
            85,
        )?;
        // The first batch of a part lands after 11 rows of set-up in the vector unit's memory.
        let base = if index == 0 { 11 } else { 0 };
        let unpack = |cycle: u32, command: u8, count: usize, row: usize| {
            [
                0,
                0x0100_0100 | cycle,
                0,
                u32::from(command) << 24 | word(count) << 16 | 0x8000 | word(base + row),
            ]
        };
        let mut section = |out: &mut Vec<u8>, start: usize, closing_row: usize| {
            out.set_word(
                start,
                (CNT << 28) as usize | ((out.len() - start) / ROW - 1),
            );
            references.push((out.len() + 4, closing_row));
            out.put_numbers(&tag(REF, 1));
        };

        let start = out.len();
        out.put_numbers(&[tag(CNT, 0), unpack(1, UNPACK_HEADER, 2, 0)]);
        out.put_numbers(&[
            [0x8000 | word(vertices), 0x302E_4000, 0x412, 0],
            [word(strips), 0, word(vertices), 0],
        ]);
        out.put_numbers(&unpack(1, UNPACK_STRIPS, strips, 2));
        out.extend(batch.strips.iter().flat_map(|count| [3 * count, 0]));
        out.align(ROW);
        section(&mut out, start, 0);

        let start = out.len();
        let list = |out: &mut Vec<u8>, command, row, size: usize| {
            out.put_numbers(&unpack(3, command, vertices, 2 + strips + row));
            out.resize((out.len() + vertices * size).next_multiple_of(ROW), 0);
        };
        out.put_numbers(&[tag(CNT, 0), [0x1000, 0x1000, 0x2000_0000, 0x5050_5050]]);
        list(&mut out, UNPACK_UVS, 0, 4);
        out.put_numbers(&[
            [0x0500_0000u32, 0x3000_0000, 0, 0],
            [0, 0x8000, 0x2000_0000, 0x4040_4040],
        ]);
        list(&mut out, UNPACK_VECTORS, 1, 6);
        list(&mut out, UNPACK_VECTORS, 2, 6);
        section(&mut out, start, if index == 0 { 1 } else { 2 });
    }
    out.put_numbers(&[tag(RET, 1), [0, 0, 0, 0x0100_0101]]);
    references
        .into_iter()
        .for_each(|(at, row)| out.set_word(at, out.len() + row * ROW));
    out.put_numbers(&CLOSING_ROWS);
    Ok(out)
}
