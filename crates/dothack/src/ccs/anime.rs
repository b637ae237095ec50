//! Animations: keyed tracks up front, then records frame by frame.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};
use levelwright_base::binary::{ReadError, Reader, Record, list};
use serde::{Deserialize, Serialize};

use super::wire::{Context, count, is_default, refused, section, write_sized};
use super::{Body, Chunk, Id};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Anime {
    pub name: Id,
    pub frames: u32,
    #[serde(deserialize_with = "super::chunk::list")]
    pub records: Vec<Chunk>,
}

/// Starts a frame's records. A negative frame ends the file or the animation.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Top {
    pub frame: i32,
}

impl Top {
    pub const LOOP: Self = Self { frame: -2 };
}

impl Anime {
    pub fn loops(&self) -> bool {
        self.records
            .last()
            .is_some_and(|last| last.body == Body::Top(Top::LOOP))
    }

    /// Each record with the frame that it belongs to.
    pub fn timeline(&self) -> impl Iterator<Item = (u32, &Body)> {
        self.records.iter().scan(0, |frame, record| {
            if let Body::Top(top) = &record.body {
                *frame = u32::try_from(top.frame).ok()?;
            }
            Some((*frame, &record.body))
        })
    }

    pub(super) fn read(r: &mut Reader<'_>, cx: &Context) -> Result<Self, ReadError> {
        let name = r.read_with(cx)?;
        let [frames, words] = r.read()?;
        let mut stored = section(r, words)?;
        let mut records = Vec::new();
        while !stored.rest().is_empty() {
            records.push(Chunk::read_record(&mut stored, cx)?);
        }
        records.shrink_to_fit();
        Ok(Self {
            name,
            frames,
            records,
        })
    }

    pub(super) fn write(&self, out: &mut (impl Write + Seek), cx: &Context) -> BinResult<()> {
        self.name.write_le_args(out, cx)?;
        self.frames.write_le(out)?;
        write_sized(out, 0, |out| {
            self.records
                .iter()
                .try_for_each(|record| record.write(out, cx))
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Track<T> {
    Constant(T),
    /// Frames and their values.
    Keys(Vec<(u32, T)>),
}

/// An absent track takes no room in the file, and so little here.
pub(crate) type MaybeTrack<T> = Option<Box<Track<T>>>;

/// Reads the track that the low three bits of `flags` announce.
pub(super) fn read_track<T: Record, R: Read + Seek>(
    input: &mut R,
    endian: Endian,
    (flags,): (u32,),
) -> BinResult<MaybeTrack<T>> {
    let track = match flags & 7 {
        0 => return Ok(None),
        1 => Track::Constant(T::read_le(input)?),
        2 => {
            let keys = u32::read_le(input)?;
            Track::Keys(list(keys)(input, endian, ())?)
        }
        form => return Err(refused(format!("a track has the unknown form {form}"))),
    };
    Ok(Some(Box::new(track)))
}

fn write_track<T, W>(track: &MaybeTrack<T>, out: &mut W, _: Endian, (): ()) -> BinResult<()>
where
    T: for<'a> BinWrite<Args<'a> = ()> + 'static,
    W: Write + Seek,
{
    match track.as_deref() {
        None => Ok(()),
        Some(Track::Constant(value)) => value.write_le(out),
        Some(Track::Keys(keys)) => {
            count::<u32>(keys.len()).map_err(refused)?.write_le(out)?;
            keys.write_le(out)
        }
    }
}

fn form<T>(track: &MaybeTrack<T>) -> u32 {
    match track.as_deref() {
        None => 0,
        Some(Track::Constant(_)) => 1,
        Some(Track::Keys(_)) => 2,
    }
}

fn pack_flags(forms: &[u32], higher: u32) -> u32 {
    forms
        .iter()
        .rev()
        .fold(higher, |flags, form| flags << 3 | form)
}

#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ObjectTracks {
    #[brw(args_raw = cx)]
    pub object: Id,
    #[bw(calc = pack_flags(&[form(position), form(rotation), form(scale), form(alpha)], *higher_flags))]
    flags: u32,
    #[br(parse_with = read_track, args(flags))]
    #[bw(write_with = write_track)]
    pub position: MaybeTrack<[f32; 3]>,
    /// Degrees.
    #[br(parse_with = read_track, args(flags >> 3))]
    #[bw(write_with = write_track)]
    pub rotation: MaybeTrack<[f32; 3]>,
    #[br(parse_with = read_track, args(flags >> 6))]
    #[bw(write_with = write_track)]
    pub scale: MaybeTrack<[f32; 3]>,
    #[br(parse_with = read_track, args(flags >> 9))]
    #[bw(write_with = write_track)]
    pub alpha: MaybeTrack<f32>,
    #[br(calc = flags >> 12)]
    #[bw(ignore)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub higher_flags: u32,
}

/// Texture scrolling, in repeats.
#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MaterialTracks {
    #[brw(args_raw = cx)]
    pub material: Id,
    #[bw(calc = pack_flags(&[form(u), form(v)], *higher_flags))]
    flags: u32,
    #[br(parse_with = read_track, args(flags))]
    #[bw(write_with = write_track)]
    pub u: MaybeTrack<f32>,
    #[br(parse_with = read_track, args(flags >> 3))]
    #[bw(write_with = write_track)]
    pub v: MaybeTrack<f32>,
    #[br(calc = flags >> 6)]
    #[bw(ignore)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub higher_flags: u32,
}

/// One frame's blend of a morpher's targets.
#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MorphWeights {
    #[brw(args_raw = cx)]
    pub morpher: Id,
    #[bw(try_calc = count(targets.len()))]
    target_count: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    #[br(parse_with = list(target_count.into()))]
    #[brw(args_raw = cx)]
    pub targets: Vec<MorphTarget>,
}

/// A model and its weight. A dump has them as a pair.
#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct MorphTarget(#[brw(args_raw = cx)] pub Id, pub f32);
