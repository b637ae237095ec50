//! The framing that chunks and an animation's records share.

use levelwright_core::Bytes;
use serde::{Deserialize, Serialize};

use super::wire::{Reader, Result, Wire, Writer, is_default};
use super::*;

const TEXTURE: u16 = 0x0300;
const ANIME: u16 = 0x0700;
const MODEL: u16 = 0x0800;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chunk {
    #[serde(flatten)]
    pub body: Body,
    #[serde(default = "usual_tag", skip_serializing_if = "is_usual_tag")]
    pub tag: u16,
    /// How many words more than the truth the size field claims.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size_excess: i32,
    /// Words after the known fields, as later versions add.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rest: Bytes,
}

fn usual_tag() -> u16 {
    USUAL_TAG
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
            rest: Bytes::default(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Body {
    Object(Object),
    Material(Material),
    Texture(Texture),
    Palette(Palette),
    Animation(Anime),
    Model(Model),
    Clump(Clump),
    Instance(Instance),
    Collision(Collision),
    Bounds(Bounds),
    Dummy(Dummy),
    Morpher(Morpher),
    ObjectSettings(ObjectSettings),
    Top(Top),
    ObjectTracks(ObjectTracks),
    MaterialTracks(MaterialTracks),
    MorphWeights(MorphWeights),
    Other(Other),
}

impl Body {
    /// The row that this chunk defines.
    pub fn id(&self) -> Option<&Id> {
        match self {
            Self::Object(Object { name, .. })
            | Self::Material(Material { name, .. })
            | Self::Texture(Texture { name, .. })
            | Self::Palette(Palette { name, .. })
            | Self::Animation(Anime { name, .. })
            | Self::Model(Model { name, .. })
            | Self::Clump(Clump { name, .. })
            | Self::Instance(Instance { name, .. })
            | Self::Collision(Collision { name, .. })
            | Self::Bounds(Bounds { name, .. })
            | Self::Dummy(Dummy { name, .. })
            | Self::Morpher(Morpher { name, .. }) => Some(name),
            _ => None,
        }
    }

    fn read(code: u16, r: &mut Reader<'_>) -> Result<Self> {
        Ok(match code {
            0x0100 => Self::Object(r.get()?),
            0x0102 => Self::ObjectTracks(r.get()?),
            0x0200 => Self::Material(r.get()?),
            0x0202 => Self::MaterialTracks(r.get()?),
            TEXTURE => Self::Texture(r.get()?),
            0x0400 => Self::Palette(r.get()?),
            ANIME => Self::Animation(r.get()?),
            MODEL => Self::Model(r.get()?),
            0x0900 => Self::Clump(r.get()?),
            0x0a00 => Self::Instance(r.get()?),
            0x0b00 => Self::Collision(r.get()?),
            0x0c00 => Self::Bounds(r.get()?),
            0x1300 | 0x1400 => Self::Dummy(Dummy {
                name: r.get()?,
                position: r.get()?,
                rotation: r.get_if(code == 0x1400)?,
            }),
            0x1900 => Self::Morpher(r.get()?),
            0x1901 => Self::MorphWeights(r.get()?),
            0x2000 => Self::ObjectSettings(r.get()?),
            0xff01 => Self::Top(r.get()?),
            _ => Self::Other(Other {
                code,
                data: r.bytes(r.rest().len())?.into(),
            }),
        })
    }

    /// Writes the payload and gives the code of its kind.
    fn write(&self, w: &mut Writer) -> Result<u16> {
        let (code, written) = match self {
            Self::Object(body) => (0x0100, w.put(body)),
            Self::ObjectTracks(body) => (0x0102, w.put(body)),
            Self::Material(body) => (0x0200, w.put(body)),
            Self::MaterialTracks(body) => (0x0202, w.put(body)),
            Self::Texture(body) => (TEXTURE, w.put(body)),
            Self::Palette(body) => (0x0400, w.put(body)),
            Self::Animation(body) => (ANIME, w.put(body)),
            Self::Model(body) => (MODEL, w.put(body)),
            Self::Clump(body) => (0x0900, w.put(body)),
            Self::Instance(body) => (0x0a00, w.put(body)),
            Self::Collision(body) => (0x0b00, w.put(body)),
            Self::Bounds(body) => (0x0c00, w.put(body)),
            Self::Dummy(Dummy {
                name,
                position,
                rotation,
            }) => match rotation {
                None => (0x1300, w.put(&(name.clone(), *position))),
                Some(rotation) => (0x1400, w.put(&(name.clone(), (*position, *rotation)))),
            },
            Self::Morpher(body) => (0x1900, w.put(body)),
            Self::MorphWeights(body) => (0x1901, w.put(body)),
            Self::ObjectSettings(body) => (0x2000, w.put(body)),
            Self::Top(body) => (0xff01, w.put(body)),
            Self::Other(body) => (body.code, w.words("data", &body.data)),
        };
        written.map(|()| code)
    }
}

impl Chunk {
    /// Reads a record of an animation. Records do not nest, and their sizes are true.
    pub(super) fn read_record(r: &mut Reader<'_>) -> Result<Self> {
        let ([code, tag], size): ([u16; 2], u32) = r.get()?;
        let payload = r.section(size)?;
        if matches!(code, TEXTURE | ANIME | MODEL) {
            return Ok(Self::opaque(code, tag, &payload));
        }
        Ok(Self::read_payload(code, tag, &payload))
    }

    /// A payload that does not have its kind's layout is kept as it is, and `check` reports it.
    fn read_payload(code: u16, tag: u16, payload: &Reader<'_>) -> Self {
        let mut r = payload.clone();
        match Body::read(code, &mut r) {
            Ok(body) => Self {
                body,
                tag,
                size_excess: 0,
                rest: r.rest().into(),
            },
            Err(_) => Self::opaque(code, tag, payload),
        }
    }

    fn opaque(code: u16, tag: u16, payload: &Reader<'_>) -> Self {
        Self {
            tag,
            ..Body::Other(Other {
                code,
                data: payload.rest().into(),
            })
            .into()
        }
    }
}

impl Other {
    /// Whether this is of a kind that we read, and so is here because it is malformed.
    pub fn is_malformed(&self) -> bool {
        Body::read(self.code, &mut Reader::new(&[])).is_err()
    }
}

impl Wire for Chunk {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let ([code, tag], size): ([u16; 2], u32) = r.get()?;
        if !matches!(code, TEXTURE | MODEL) {
            return Ok(Self::read_payload(code, tag, &r.section(size)?));
        }
        // The game walks these two by content, so nobody noticed that their sizes are wrong.
        let start = r.offset;
        let body = Body::read(code, r)?;
        let words = ((r.offset - start) / 4) as u32;
        Ok(Self {
            body,
            tag,
            size_excess: size.wrapping_sub(words).cast_signed(),
            rest: Bytes::default(),
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        let at = w.bytes.len();
        w.put(&[0, self.tag])?;
        w.sized(self.size_excess, |w| {
            let code = self.body.write(w)?;
            w.bytes[at..at + 2].copy_from_slice(&code.to_le_bytes());
            w.words("rest", &self.rest)
        })
    }
}
