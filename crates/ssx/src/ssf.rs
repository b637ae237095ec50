//! The `.ssf` file: behaviour. We read the tables that follow the course's instances and splines,
//! and carry the scripts and collision shapes through as they are.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use crate::bytes::{Tables, Writer, pick, word};
use crate::error::{Error, Result};

const HEADER_SIZE: usize = 76;
/// Where the header gives the count and offset of the properties, instances and splines.
const TABLES: usize = 52;
/// How SSX-Library begins one.
const VERSION: [u8; 12] = [
    0x00, 0x02, 0x1E, 0x00, 0x00, 0x15, 0x10, 0x00, 0xA6, 0x9B, 0xC4, 0x3B,
];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Behaviour {
    pub properties: Vec<Properties>,
    /// For each instance of the course, an index into `properties`.
    pub instances: Vec<u32>,
    pub splines: Vec<Rail>,
    /// The rest of the file, without the tables above where they end it.
    #[serde(with = "levelwright_core::raw")]
    pub rest: Vec<u8>,
}

#[binrw]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Properties {
    pub unknown_00: u32,
    pub bounce: f32,
    pub unknown_08: u16,
    pub flags: u16,
    pub surface: i32,
    pub collision_mode: i16,
    /// A collision model, or a physics body in mode 3.
    pub collision: i16,
    pub effect_slot: i16,
    pub unknown_16: i16,
}

impl Properties {
    pub const VISIBLE: u16 = 1;
    pub const SOLID: u16 = 1 << 5;
    pub const SCROLLS: u16 = 1 << 13;

    /// Seen, but neither solid nor scripted.
    pub const SCENERY: Self = Self {
        unknown_00: 0,
        bounce: 0.0,
        unknown_08: 0,
        flags: Self::VISIBLE,
        surface: -1,
        collision_mode: 0,
        collision: -1,
        effect_slot: -1,
        unknown_16: 0,
    };

    pub fn has(self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    pub fn shown(self, visible: bool) -> Self {
        Self {
            flags: self.flags & !Self::VISIBLE | u16::from(visible),
            ..self
        }
    }
}

#[binrw]
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rail {
    pub unknown_00: [i16; 2],
    pub style: u32,
}

impl Rail {
    pub const METAL: Self = Self {
        unknown_00: [1, 1],
        style: 13,
    };
}

pub(crate) fn is_behaviour(head: &[u8]) -> bool {
    head.len() >= HEADER_SIZE && head.starts_with(&VERSION[..3]) && head[4..6] == VERSION[4..6]
}

impl Behaviour {
    /// How many bytes after the header are not in the three tables. Zeros alone are padding.
    pub fn unread_len(&self) -> usize {
        if self.rest.iter().skip(HEADER_SIZE).all(|&byte| byte == 0) {
            return 0;
        }
        let places = self.rest.get(TABLES..HEADER_SIZE).unwrap_or_default();
        let known = match places.iter().any(|&byte| byte != 0) {
            true => self.append_tables(vec![0; HEADER_SIZE]).len(),
            false => HEADER_SIZE,
        };
        self.rest.len().saturating_sub(known)
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let tables = Tables::new(bytes);
        let [properties, instances, splines]: [[u32; 2]; 3] = tables.one("the header", TABLES)?;
        let mut file = Self {
            properties: tables.list("the properties", properties[1] as usize, properties[0])?,
            instances: tables.list("the instances", instances[1] as usize, instances[0])?,
            splines: tables.list("the splines", splines[1] as usize, splines[0])?,
            rest: bytes.to_vec(),
        };
        let start = properties[1] as usize;
        if let Some(head) = bytes.get(..start).filter(|_| start >= HEADER_SIZE)
            && file.append_tables(head.to_vec()) == bytes
        {
            file.rest.truncate(start);
            file.rest[TABLES..HEADER_SIZE].fill(0);
        }
        Ok(file)
    }

    /// Tables that sit among other data stay there until they change, and then go to the end of
    /// the file, so that nothing else ever moves.
    pub fn write(&self) -> Result<Vec<u8>> {
        let tables = self
            .rest
            .get(TABLES..HEADER_SIZE)
            .ok_or_else(|| Error::refused("`rest` is too short to hold the header"))?;
        let is_whole = tables.iter().any(|&byte| byte != 0);
        let header = || vec![0; HEADER_SIZE];
        if is_whole
            && Self::read(&self.rest)?.append_tables(header()) == self.append_tables(header())
        {
            return Ok(self.rest.clone());
        }
        let mut out = self.rest.clone();
        if is_whole {
            out.align(4);
        }
        Ok(self.append_tables(out))
    }

    fn append_tables(&self, mut out: Vec<u8>) -> Vec<u8> {
        let begin = |out: &mut Vec<u8>, table: usize, count: usize| {
            out.set_word(TABLES + 8 * table, count);
            out.set_word(TABLES + 8 * table + 4, out.len());
        };
        begin(&mut out, 0, self.properties.len());
        out.put(&self.properties);
        begin(&mut out, 1, self.instances.len());
        out.put(&self.instances);
        begin(&mut out, 2, self.splines.len());
        out.put(&self.splines);
        out
    }

    pub fn of(&self, instance: usize) -> Option<Properties> {
        pick(&self.properties, *self.instances.get(instance)?).copied()
    }

    /// Gives an instance, or the next new one, these properties. Others that shared its record keep theirs.
    pub fn assign(&mut self, instance: usize, properties: Properties) {
        let known = self
            .properties
            .iter()
            .position(|&known| known == properties);
        let record = word(known.unwrap_or(self.properties.len()));
        self.properties
            .extend(known.is_none().then_some(properties));
        match self.instances.get_mut(instance) {
            Some(slot) => *slot = record,
            None => self.instances.push(record),
        }
    }
}
