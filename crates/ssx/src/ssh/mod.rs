//! The `.ssh` file: a bank of textures or lightmap pages.

mod pixels;

use binrw::binrw;
use levelwright_base::order::Order;
use levelwright_base::text::latin1;
use serde::{Deserialize, Serialize};

pub(crate) use self::pixels::Scale;
use crate::bytes::{Tables, Writer, to_latin1, word};
use crate::error::{Error, Result, limit};

const HEADER_SIZE: usize = 16;
const FILLER: &[u8] = b"Buy ERTS";
/// The exporter of every bank of a Tricky course, and of its menus too.
const COURSE_EXPORTER: &str = "G278";
/// Indices are 16 bits with a sign.
const MAX_IMAGES: usize = 0x8000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bank {
    pub exporter: String,
    /// The header's size less the file's. SSX-Library states 8 too many.
    pub size_excess: i32,
    /// What lies between the directory and the first image.
    #[serde(with = "hex")]
    pub lead: Vec<u8>,
    /// The images in the order in which they are stored, if that is not the directory's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub file_order: Vec<usize>,
    pub images: Vec<Picture>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "PictureJson")]
pub(crate) struct Picture {
    /// Four characters. Names can repeat, so records go by a picture's place.
    pub name: String,
    /// The bytes of a PNG file that replaces the pixels. No dump holds one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub png: Option<levelwright_core::Bytes>,
    /// The pixels come first.
    pub chunks: Vec<Chunk>,
    #[serde(with = "hex", skip_serializing_if = "Vec::is_empty")]
    pub filler: Vec<u8>,
}

/// A [`Picture`] as it is given. Only one with a PNG may leave out its name and its chunks.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PictureJson {
    name: Option<String>,
    png: Option<levelwright_core::Bytes>,
    chunks: Option<Vec<Chunk>>,
    #[serde(with = "hex")]
    filler: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
#[error("missing field `{0}`")]
struct MissingField(&'static str);

impl TryFrom<PictureJson> for Picture {
    type Error = MissingField;

    fn try_from(json: PictureJson) -> Result<Self, MissingField> {
        let has_png = json.png.is_some();
        let name = json.name.or(has_png.then(String::new));
        let chunks = json.chunks.or(has_png.then(Vec::new));
        Ok(Self {
            name: name.ok_or(MissingField("name"))?,
            png: json.png,
            chunks: chunks.ok_or(MissingField("chunks"))?,
            filler: json.filler,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chunk {
    pub kind: u8,
    /// Whether it gives no distance to a next chunk. Its data then runs to the next image.
    pub is_last: bool,
    pub width: u16,
    pub height: u16,
    pub anchor: [u16; 2],
    pub flags: u32,
    #[serde(with = "hex")]
    pub data: Vec<u8>,
}

#[binrw]
struct ChunkHeader {
    /// The kind, and above it the distance to the next chunk.
    tag: u32,
    width: u16,
    height: u16,
    anchor: [u16; 2],
    flags: u32,
}

pub(crate) fn is_bank(head: &[u8]) -> bool {
    matches!(head, [b'S', b'H', b'P', b'S' | b'G' | b'X', ..])
}

impl Bank {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        match bytes.get(..4) {
            Some(b"SHPS") => {}
            Some(b"SHPG") => return Err(Error::OtherPlatform("GameCube")),
            Some(b"SHPX") => return Err(Error::OtherPlatform("Xbox")),
            _ => {
                return Err(Error::NotThisFormat(
                    "a texture bank, which begins with `SHPS`",
                ));
            }
        }
        let tables = Tables::new(bytes);
        let (size, count, exporter): (u32, u32, [u8; 4]) = tables.one("the header", 4)?;
        limit("the number of images", count as usize, MAX_IMAGES)?;
        let directory: Vec<([u8; 4], u32)> = tables.list("the directory", HEADER_SIZE, count)?;
        let mut file_order: Vec<usize> = (0..directory.len()).collect();
        file_order.order_by_key(|&index| directory[index].1);
        let starts: Vec<usize> = file_order
            .iter()
            .map(|&index| directory[index].1 as usize)
            .chain([bytes.len()])
            .collect();
        let lead = bytes.get(HEADER_SIZE + 8 * directory.len()..starts[0]);
        let lead = lead.filter(|_| starts.is_sorted_by(|a, b| a < b));
        let lead = lead
            .ok_or_else(|| Error::damaged("the images overlap, or lie past the end of the file"))?;
        let mut images = vec![Picture::default(); directory.len()];
        for (&index, &[start, end]) in file_order.iter().zip(starts.array_windows()) {
            images[index] = Picture::read(
                latin1::decode(&directory[index].0).into(),
                &bytes[start..end],
            );
        }
        if file_order.is_sorted() {
            file_order.clear();
        }
        let size_excess = size.wrapping_sub(word(bytes.len())).cast_signed();
        Ok(Self {
            exporter: latin1::decode(&exporter).into(),
            size_excess,
            lead: lead.to_vec(),
            file_order,
            images,
        })
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        let mut out = b"SHPS".to_vec();
        let exporter = four_letters(&self.exporter).map_err(|error| error.at("exporter"))?;
        out.put(&(0u32, word(self.images.len()), exporter));
        for (index, image) in self.images.iter().enumerate() {
            let name = four_letters(&image.name)
                .map_err(|error| error.at(format!("images.{index}.name")))?;
            out.put(&(name, 0u32));
        }
        out.extend(&self.lead);
        let order: Vec<usize> = self
            .file_order
            .iter()
            .copied()
            .chain(self.file_order.len()..self.images.len())
            .collect();
        let mut sorted = order.clone();
        sorted.order_by(Ord::cmp);
        if !sorted.into_iter().eq(0..self.images.len()) {
            return Err(Error::refused("`file_order` must name each image once"));
        }
        for index in order {
            out.set_word(HEADER_SIZE + 8 * index + 4, out.len());
            self.images[index]
                .write(&mut out)
                .map_err(|error| error.within("images", index))?;
        }
        out.set_word(
            4,
            word(out.len()).wrapping_add_signed(self.size_excess) as usize,
        );
        Ok(out)
    }

    /// Pads the directory, which has grown, so that the images start on a multiple of 16 again.
    pub fn align_images(&mut self) {
        let directory = 8 * self.images.len();
        self.lead.resize(
            (directory + self.lead.len()).next_multiple_of(16) - directory,
            0,
        );
    }
}

fn four_letters(text: &str) -> Result<[u8; 4]> {
    to_latin1(text)?
        .try_into()
        .map_err(|_| Error::refused(format!("`{text}` must be exactly four characters long")))
}

impl Picture {
    /// A picture without pixels, named as the course's own are.
    pub fn numbered(index: usize) -> Self {
        Self {
            name: format!("{:04}", index % 10_000),
            ..Self::default()
        }
    }

    fn read(name: String, mut bytes: &[u8]) -> Self {
        let mut chunks = Vec::new();
        while !bytes.starts_with(FILLER)
            && let Ok(ChunkHeader {
                tag,
                width,
                height,
                anchor,
                flags,
            }) = Tables::new(bytes).one("a chunk", 0)
        {
            let is_last = tag >> 8 == 0;
            let size = if is_last {
                bytes.len()
            } else {
                tag as usize >> 8
            };
            let Some(data) = bytes.get(size_of::<ChunkHeader>()..size) else {
                break;
            };
            chunks.push(Chunk {
                kind: tag as u8,
                is_last,
                width,
                height,
                anchor,
                flags,
                data: data.to_vec(),
            });
            bytes = &bytes[size..];
        }
        Self {
            name,
            png: None,
            chunks,
            filler: bytes.to_vec(),
        }
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        for &Chunk {
            kind,
            is_last,
            width,
            height,
            anchor,
            flags,
            ref data,
        } in &self.chunks
        {
            let distance = if is_last {
                0
            } else {
                size_of::<ChunkHeader>() + data.len()
            };
            limit("the size of a chunk", distance, 0xFF_FFFF)?;
            out.put(&ChunkHeader {
                tag: word(distance) << 8 | u32::from(kind),
                width,
                height,
                anchor,
                flags,
            });
            out.extend(data);
        }
        out.extend(&self.filler);
        Ok(())
    }

    /// How many bytes of pixels and palette it holds.
    pub fn size(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.data.len()).sum()
    }
}

/// Whether each side is a power of two from 16 to 256, as in all of the game's courses.
pub(crate) fn is_course_size(image: &levelwright_scene::Image) -> bool {
    [image.width(), image.height()]
        .iter()
        .all(|side| side.is_power_of_two() && (16..=256).contains(side))
}
