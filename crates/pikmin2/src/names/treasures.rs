//! The disc's table of things that Pikmin carry.

use serde::Serialize;

use super::messages::Messages;
use crate::caves::Folders;
use crate::text::{Scanner, narrow};

/// The first treasure's name in the message file. Exploration Kit items follow the treasures.
const FIRST_NAME: u32 = 101;
const MESSAGES: &str = "message/mesRes_eng.szs/pikmin2.bmg";

/// Records past this many in a list are not read. The game can tell only 256 apart.
const MAX_PER_LIST: usize = 4096;

/// A treasure or an Exploration Kit item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Treasure {
    /// The name in caveinfo files, such as `ahiru`.
    pub name: String,
    /// The name that players know, if the disc has its English messages.
    pub english: Option<String>,
    /// How many Pikmin it takes to carry.
    pub weight: i32,
    /// The most Pikmin that can carry it.
    pub carriers: i32,
    /// Its worth in Pokos.
    pub value: i32,
    /// Whether it stays away once it has been collected.
    pub unique: bool,
}

/// A game's treasures. Empty if the source has no table.
#[derive(Clone, Debug, Default)]
pub struct Treasures {
    /// Pellets, corpses and berries, which a caveinfo may name too, and then the treasures.
    records: Vec<Treasure>,
    first_treasure: usize,
}

impl Treasures {
    /// Reads the lists in the archive `table`, and their names from the game's messages.
    pub(crate) fn load(folders: &Folders, table: &str) -> Self {
        let game = &folders.root;
        let read = |lists: &[&str]| -> Vec<Treasure> {
            let files = lists
                .iter()
                .filter_map(|list| game.read(&format!("{table}/{list}_config.txt")).ok());
            files
                .flat_map(|bytes| read_list(&narrow(&bytes).1))
                .collect()
        };
        let mut treasures = read(&["otakara", "item"]);
        if treasures.is_empty() {
            return Self::default();
        }
        let messages = game.read(&folders.place(MESSAGES)).ok();
        if let Some(messages) = messages.as_deref().and_then(Messages::new) {
            for (treasure, number) in treasures.iter_mut().zip(FIRST_NAME..) {
                treasure.english = messages.name(number);
            }
        }
        let mut records = read(&["numberpellet", "carcass", "fruit"]);
        let first_treasure = records.len();
        records.append(&mut treasures);
        Self {
            records,
            first_treasure,
        }
    }

    /// The treasures and then the Exploration Kit, in the game's order.
    pub fn all(&self) -> &[Treasure] {
        self.records.get(self.first_treasure..).unwrap_or_default()
    }

    /// What a name in a caveinfo stands for: the first record whose name starts with it.
    pub fn find(&self, name: &str) -> Option<&Treasure> {
        self.records
            .iter()
            .find(|record| record.name.starts_with(name))
    }

    /// An internal name with its English one, if the disc has it.
    pub fn label(&self, name: &str) -> String {
        super::label(
            name,
            self.find(name)
                .and_then(|treasure| treasure.english.as_deref()),
        )
    }

    /// The record of exactly this name but for case.
    pub(crate) fn find_in_any_case(&self, name: &str) -> Option<&Treasure> {
        self.all()
            .iter()
            .find(|record| record.name.eq_ignore_ascii_case(name))
    }
}

/// A count, then records of keys and values, each closed by `end`.
fn read_list(bytes: &[u8]) -> Vec<Treasure> {
    let mut tokens = Scanner::new(bytes);
    let count = tokens.count_of_entries().unwrap_or(0).min(MAX_PER_LIST);
    (0..count).map_while(|_| read_record(&mut tokens)).collect()
}

fn read_record(tokens: &mut Scanner<'_>) -> Option<Treasure> {
    let mut record = Treasure::default();
    loop {
        match tokens.word()? {
            b"name" => record.name = tokens.value()?,
            b"min" => record.weight = tokens.value().unwrap_or(0),
            b"max" => record.carriers = tokens.value().unwrap_or(0),
            b"money" => record.value = tokens.value().unwrap_or(0),
            b"unique" => record.unique = tokens.word()? == b"yes",
            // A file's name could pass for a key.
            b"archive" | b"txt_archive" | b"bmd" | b"animmgr" | b"colltree" => _ = tokens.word(),
            key if key.starts_with(b"end") => return Some(record),
            _ => {}
        }
    }
}
