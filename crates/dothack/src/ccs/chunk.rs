//! The framing that chunks and an animation's records share.

use std::fmt;
use std::io::{Seek, Write};

use binrw::{BinResult, BinWrite};
use levelwright_base::binary::{ReadError, Reader};
use levelwright_core::Bytes;
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::kinds::{FromFields, kinds};
use super::wire::{Context, is_default, section, write_sized, write_words};
use super::*;

const TEXTURE: u16 = 0x0300;
const ANIME: u16 = 0x0700;
const MODEL: u16 = 0x0800;
pub(super) const SETUP: u16 = 0x0003;
/// Ends the chunks that define things. Only a cutscene has frames after it.
pub(super) const FRAME: u16 = 0x0005;
/// The kinds that are only kept, and start with the row that they define: cameras, lights,
/// particles, sprites, upload groups, parts of the frame buffer and shadows.
const KEPT_WITH_ROW: [u16; 8] = [
    0x0500, 0x0600, 0x0d00, 0x0e00, 0x1000, 0x1100, 0x1200, 0x1800,
];
/// Layers and sound.
const KEPT_WITHOUT_ROW: [u16; 4] = [SETUP, FRAME, 0x1700, 0x2200];

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Chunk {
    #[serde(flatten)]
    pub body: Body,
    #[serde(skip_serializing_if = "is_usual_tag")]
    pub tag: u16,
    /// How many words more than the truth the size field claims.
    #[serde(skip_serializing_if = "is_default")]
    pub size_excess: i32,
    /// Words after the known fields, as later versions add.
    #[serde(skip_serializing_if = "is_default")]
    pub rest: Option<Box<Bytes>>,
}

// A file may be all chunks of 8 or 12 bytes, which is why the large and the rare parts are boxed.
const _: () = assert!(size_of::<Chunk>() <= 64);

fn unless_empty(rest: Bytes) -> Option<Box<Bytes>> {
    (!rest.is_empty()).then(|| Box::new(rest))
}

fn is_usual_tag(tag: &u16) -> bool {
    *tag == USUAL_TAG
}

impl From<Body> for Chunk {
    fn from(body: Body) -> Self {
        Self {
            body,
            tag: USUAL_TAG,
            size_excess: 0,
            rest: None,
        }
    }
}

impl<'de> Deserialize<'de> for Chunk {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::kinds::deserialize(from)
    }
}

/// Reads a list of chunks into just the room that it needs. serde's own doubles its way there.
pub(super) fn list<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Chunk>, D::Error> {
    struct List;

    impl<'de> Visitor<'de> for List {
        type Value = Vec<Chunk>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list in square brackets")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Vec<Chunk>, A::Error> {
            let mut chunks = Vec::with_capacity(entries.size_hint().unwrap_or(0));
            while let Some(chunk) = entries.next_element()? {
                chunks.push(chunk);
            }
            Ok(chunks)
        }
    }

    from.deserialize_seq(List)
}

impl FromFields for Chunk {
    fn from_fields<'de, A: MapAccess<'de>>(fields: A) -> Result<Self, A::Error> {
        let mut framed = Framed {
            fields,
            tag: USUAL_TAG,
            size_excess: 0,
            rest: Bytes::default(),
        };
        Ok(Self {
            body: Body::from_fields(&mut framed)?,
            tag: framed.tag,
            size_excess: framed.size_excess,
            rest: unless_empty(framed.rest),
        })
    }
}

/// A chunk's fields. It keeps those of the framing, and passes on the body's.
struct Framed<A> {
    fields: A,
    tag: u16,
    size_excess: i32,
    rest: Bytes,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Framed<A> {
    type Error = A::Error;

    fn next_key_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error>
    where
        S: DeserializeSeed<'de>,
    {
        while let Some(name) = self.fields.next_key::<String>()? {
            match name.as_str() {
                "tag" => self.tag = self.fields.next_value()?,
                "size_excess" => self.size_excess = self.fields.next_value()?,
                "rest" => self.rest = self.fields.next_value()?,
                _ => return seed.deserialize(name.into_deserializer()).map(Some),
            }
        }
        Ok(None)
    }

    fn next_value_seed<S>(&mut self, seed: S) -> Result<S::Value, A::Error>
    where
        S: DeserializeSeed<'de>,
    {
        self.fields.next_value_seed(seed)
    }
}

kinds! {
    Body {
        Object(Object),
        Material(Material),
        Texture(Box<Texture>),
        Palette(Box<Palette>),
        Animation(Anime),
        Model(Box<Model>),
        Clump(Box<Clump>),
        Instance(Instance),
        Collision(Box<Collision>),
        Bounds(Bounds),
        Dummy(Dummy),
        Morpher(Morpher),
        ObjectSettings(ObjectSettings),
        Top(Top),
        ObjectTracks(Box<ObjectTracks>),
        MaterialTracks(MaterialTracks),
        MorphWeights(MorphWeights),
        Other(Other),
    }
}

impl Body {
    /// The row that this chunk defines.
    pub fn id(&self) -> Option<&Id> {
        match self {
            Self::Object(Object { name, .. })
            | Self::Material(Material { name, .. })
            | Self::Animation(Anime { name, .. })
            | Self::Instance(Instance { name, .. })
            | Self::Bounds(Bounds { name, .. })
            | Self::Dummy(Dummy { name, .. })
            | Self::Morpher(Morpher { name, .. }) => Some(name),
            Self::Texture(it) => Some(&it.name),
            Self::Palette(it) => Some(&it.name),
            Self::Clump(it) => Some(&it.name),
            Self::Model(it) => Some(&it.name),
            Self::Collision(it) => Some(&it.name),
            _ => None,
        }
    }

    fn read(code: u16, r: &mut Reader<'_>, cx: &Context) -> Result<Self, ReadError> {
        Ok(match code {
            0x0100 => Self::Object(r.read_with(cx)?),
            0x0102 => Self::ObjectTracks(r.read_with(cx)?),
            0x0200 => Self::Material(r.read_with(cx)?),
            0x0202 => Self::MaterialTracks(r.read_with(cx)?),
            TEXTURE => Self::Texture(r.read_with(cx)?),
            0x0400 => Self::Palette(r.read_with(cx)?),
            ANIME => Self::Animation(Anime::read(r, cx)?),
            MODEL => Self::Model(r.read_with(cx)?),
            0x0900 => Self::Clump(r.read_with(cx)?),
            0x0a00 => Self::Instance(r.read_with(cx)?),
            0x0b00 => Self::Collision(r.read_with(cx)?),
            0x0c00 => Self::Bounds(r.read_with(cx)?),
            0x1300 | 0x1400 => Self::Dummy(r.read_with((cx, code == 0x1400))?),
            0x1900 => Self::Morpher(r.read_with(cx)?),
            0x1901 => Self::MorphWeights(r.read_with(cx)?),
            0x2000 => Self::ObjectSettings(r.read_with(cx)?),
            0xff01 => Self::Top(r.read()?),
            _ => Self::Other(Other {
                code,
                data: r.bytes(r.rest().len())?.into(),
            }),
        })
    }

    fn code(&self) -> u16 {
        match self {
            Self::Object(_) => 0x0100,
            Self::ObjectTracks(_) => 0x0102,
            Self::Material(_) => 0x0200,
            Self::MaterialTracks(_) => 0x0202,
            Self::Texture(_) => TEXTURE,
            Self::Palette(_) => 0x0400,
            Self::Animation(_) => ANIME,
            Self::Model(_) => MODEL,
            Self::Clump(_) => 0x0900,
            Self::Instance(_) => 0x0a00,
            Self::Collision(_) => 0x0b00,
            Self::Bounds(_) => 0x0c00,
            Self::Dummy(Dummy { rotation: None, .. }) => 0x1300,
            Self::Dummy(_) => 0x1400,
            Self::Morpher(_) => 0x1900,
            Self::MorphWeights(_) => 0x1901,
            Self::ObjectSettings(_) => 0x2000,
            Self::Top(_) => 0xff01,
            Self::Other(body) => body.code,
        }
    }

    fn write(&self, out: &mut (impl Write + Seek), cx: &Context) -> BinResult<()> {
        match self {
            Self::Object(body) => body.write_le_args(out, cx),
            Self::ObjectTracks(body) => body.write_le_args(out, cx),
            Self::Material(body) => body.write_le_args(out, cx),
            Self::MaterialTracks(body) => body.write_le_args(out, cx),
            Self::Texture(body) => body.write_le_args(out, cx),
            Self::Palette(body) => body.write_le_args(out, cx),
            Self::Animation(body) => body.write(out, cx),
            Self::Model(body) => body.write_le_args(out, cx),
            Self::Clump(body) => body.write_le_args(out, cx),
            Self::Instance(body) => body.write_le_args(out, cx),
            Self::Collision(body) => body.write_le_args(out, cx),
            Self::Bounds(body) => body.write_le_args(out, cx),
            Self::Dummy(body) => body.write_le_args(out, cx),
            Self::Morpher(body) => body.write_le_args(out, cx),
            Self::MorphWeights(body) => body.write_le_args(out, cx),
            Self::ObjectSettings(body) => body.write_le_args(out, cx),
            Self::Top(body) => body.write_le(out),
            Self::Other(body) => write_words(out, "data", &body.data),
        }
    }
}

impl Chunk {
    pub(super) fn read(r: &mut Reader<'_>, cx: &Context) -> Result<Self, ReadError> {
        let (code, tag, size): (u16, u16, u32) = r.read()?;
        if !matches!(code, TEXTURE | MODEL) {
            return Ok(Self::read_payload(code, tag, section(r, size)?, cx));
        }
        // The game walks these two by content, so nobody noticed that their sizes are wrong.
        let start = r.offset();
        let body = Body::read(code, r, cx)?;
        let words = ((r.offset() - start) / 4) as u32;
        Ok(Self {
            body,
            tag,
            size_excess: size.wrapping_sub(words).cast_signed(),
            rest: None,
        })
    }

    /// Reads a record of an animation. Records do not nest, and their sizes are true.
    pub(super) fn read_record(r: &mut Reader<'_>, cx: &Context) -> Result<Self, ReadError> {
        let (code, tag, size) = r.read()?;
        let payload = section(r, size)?;
        if matches!(code, TEXTURE | ANIME | MODEL) {
            return Ok(Self::opaque(code, tag, payload));
        }
        Ok(Self::read_payload(code, tag, payload, cx))
    }

    /// A payload that does not have its kind's layout is kept as it is, and `check` reports it.
    fn read_payload(code: u16, tag: u16, payload: Reader<'_>, cx: &Context) -> Self {
        let mut r = payload;
        match Body::read(code, &mut r, cx) {
            Ok(body) => Self {
                body,
                tag,
                size_excess: 0,
                rest: unless_empty(r.rest().into()),
            },
            Err(_) => Self::opaque(code, tag, payload),
        }
    }

    fn opaque(code: u16, tag: u16, payload: Reader<'_>) -> Self {
        Self {
            tag,
            ..Body::Other(Other {
                code,
                data: payload.rest().into(),
            })
            .into()
        }
    }

    pub(super) fn write(&self, out: &mut (impl Write + Seek), cx: &Context) -> BinResult<()> {
        [self.body.code(), self.tag].write_le(out)?;
        write_sized(out, self.size_excess, |out| {
            self.body.write(out, cx)?;
            self.rest
                .iter()
                .try_for_each(|rest| write_words(out, "rest", rest))
        })
    }
}

impl Other {
    /// The row of the object table that it defines.
    pub fn row(&self) -> Option<usize> {
        let word = self
            .data
            .first_chunk()
            .filter(|_| KEPT_WITH_ROW.contains(&self.code))?;
        Some(u32::from_le_bytes(*word) as usize)
    }

    /// Whether the game has a decoder for it, among definitions or among a cutscene's frames.
    pub fn is_known_to_game(&self) -> bool {
        let is_of_a_frame = matches!(
            self.code.to_be_bytes(),
            [1 | 2 | 5 | 6 | 8 | 0x18 | 0x22, 1..=9]
        );
        is_of_a_frame || KEPT_WITH_ROW.contains(&self.code) || KEPT_WITHOUT_ROW.contains(&self.code)
    }

    /// Whether this is of a kind that we read, and so is here because it is malformed.
    pub fn is_malformed(&self) -> bool {
        Body::read(self.code, &mut Reader::little(&[]), &Context::default()).is_err()
    }
}
