//! A caveinfo file: one cave's floors.

use levelwright_cavegen::{FloorSpec, Mode};
use levelwright_core::Numbering;
use serde::{Deserialize, Serialize};

use super::entries::{DeadEnd, Enemy, Gate, Treasure};
use super::settings::{Settings, Switch};
use super::{document, text_field};
use crate::text::Value::{Float, Integer, Name};
use crate::text::{Fields, Parameter, Real, Record, SavedAs, Scanner, Span, Step, Text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CaveInfo {
    /// `c000`. Not the number of records, since one may serve several floors.
    #[serde(default = "unstated")]
    pub floor_count: i32,
    pub floors: Vec<FloorRecord>,
    #[serde(default, skip_serializing_if = "Numbering::is_empty")]
    pub numbering: Numbering,
    pub saved_as: SavedAs,
    #[serde(skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}
document!(CaveInfo);

impl Default for CaveInfo {
    fn default() -> Self {
        Self {
            floor_count: 1,
            floors: Vec::new(),
            numbering: Numbering::default(),
            saved_as: SavedAs::default(),
            text: Text::default(),
        }
    }
}

/// Holds the place of a floor's number that the JSON leaves out, until it is worked out.
pub(super) const UNSTATED: i32 = i32::MIN;

fn unstated() -> i32 {
    UNSTATED
}

/// A cave of more floors is refused. The game's files declare a range of 128.
pub(crate) const MAX_FLOORS: u32 = 2000;

impl CaveInfo {
    pub fn playable_floors(&self) -> u32 {
        u32::try_from(self.floor_count).unwrap_or(0).min(MAX_FLOORS)
    }

    /// The record that the game uses for a floor, counted from 1, with its index.
    pub fn record(&self, number: u32) -> Option<(usize, &FloorRecord)> {
        let floor = i32::try_from(number).ok()? - 1;
        let mut records = self.floors.iter().enumerate();
        records.find(|(_, record)| (record.first_floor..=record.last_floor).contains(&floor))
    }
}

impl Record for CaveInfo {
    const RETAIL: &str = "# CaveInfo\n{\n\t{c000} 4 <floor_count> \t# 階層\n\t{<_eof>} \n}\n<#floors> # FloorInfo\n<floors>";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        let value = Integer(&mut self.floor_count, 1);
        fields.parameters(&mut [Parameter {
            tag: "c000",
            name: "floor_count",
            value,
        }])?;
        fields.list("floors", &mut self.floors)
    }
}

/// Declares [`FloorRecord`] with one line for each parameter: tag, field, type and default.
macro_rules! floor {
    ($($(#[$doc:meta])* $tag:ident $field:ident: $type:ty = $kind:ident($default:expr),)*) => {
        /// A floor record. A parameter that the file leaves out has the game's default.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct FloorRecord {
            $($(#[$doc])* pub $field: $type,)*
            /// TekiInfo: main enemies and plants.
            pub enemies: Vec<Enemy>,
            /// ItemInfo.
            pub treasures: Vec<Treasure>,
            /// GateInfo.
            pub gates: Vec<Gate>,
            /// CapInfo.
            pub dead_ends: Vec<DeadEnd>,
            #[serde(skip_serializing_if = "Text::is_retail")]
            pub text: Text,
        }

        impl Default for FloorRecord {
            fn default() -> Self {
                Self {
                    $($field: $default.into(),)*
                    enemies: Vec::new(),
                    treasures: Vec::new(),
                    gates: Vec::new(),
                    dead_ends: Vec::new(),
                    text: Text::default(),
                }
            }
        }

        impl CaveInfo {
            /// The field that holds the parameter with this tag.
            pub fn field_of_tag(tag: &str) -> Option<&'static str> {
                match tag {
                    "c000" => Some("floor_count"),
                    $(stringify!($tag) => Some(stringify!($field)),)*
                    _ => None,
                }
            }
        }

        impl FloorRecord {
            fn describe_parameters(&mut self, fields: &mut impl Fields) -> Step {
                fields.parameters(&mut [$(Parameter {
                    tag: stringify!($tag),
                    name: stringify!($field),
                    value: $kind(&mut self.$field, $default),
                }),*])
            }
        }
    };
}

floor! {
    /// Counted from 0, like `last_floor`.
    #[serde(default = "unstated")]
    f000 first_floor: i32 = Integer(0),
    #[serde(default = "unstated")]
    f001 last_floor: i32 = Integer(1),
    f002 max_enemies: i32 = Integer(0),
    f003 max_treasures: i32 = Integer(0),
    f004 max_gates: i32 = Integer(0),
    f005 rooms: i32 = Integer(4),
    f006 corridor_chance: Real = Float(0.0),
    /// Only exactly 1 turns it on, as with `clogged_hole` and `invisible_floor`.
    f007 geyser: i32 = Integer(0),
    f008 unit_list: String = Name("units.txt"),
    f009 lighting: String = Name("light.ini"),
    f00A backdrop: String = Name("test"),
    f010 clogged_hole: i32 = Integer(0),
    f011 sound: i32 = Integer(0),
    f012 music: i32 = Integer(0),
    f013 invisible_floor: i32 = Integer(0),
    f014 dead_end_percent: i32 = Integer(0),
    /// From 1, the record has `dead_ends`.
    f015 version: i32 = Integer(0),
    f016 waterwraith_timer: Real = Float(0.0),
    f017 sinking_blocks: i32 = Integer(0),
}

impl FloorRecord {
    /// What it tells the generator. The units, and the floor's place in its cave, are not in a record.
    pub fn spec(&self, mode: Mode) -> FloorSpec {
        FloorSpec {
            mode,
            max_enemies: self.max_enemies,
            max_treasures: self.max_treasures,
            max_gates: self.max_gates,
            rooms: self.rooms,
            corridor_chance: self.corridor_chance.0,
            has_geyser: Switch(self.geyser).is_on(),
            dead_end_percent: self.dead_end_percent,
            enemies: self.enemies.iter().map(Enemy::spec).collect(),
            treasures: self.treasures.iter().map(Treasure::spec).collect(),
            gates: self.gates.iter().map(Gate::spec).collect(),
            dead_end_objects: self.dead_ends.iter().filter_map(DeadEnd::spec).collect(),
            ..FloorSpec::default()
        }
    }

    /// The rest of its parameters. `record` is its place in its file.
    pub fn settings(&self, record: usize) -> Settings {
        Settings {
            record,
            geyser: Switch(self.geyser),
            unit_list: self.unit_list.clone(),
            lighting: self.lighting.clone(),
            backdrop: self.backdrop.clone(),
            clogged_hole: Switch(self.clogged_hole),
            sound: self.sound,
            music: self.music,
            invisible_floor: Switch(self.invisible_floor),
            waterwraith_timer: self.waterwraith_timer.0,
            sinking_blocks: self.sinking_blocks,
        }
    }

    /// The last token that the game reads of this record, if the `text` that it was read from goes
    /// on with a CapInfo list that its version does not allow for.
    pub fn unread_dead_ends(&self, text: &[u8]) -> Option<Span> {
        let last = match self.gates.last() {
            Some(gate) => gate.text.find("weight"),
            None => self.text.find("gates"),
        };
        let last = last.filter(|_| self.version < 1)?;
        Scanner::new(text.get(last.end..)?).value::<i32>()?;
        Some(last)
    }

    /// The entries of TekiInfo and CapInfo that name an enemy.
    pub fn all_enemies(&self) -> impl Iterator<Item = &Enemy> {
        let dead_ends = self.dead_ends.iter().map(|DeadEnd(entry)| entry);
        self.enemies
            .iter()
            .chain(dead_ends.filter(|entry| entry.ignored == 0))
    }
}

impl Record for FloorRecord {
    const RETAIL: &str = "# FloorInfo\n{\n\
        \t{f000} 4 <first_floor> \t# 階はじめ\n\
        \t{f001} 4 <last_floor> \t# 階おわり\n\
        \t{f002} 4 <max_enemies> \t# 敵最大数\n\
        \t{f003} 4 <max_treasures> \t# アイテム最大数\n\
        \t{f004} 4 <max_gates> \t# ゲート最大数\n\
        \t{f014} 4 <dead_end_percent> \t# キャップ最大数\n\
        \t{f005} 4 <rooms> \t# ルーム数\n\
        \t{f006} 4 <corridor_chance> \t# ルートの割合\n\
        \t{f007} 4 <geyser> \t# 帰還噴水(1=あり)\n\
        \t{f008} -1 <unit_list> \t# 使用ユニット\n\
        \t{f009} -1 <lighting> \t# 使用ライト\n\
        \t{f00A} -1 <backdrop> \t# VRBOX\n\
        \t{f010} 4 <clogged_hole> \t# 階段を壊す岩で隠す(0=オフ 1=オン)\n\
        \t{f011} 4 <sound> \t# α属性\n\
        \t{f012} 4 <music> \t# β属性\n\
        \t{f013} 4 <invisible_floor> \t# 隠し床\n\
        \t{f015} 4 <version> \t# Version\n\
        \t{f016} 4 <waterwraith_timer> \t# BlackManTimer\n\
        \t{<_eof>} \n}\n\
        # TekiInfo\n{\n\t<#enemies> \t# num\n<enemies>}\n\
        # ItemInfo\n{\n\t<#treasures> \t# num\n<treasures>}\n\
        # GateInfo\n{\n\t<#gates> \t# num\n<gates>}\n\
        # CapInfo\n{\n\t<#dead_ends> \t# num\n<dead_ends>}\n";
    const USEFUL_IN_PART: bool = true;
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        self.describe_parameters(fields)?;
        fields.list("enemies", &mut self.enemies)?;
        fields.list("treasures", &mut self.treasures)?;
        fields.list("gates", &mut self.gates)?;
        if self.version >= 1 {
            fields.appendix(
                "dead_ends",
                "# CapInfo\n{\n\t<#dead_ends> \t# num\n<dead_ends>}\n",
            );
            fields.list("dead_ends", &mut self.dead_ends)
        } else if self.dead_ends.is_empty() {
            fields.omit("dead_ends");
            Ok(())
        } else {
            fields.refuse(
                "dead_ends",
                "the game reads them only if the floor's `version` is at least 1; keep it so, or give them up with `dead_ends=[]`",
            )
        }
    }
}
