//! Animation tables: `anims.bin`, `pikis/animMgr.bin`, and others named after their models.

use binrw::BinRead;
use levelwright_base::binary::{ReadError, Reader};
use levelwright_core::{Bytes, Error, File, Hint, Moves, Numbering, Recognition, Result};
use serde::{Deserialize, Serialize};

use super::{
    CutOff, Ending, Layout, Placed, by_name_or_mark, is_called, read_records, records_ending,
    stored_count, write_records,
};
use crate::group::{Group, Rules};
use crate::stream::{Str, Writer, counted};
use crate::table::named;

/// The first version whose animations have info keys.
const WITH_INFO_KEYS: i32 = 1;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Animations {
    version: i32,
    local: Group,
    animations: Vec<Animation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cut_off: Option<CutOff>,
    #[serde(default, skip_serializing_if = "Bytes::is_empty")]
    trailing: Bytes,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Animation {
    name: Str,
    parameters: Group,
    frames: Vec<i32>,
    info_keys: Vec<Key>,
    event_keys: Vec<Key>,
    /// The frames as they were read, and then each info key's `frame` and `event`.
    #[serde(skip_serializing_if = "Numbering::is_empty")]
    numbering: Numbering,
}

#[derive(Debug, Clone, BinRead, Serialize, Deserialize)]
struct Key {
    /// In an info key, a place in `frames`.
    frame: i32,
    event: i16,
    command: u8,
    kind: u8,
}

impl Key {
    fn row(&self) -> Vec<i64> {
        vec![self.frame.into(), self.event.into()]
    }

    fn write_all(keys: &[Self], out: &mut Writer) -> Result<()> {
        out.count(keys.len())?;
        for key in keys {
            out.i32(key.frame);
            out.bytes(key.event.to_be_bytes());
            out.bytes([key.command, key.kind]);
        }
        Ok(())
    }
}

/// What follows an animation's group.
#[derive(BinRead)]
#[br(import(version: i32))]
struct Lists {
    #[br(parse_with = counted)]
    frames: Vec<i32>,
    #[br(if(version >= WITH_INFO_KEYS), parse_with = counted)]
    info_keys: Vec<Key>,
    #[br(parse_with = counted)]
    event_keys: Vec<Key>,
}

impl Animation {
    fn read(reader: &mut Reader<'_>, rules: &Rules<'_>, version: i32) -> Result<Self, ReadError> {
        let (name, parameters) = (reader.read()?, rules.group(reader, named("anim"))?);
        let lists: Lists = reader.read_with((version,))?;
        let mut animation = Self {
            name,
            parameters,
            frames: lists.frames,
            info_keys: lists.info_keys,
            event_keys: lists.event_keys,
            numbering: Numbering::default(),
        };
        if !animation.info_keys.is_empty() {
            let keys = animation.info_keys.iter().map(Key::row);
            animation.numbering = Numbering([animation.row()].into_iter().chain(keys).collect());
        }
        Ok(animation)
    }

    fn row(&self) -> Vec<i64> {
        self.frames.iter().map(|&frame| frame.into()).collect()
    }

    /// Keeps the info keys on their frames when frames come or go, unless they were changed too.
    fn follow_frames(&mut self) -> Result<()> {
        let Some((frames, keys)) = self.numbering.0.split_first() else {
            return Ok(());
        };
        let keys: std::collections::HashSet<_> = keys.iter().collect();
        let is_untouched = self.info_keys.iter().all(|key| keys.contains(&key.row()));
        if frames.len() == self.frames.len() || !is_untouched {
            return Ok(());
        }
        let moves = Moves::between(frames, &self.row()).or_by_place();
        for (at, key) in self.info_keys.iter_mut().enumerate() {
            let moved = moves.follow(key.frame.into()).ok_or_else(|| {
                Error::refused(
                    "this key is on a frame that is gone; remove it too, or give it another",
                )
                .at_field(format!("info_keys.{at}"))
            })?;
            key.frame = moved as i32;
        }
        Ok(())
    }

    fn write(&self, out: &mut Writer, version: i32) -> Result<()> {
        out.string(&self.name)?;
        self.parameters
            .write(out, named("anim"))
            .map_err(|error| error.within("parameters"))?;
        out.count(self.frames.len())?;
        self.frames.iter().for_each(|&frame| out.i32(frame));
        if version >= WITH_INFO_KEYS {
            Key::write_all(&self.info_keys, out)?;
        } else if !self.info_keys.is_empty() {
            return Err(Error::refused(
                "a table of version 0 has no info keys; set `version` to 1",
            ));
        }
        Key::write_all(&self.event_keys, out)
    }
}

fn is_named(file: File<'_>) -> bool {
    is_called(file, "anims.bin") || is_called(file, "animMgr.bin")
}

impl Layout for Animations {
    const ID: &'static str = "pikmin1.animations";
    const HINTS: &[Hint] = crate::hints::ANIMATIONS;

    fn recognise(file: File<'_>, head: &[u8]) -> Option<Recognition> {
        // An archive that has lost its `.dir` may start with such a table.
        if file.has_extension("arc") {
            return None;
        }
        [b"a00\x04", b"a01\x08"]
            .into_iter()
            .find_map(|mark| by_name_or_mark(is_named(file), head, 8, mark))
    }

    fn read(_: File<'_>, reader: &mut Reader<'_>, rules: &Rules<'_>) -> Self {
        let header = reader.attempt(|reader| {
            Ok((
                reader.read()?,
                reader.read()?,
                rules.group(reader, named("anim_table"))?,
            ))
        });
        let Ok((version, count, local)) = header else {
            return Self {
                cut_off: Some(CutOff::InHeader),
                trailing: reader.rest().into(),
                ..Self::default()
            };
        };
        let (animations, cut_off) = read_records(reader, count, |reader| {
            Animation::read(reader, rules, version)
        });
        Self {
            version,
            local,
            animations,
            cut_off,
            trailing: reader.rest().into(),
        }
    }

    fn write(&self, out: &mut Writer) -> Result<()> {
        if let Some(count) = stored_count(self.animations.len(), self.cut_off)? {
            out.i32(self.version);
            out.i32(count);
            self.local
                .write(out, named("anim_table"))
                .map_err(|error| error.within("local"))?;
        } else if !self.local.is_empty() {
            return Err(super::still_cut_off());
        }
        write_records("animations", &self.animations, |animation| {
            animation.write(out, self.version)
        })?;
        out.bytes(&self.trailing.0);
        Ok(())
    }

    fn settle(&mut self) -> Result<()> {
        let mut animations = self.animations.iter_mut().enumerate();
        animations.try_for_each(|(at, animation)| {
            let followed = animation.follow_frames();
            followed.map_err(|error| error.within(&format!("animations.{at}")))
        })
    }

    fn absent(file: File<'_>) -> Option<Self> {
        is_named(file).then(|| Self {
            version: WITH_INFO_KEYS,
            ..Self::default()
        })
    }

    fn groups(&self) -> Vec<Placed<'_>> {
        let mut groups = vec![Placed::new("local", named("anim_table"), &self.local)];
        for (at, animation) in self.animations.iter().enumerate() {
            groups.push(Placed::new(
                format!("animations.{at}.parameters"),
                named("anim"),
                &animation.parameters,
            ));
        }
        groups
    }

    fn ending(&self) -> Ending<'_> {
        records_ending(self.animations.len(), self.cut_off, &self.trailing)
    }
}
