//! Recovers the placement tables and scene sets from the game's code.
//!
//! Infection's executable has symbols for everything. The other three volumes are stripped, so
//! there the same things are found by their shape.

mod by_shape;
mod by_symbol;
mod executable;
mod memory;
mod mips;
mod rows;

pub(crate) use self::executable::{Executable, Segment};
use self::memory::Memory;
pub(crate) use self::memory::{OVERLAY_HEADER_LEN, OVERLAY_MAGIC};
use self::mips::Event;
use crate::tables::{MAX_FILES, SceneSet, TableError, Tables};

impl Tables {
    /// Reads the tables from `GCMN.PRG`, with the help of the boot executable if there is one.
    pub fn from_code(overlay: &[u8], executable: Option<&[u8]>) -> Result<Self, TableError> {
        let executable = executable.and_then(Executable::parse);
        let memory = Memory::new(overlay, executable.as_ref())?;
        let named = executable
            .as_ref()
            .map(|elf| by_symbol::find(&memory, elf))
            .transpose()?;
        match named.flatten() {
            Some(tables) => tables,
            None => by_shape::find(&memory)?,
        }
        .within_limits()
    }

    /// What a constructor asks `GetCCSAdrs` for, and which of these tables it refers to.
    fn scene_set(
        &self,
        class: String,
        events: &[Event],
        get_scene: u32,
        memory: &Memory<'_>,
    ) -> SceneSet {
        let table_at = |address| {
            let models = self
                .model_tables
                .iter()
                .map(|table| (table.address, &table.name));
            let objects = self
                .object_tables
                .iter()
                .map(|table| (table.address, &table.name));
            models
                .chain(objects)
                .find(|&(at, _)| at == Some(address))
                .map(|(_, name)| name.clone())
        };
        let mut set = SceneSet {
            class,
            files: Vec::new(),
            tables: Vec::new(),
        };
        for event in events {
            let (list, name) = match *event {
                Event::Call {
                    target,
                    argument: Some(address),
                    ..
                } if target == get_scene => {
                    (&mut set.files, memory.string(address).map(String::from))
                }
                Event::Address(address) => (&mut set.tables, table_at(address)),
                _ => continue,
            };
            // One past the limit is enough for `within_limits` to refuse it.
            if let Some(name) = name.filter(|name| list.len() <= MAX_FILES && !list.contains(name))
            {
                list.push(name);
            }
        }
        set
    }
}
