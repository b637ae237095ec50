//! Animations: keyed tracks up front, then records frame by frame.

use serde::{Deserialize, Serialize};

use super::wire::{Reader, Result, Wire, Writer, is_default, record};
use super::{Body, CcsError, Chunk, Id};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Anime {
    pub name: Id,
    pub frames: u32,
    #[serde(deserialize_with = "super::chunk::list")]
    pub records: Vec<Chunk>,
}

record! {
    /// Starts a frame's records. A negative frame ends the file or the animation.
    Top {
        frame: i32,
    }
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
}

impl Wire for Anime {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let (name, [frames, words]) = r.get()?;
        let mut section = r.section(words)?;
        let mut records = Vec::new();
        while !section.rest().is_empty() {
            records.push(Chunk::read_record(&mut section)?);
        }
        records.shrink_to_fit();
        Ok(Self {
            name,
            frames,
            records,
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.put(&self.name)?;
        w.put(&self.frames)?;
        w.sized(0, |w| w.list(&self.records))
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

/// Reads the track that the low three bits of `flags` announce, and shifts them out.
fn read_track<T: Wire>(r: &mut Reader<'_>, flags: &mut u32) -> Result<MaybeTrack<T>> {
    let form = *flags & 7;
    *flags >>= 3;
    match form {
        0 => Ok(None),
        1 => Ok(Some(Box::new(Track::Constant(r.get()?)))),
        2 => Ok(Some(Box::new(Track::Keys(r.counted()?)))),
        _ => Err(CcsError::invalid(format!(
            "a track has the unknown form {form}"
        ))),
    }
}

fn write_track<T: Wire>(w: &mut Writer, track: &MaybeTrack<T>) -> Result<()> {
    match track.as_deref() {
        None => Ok(()),
        Some(Track::Constant(value)) => w.put(value),
        Some(Track::Keys(keys)) => w.counted(keys),
    }
}

fn form<T>(track: &MaybeTrack<T>) -> u32 {
    match track.as_deref() {
        None => 0,
        Some(Track::Constant(_)) => 1,
        Some(Track::Keys(_)) => 2,
    }
}

fn flags(forms: &[u32], higher: u32) -> u32 {
    forms
        .iter()
        .rev()
        .fold(higher, |flags, form| flags << 3 | form)
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ObjectTracks {
    pub object: Id,
    pub position: MaybeTrack<[f32; 3]>,
    /// Degrees.
    pub rotation: MaybeTrack<[f32; 3]>,
    pub scale: MaybeTrack<[f32; 3]>,
    pub alpha: MaybeTrack<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub higher_flags: u32,
}

impl Wire for ObjectTracks {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let (object, mut flags) = r.get()?;
        Ok(Self {
            object,
            position: read_track(r, &mut flags)?,
            rotation: read_track(r, &mut flags)?,
            scale: read_track(r, &mut flags)?,
            alpha: read_track(r, &mut flags)?,
            higher_flags: flags,
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        let forms = [
            form(&self.position),
            form(&self.rotation),
            form(&self.scale),
            form(&self.alpha),
        ];
        w.put(&self.object)?;
        w.put(&flags(&forms, self.higher_flags))?;
        write_track(w, &self.position)?;
        write_track(w, &self.rotation)?;
        write_track(w, &self.scale)?;
        write_track(w, &self.alpha)
    }
}

/// Texture scrolling, in repeats.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MaterialTracks {
    pub material: Id,
    pub u: MaybeTrack<f32>,
    pub v: MaybeTrack<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub higher_flags: u32,
}

impl Wire for MaterialTracks {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let (material, mut flags) = r.get()?;
        Ok(Self {
            material,
            u: read_track(r, &mut flags)?,
            v: read_track(r, &mut flags)?,
            higher_flags: flags,
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.put(&self.material)?;
        w.put(&flags(&[form(&self.u), form(&self.v)], self.higher_flags))?;
        write_track(w, &self.u)?;
        write_track(w, &self.v)
    }
}

/// One frame's blend of a morpher's targets.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MorphWeights {
    pub morpher: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    /// Target models and their weights.
    pub targets: Vec<(Id, f32)>,
}

impl Wire for MorphWeights {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let (morpher, [count, padding]): (Id, [u16; 2]) = r.get()?;
        Ok(Self {
            morpher,
            padding,
            targets: r.list(count.into())?,
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.put(&self.morpher)?;
        w.count::<u16>(self.targets.len())?;
        w.put(&self.padding)?;
        w.list(&self.targets)
    }
}
