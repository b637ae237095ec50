//! CCSF, the scene file: a table of names, then chunks that refer to its rows.
//!
//! These types are also the shape of the dump. Writing them gives the bytes that were read.

mod anime;
mod chunk;
mod kept;
mod kinds;
mod light;
mod model;
mod name;
mod objects;
mod texture;
mod wire;

use std::io::Cursor;

use binrw::{BinResult, BinWrite, binrw};
use levelwright_base::binary::{ReadError, Reader};
use levelwright_core::Bytes;
use serde::{Deserialize, Serialize};

pub(crate) use self::anime::*;
pub(crate) use self::chunk::{Body, Chunk};
pub(crate) use self::light::LightTracks;
pub(crate) use self::model::*;
pub(crate) use self::name::{Id, Name};
pub(crate) use self::objects::*;
pub(crate) use self::texture::*;
use self::wire::{Context, count, is_default, refused, section, write_sized, write_words};

type Result<T, E = CcsError> = std::result::Result<T, E>;

const HEADER: u16 = 0x0001;
const INDEX: u16 = 0x0002;
const MAGIC: [u8; 4] = *b"CCSF";
/// Of the file's own name, and of those of the artists' files.
const NAME_WIDTH: usize = 32;
/// Where the header's name ends, and its version starts.
pub(crate) const NAMED_LEN: usize = 44;
/// What most chunk headers carry between their kind and their size. The game ignores it.
const USUAL_TAG: u16 = 0xcccc;
/// The oldest version that the four games load.
pub(crate) const FIRST_VERSION: u16 = 0x90;
/// The version of nearly all their files.
pub(crate) const OWN_VERSION: u16 = 0x100;
/// A later game's version, with poses in its clumps, wider model headers and a winding in its strip flags.
const LATE_VERSION: u16 = 0x123;

/// Why a scene file cannot be read or written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CcsError {
    #[error("this is not a CCSF scene file: it does not open with a header and an index")]
    NotCcs,
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(
        "this is a scene file of version {0:#x}, from another game; Levelwright reads \
         {FIRST_VERSION:#x} to {OWN_VERSION:#x}, which the four .hack games use, and {LATE_VERSION:#x}"
    )]
    Version(u16),
    #[error("{0}")]
    Unwritable(String),
    #[error("chunk {index} ({what}): {cause}")]
    InChunk {
        index: usize,
        what: String,
        cause: Box<CcsError>,
    },
}

impl From<binrw::Error> for CcsError {
    fn from(error: binrw::Error) -> Self {
        Self::Unwritable(match error.root_cause() {
            binrw::Error::AssertFail { message, .. } => message.clone(),
            binrw::Error::Custom { err, .. } => err.to_string(),
            other => other.to_string(),
        })
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ccs {
    pub name: Name,
    pub version: u16,
    pub header: Header,
    /// The artists' source files. A leading `#` says that their objects live in another scene file.
    pub files: Vec<Name>,
    pub objects: Vec<ObjectRow>,
    #[serde(deserialize_with = "chunk::list")]
    pub chunks: Vec<Chunk>,
    /// Bytes after the last chunk.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trailing: Bytes,
}

/// The parts of the first two chunks that mean nothing to a town.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    pub tags: [u16; 2],
    pub padding: u16,
    pub rest: Bytes,
    #[serde(default, skip_serializing_if = "is_default")]
    pub index_rest: Bytes,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ObjectRow {
    #[brw(args(30))]
    pub name: Name,
    /// A row of `files`.
    pub file: u16,
}

impl Ccs {
    pub fn sniff(bytes: &[u8]) -> bool {
        bytes.starts_with(&HEADER.to_le_bytes()) && bytes.get(8..12) == Some(&MAGIC)
    }

    /// The name that a file gives itself, from its first [`NAMED_LEN`] bytes.
    pub fn own_name(head: &[u8]) -> Option<String> {
        let field = head.get(12..NAMED_LEN).filter(|_| Self::sniff(head))?;
        Some(Name::from_field(field).to_string())
    }

    /// Refuses a version whose chunks may mean other things than we take them for.
    pub fn check_version(version: u16) -> Result<()> {
        match version {
            ..=OWN_VERSION | LATE_VERSION => Ok(()),
            _ => Err(CcsError::Version(version)),
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if !Self::sniff(bytes) {
            return Err(CcsError::NotCcs);
        }
        Self::read(bytes).or_else(|fault| {
            // In an unknown version, the fault is likelier ours than the file's.
            Self::check_version(Reader::little(bytes).get(NAMED_LEN).unwrap_or(0))?;
            Err(fault)
        })
    }

    fn read(bytes: &[u8]) -> Result<Self> {
        let mut r = Reader::little(bytes).named("part of a chunk");
        let mut ccs = Self::read_front(&mut r)?;
        let cx = Context::new(ccs.version, ccs.labels());
        loop {
            let offset = r.offset();
            let chunk = Chunk::read(&mut r, &cx).map_err(|cause| CcsError::InChunk {
                index: ccs.chunks.len(),
                what: format!("from byte {offset:#x}"),
                cause: Box::new(cause.into()),
            })?;
            let last = matches!(chunk.body, Body::Top(Top { frame: ..0 }));
            ccs.chunks.push(chunk);
            if last {
                ccs.trailing = r.rest().into();
                return Ok(ccs);
            }
        }
    }

    fn read_front(r: &mut Reader<'_>) -> Result<Self> {
        let mut open = |expected| {
            let (kind, tag, size): (u16, u16, u32) = r.read()?;
            if kind == expected {
                Ok((tag, section(r, size)?))
            } else {
                Err(CcsError::NotCcs)
            }
        };
        let (header_tag, header) = open(HEADER)?;
        let (index_tag, index) = open(INDEX)?;
        let (mut header, mut index) = (header.named("the header"), index.named("the index"));
        header.bytes(MAGIC.len())?;
        let [files, objects]: [u32; 2] = index.read()?;
        Ok(Self {
            name: header.read_with((NAME_WIDTH,))?,
            version: header.read()?,
            files: (0..files)
                .map(|_| index.read_with((NAME_WIDTH,)))
                .collect::<Result<_, _>>()?,
            objects: index.list(objects)?,
            header: Header {
                tags: [header_tag, index_tag],
                padding: header.read()?,
                rest: header.rest().into(),
                index_rest: index.rest().into(),
            },
            chunks: Vec::new(),
            trailing: Bytes::default(),
        })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let cx = Context::new(self.version, self.labels());
        let mut out = Cursor::new(Vec::new());
        self.write_front(&mut out)?;
        for (index, chunk) in self.chunks.iter().enumerate() {
            chunk
                .write(&mut out, &cx)
                .map_err(|cause| CcsError::InChunk {
                    index,
                    what: chunk.body.id().map_or("no name".into(), Id::to_string),
                    cause: Box::new(cause.into()),
                })?;
        }
        self.trailing.write_le(&mut out)?;
        Ok(out.into_inner())
    }

    fn write_front(&self, out: &mut Cursor<Vec<u8>>) -> BinResult<()> {
        [HEADER, self.header.tags[0]].write_le(out)?;
        write_sized(out, 0, |out| {
            MAGIC.write_le(out)?;
            self.name.write_le_args(out, (NAME_WIDTH,))?;
            [self.version, self.header.padding].write_le(out)?;
            write_words(out, "header.rest", &self.header.rest)
        })?;
        [INDEX, self.header.tags[1]].write_le(out)?;
        write_sized(out, 0, |out| {
            for len in [self.files.len(), self.objects.len()] {
                count::<u32>(len).map_err(refused)?.write_le(out)?;
            }
            self.files.write_le_args(out, (NAME_WIDTH,))?;
            self.objects.write_le(out)?;
            write_words(out, "header.index_rest", &self.header.index_rest)
        })
    }

    /// Moves what was added after the chunk that ends the file, where the game would never read it,
    /// to the end of the definitions.
    pub fn take_in_additions(&mut self) {
        let is_end = |body: &Body| matches!(body, Body::Top(Top { frame: ..0 }));
        let is_frame = |body: &Body| matches!(body, Body::Other(it) if it.code == chunk::FRAME);
        let Some(end) = self.bodies().position(is_end) else {
            return;
        };
        let frames = self.bodies().take(end).position(is_frame).unwrap_or(end);
        self.chunks[frames..].rotate_left(end + 1 - frames);
    }

    /// The label of each row of the object table.
    pub fn labels(&self) -> Vec<Id> {
        Id::labels(self.objects.iter().map(|row| &row.name))
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.chunks.iter().map(|chunk| &chunk.body)
    }
}
