//! `.gen` files, which place a stage's objects. Each generator has three parts that end in a group.

use levelwright_base::UnknownName;
use levelwright_base::binary::{ReadError, Reader};
use levelwright_core::{Bytes, Error, File, Hint, Recognition, Result, Text};
use serde::{Deserialize, Serialize};

use super::{
    CutOff, Ending, Layout, Placed, read_records, records_ending, stored_count, write_records,
};
use crate::group::{Group, Rules};
use crate::stream::{Str, Writer, id, padded};
use crate::table::{Schema, named};

const MEMO_WIDTH: usize = 32;
/// The one version whose header has the direction that Olimar starts in.
const WITH_DIRECTION: &[u8] = b"v0.1";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Generators {
    version: Text,
    start: [f32; 3],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start_direction: Option<f32>,
    generators: Vec<Generator>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cut_off: Option<CutOff>,
    #[serde(default, skip_serializing_if = "Bytes::is_empty")]
    trailing: Bytes,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Generator {
    name: Text,
    version: Text,
    tag: Text,
    carry_over: i32,
    memo: Text,
    position: [f32; 3],
    offset: [f32; 3],
    object: Part,
    area: Part,
    rule: Part,
}

/// What is made, where, or how many. The game reads nothing after an id that it does not know.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Part {
    id: Text,
    version: Text,
    /// The id's own fields, which are measured but not decoded.
    #[serde(skip_serializing_if = "Bytes::is_empty")]
    settings: Bytes,
    parameters: Group,
}

/// A part's name in the document, and the ids that the game can make for it.
struct Role(&'static str, &'static [&'static str]);

const OBJECT: Role = Role(
    "object",
    &[
        "piki", "navi", "teki", "boss", "item", "work", "pelt", "plnt", "actr", "mobj", "mpar",
        "debg",
    ],
);
const AREA: Role = Role("area", &["pint", "circ"]);
const RULE: Role = Role("rule", &["1one", "aton", "irnd"]);

impl Role {
    fn knows(&self, id: &[u8]) -> bool {
        self.1.iter().any(|known| known.as_bytes() == id)
    }
}

/// Steps over the fields that each id's `doRead` reads. Enemies and bosses number their versions.
fn skip_settings(reader: &mut Reader<'_>, id: &[u8], version: &Text) -> Result<(), ReadError> {
    let number = (0..4).fold(0, |number, at| {
        number << 8 | u32::from(version.get(at).copied().unwrap_or(0))
    });
    let len = match (id, &**version) {
        (b"pint" | b"circ", _) => 12,
        (b"pelt" | b"plnt" | b"actr" | b"mobj", _) => 4,
        (b"boss", _) if number < 2 => 20,
        (b"boss", _) => 4,
        (b"teki", _) => match number {
            0..=7 => 52,
            8 => 44,
            9 => 35,
            _ => 47,
        },
        // The third number says whether a start and an end follow.
        (b"mpar", _) => 24 * usize::from(reader.bytes(12)?.ends_with(&[0, 0, 0, 1])),
        (b"item", version) => reader
            .read::<Str>()
            .map(|_| if version == b"v0.0" { 0 } else { 64 })?,
        (b"work", version @ (b"v0.2" | b"v0.3")) => {
            let [kind, _shape]: [Str; 2] = reader.read()?;
            if version == b"v0.3" && &*kind.text == b"move stone" {
                12
            } else {
                0
            }
        }
        (b"work", _) => reader.read::<Str>().map(|_| 0)?,
        _ => 0,
    };
    reader.bytes(len).map(drop)
}

impl Part {
    fn schema(&self) -> &'static Schema {
        named(&format!("gen_{}", self.id))
    }

    fn read(reader: &mut Reader<'_>, rules: &Rules<'_>, role: &Role) -> Result<Self, ReadError> {
        let mut part = Self {
            id: reader.read().map(id)?,
            ..Self::default()
        };
        if role.knows(&part.id) {
            part.version = reader.read().map(id)?;
            let start = reader.rest();
            skip_settings(reader, &part.id, &part.version)?;
            part.settings = start[..start.len() - reader.rest().len()].into();
            part.parameters = rules.group(reader, part.schema())?;
        }
        Ok(part)
    }

    fn write(&self, out: &mut Writer, role: &Role) -> Result<()> {
        out.id("id", &self.id)?;
        if !role.knows(&self.id) {
            let is_bare =
                self.version.is_empty() && self.settings.is_empty() && self.parameters.is_empty();
            return if is_bare {
                Ok(())
            } else {
                Err(UnknownName::new("id", &self.id.to_string(), role.1).into())
            };
        }
        let mut settings = Reader::big(&self.settings);
        if skip_settings(&mut settings, &self.id, &self.version).is_err()
            || !settings.rest().is_empty()
        {
            return Err(Error::refused(format!(
                "`settings` is not as long as the game reads for this version of `{}`",
                self.id
            )));
        }
        out.id("version", &self.version)?;
        out.bytes(&self.settings.0);
        self.parameters
            .write(out, self.schema())
            .map_err(|error| error.within("parameters"))
    }
}

impl Generator {
    fn parts(&self) -> [(&Part, &'static Role); 3] {
        [
            (&self.object, &OBJECT),
            (&self.area, &AREA),
            (&self.rule, &RULE),
        ]
    }

    fn read(reader: &mut Reader<'_>, rules: &Rules<'_>) -> Result<Self, ReadError> {
        Ok(Self {
            name: reader.read().map(id)?,
            version: reader.read().map(id)?,
            tag: reader.read().map(id)?,
            carry_over: reader.read()?,
            memo: reader.read().map(padded::<MEMO_WIDTH>)?,
            position: reader.read()?,
            offset: reader.read()?,
            object: Part::read(reader, rules, &OBJECT)?,
            area: Part::read(reader, rules, &AREA)?,
            rule: Part::read(reader, rules, &RULE)?,
        })
    }

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.id("name", &self.name)?;
        out.id("version", &self.version)?;
        out.id("tag", &self.tag)?;
        out.i32(self.carry_over);
        out.text(&self.memo, MEMO_WIDTH)
            .map_err(|error| error.at_field("memo"))?;
        out.floats([self.position, self.offset].as_flattened());
        let mut parts = self.parts().into_iter();
        parts.try_for_each(|(part, role)| {
            part.write(out, role).map_err(|error| error.within(role.0))
        })
    }
}

impl Generators {
    fn read_header(reader: &mut Reader<'_>) -> Result<(Self, i32), ReadError> {
        let (version, start) = (reader.read().map(id)?, reader.read()?);
        let start_direction = if &*version == WITH_DIRECTION {
            Some(reader.read()?)
        } else {
            None
        };
        Ok((
            Self {
                version,
                start,
                start_direction,
                ..Self::default()
            },
            reader.read()?,
        ))
    }
}

impl Layout for Generators {
    const ID: &'static str = "pikmin1.generators";
    const HINTS: &[Hint] = crate::hints::GENERATORS;

    fn recognise(file: File<'_>, head: &[u8]) -> Option<Recognition> {
        let has_version = head.starts_with(b"1.0v") || head.starts_with(b"0.0v");
        has_version.then(|| {
            if file.has_extension("gen") {
                Recognition::Name
            } else {
                Recognition::Guess
            }
        })
    }

    fn read(_: File<'_>, reader: &mut Reader<'_>, rules: &Rules<'_>) -> Self {
        let Ok((header, count)) = reader.attempt(Self::read_header) else {
            return Self {
                cut_off: Some(CutOff::InHeader),
                trailing: reader.rest().into(),
                ..Self::default()
            };
        };
        let (generators, cut_off) =
            read_records(reader, count, |reader| Generator::read(reader, rules));
        Self {
            generators,
            cut_off,
            trailing: reader.rest().into(),
            ..header
        }
    }

    fn write(&self, out: &mut Writer) -> Result<()> {
        if let Some(count) = stored_count(self.generators.len(), self.cut_off)? {
            if self.start_direction.is_some() != (&*self.version == WITH_DIRECTION) {
                return Err(Error::refused(
                    "version v0.1 has a `start_direction`, and no other has",
                ));
            }
            out.id("version", &self.version)?;
            out.floats(&self.start);
            out.floats(self.start_direction.as_slice());
            out.i32(count);
        }
        write_records("generators", &self.generators, |generator| {
            generator.write(out)
        })?;
        out.bytes(&self.trailing.0);
        Ok(())
    }

    fn absent(_: File<'_>) -> Option<Self> {
        None
    }

    fn groups(&self) -> Vec<Placed<'_>> {
        let mut groups = Vec::new();
        for (at, generator) in self.generators.iter().enumerate() {
            for (part, Role(name, _)) in generator.parts() {
                groups.push(Placed::new(
                    format!("generators.{at}.{name}.parameters"),
                    part.schema(),
                    &part.parameters,
                ));
            }
        }
        groups
    }

    fn ending(&self) -> Ending<'_> {
        records_ending(self.generators.len(), self.cut_off, &self.trailing)
    }
}
