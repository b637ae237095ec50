//! Files made of groups alone, such as `parms/naviMgr.bin` and each boss's `parms.bin`.

use levelwright_base::UnknownName;
use levelwright_base::binary::Reader;
use levelwright_core::{Bytes, Error, File, Hint, Recognition, Result};
use levelwright_vfs::path;
use serde::{Deserialize, Serialize};

use super::{Ending, Layout, Placed, is_called, still_cut_off};
use crate::group::{Group, Rules, TERMINATOR, is_group_next};
use crate::labels::Labels;
use crate::stream::Writer;
use crate::table::{EMPTY, SCHEMAS, Schema, declared};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Parameters {
    /// Which of the game's files this is, which decides the types; `None` if it is not recognised.
    // Serde would else take a missing field for `null`.
    #[serde(deserialize_with = "Option::deserialize")]
    file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    global: Option<Group>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shared: Option<Group>,
    local: Group,
    /// The groups after the third, which only an unrecognised file can have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    further: Vec<Group>,
    /// The group inside which the file ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cut_off: Option<String>,
    #[serde(default, skip_serializing_if = "Bytes::is_empty")]
    trailing: Bytes,
}

/// The paths of the files of this kind.
fn known_files() -> impl Iterator<Item = &'static str> {
    let files = SCHEMAS.chunk_by(|a, b| a.file == b.file);
    files
        .filter(|groups| groups.iter().all(|schema| schema.role != "record"))
        .map(|groups| groups[0].file)
}

/// A file's groups in order. Four bosses declare nothing of their own, but still read a local group.
fn schemas(file: &str) -> Vec<&'static Schema> {
    let mut schemas: Vec<_> = SCHEMAS
        .iter()
        .filter(|schema| schema.file == file)
        .collect();
    if schemas.iter().all(|schema| schema.role != "local") {
        schemas.push(&EMPTY);
    }
    schemas
}

/// The name of the folder that holds a file, even where the source begins there.
fn folder_name(file: File<'_>) -> String {
    match path::parent(file.path) {
        "" => file
            .source
            .parent()
            .map(|(_, name)| name)
            .unwrap_or_default(),
        folder => path::name(folder).to_owned(),
    }
}

fn is_in_own_folder(file: File<'_>, known: &str) -> bool {
    folder_name(file).eq_ignore_ascii_case(path::name(path::parent(known)))
}

fn by_name(file: File<'_>) -> Option<&'static str> {
    let mut same_name = known_files().filter(|known| is_called(file, path::name(known)));
    same_name.find(|known| !known.starts_with("bosses/") || is_in_own_folder(file, known))
}

/// Tells a renamed copy by its labels: it has to hold most of one file's and no others. Small
/// files are left unrecognised, as a few labels could be anybody's.
fn by_labels(groups: &[Group]) -> Option<&'static str> {
    let fits = |(group, schema): (&Group, &Schema)| {
        let entries = group.entries(&EMPTY).unwrap_or_default();
        let is_known = |label| declared(&schema.declarations, label).is_some();
        entries.iter().all(|entry| is_known(entry.label))
            && entries.len() * 4 >= schema.declarations.len() * 3
    };
    let mut fitting = known_files().filter(|known| {
        let schemas = schemas(known);
        let is_large = schemas
            .last()
            .is_some_and(|local| local.declarations.len() >= 10);
        is_large && schemas.len() == groups.len() && groups.iter().zip(schemas).all(fits)
    });
    fitting.next().filter(|_| fitting.next().is_none())
}

/// Reads groups for as long as there seem to be any, and says whether the last is whole.
fn read_unrecognised(reader: &mut Reader<'_>, rules: &Rules<'_>) -> (Vec<Group>, bool) {
    let mut groups = Vec::new();
    loop {
        let (group, is_whole) = rules.partial_group(reader, &EMPTY);
        groups.push(group);
        if !is_whole || !is_group_next(reader.rest()) {
            return (groups, is_whole);
        }
    }
}

impl Parameters {
    /// Gives groups the roles that they have in every file of the game with that many.
    fn new(file: Option<&str>, groups: Vec<Group>) -> Self {
        let count = groups.len();
        let mut groups = groups.into_iter();
        Self {
            file: file.map(String::from),
            global: (count >= 2).then(|| groups.next()).flatten(),
            shared: (count >= 3).then(|| groups.next()).flatten(),
            local: groups.next().unwrap_or_default(),
            further: groups.collect(),
            ..Self::default()
        }
    }

    /// Refuses a dump whose groups are not those that the game reads from its file.
    fn validate(&self) -> Result<()> {
        let fields: Vec<_> = self
            .groups()
            .into_iter()
            .map(|placed| placed.field)
            .collect();
        if let Some(group) = self
            .cut_off
            .as_ref()
            .filter(|group| !fields.contains(group))
        {
            return Err(Error::from(UnknownName::new("group", group, &fields)).at_field("cut_off"));
        }
        let Some(file) = &self.file else {
            return Ok(());
        };
        if known_files().all(|known| known != file) {
            return Err(Error::from(UnknownName::new("file", file, known_files())).at_field("file"));
        }
        let roles: Vec<_> = schemas(file).iter().map(|schema| schema.role).collect();
        if fields != roles {
            return Err(Error::refused(format!(
                "the game reads exactly these groups from {file}: {}",
                roles.join(", ")
            )));
        }
        Ok(())
    }
}

impl Layout for Parameters {
    const ID: &'static str = "pikmin1.parameters";
    const HINTS: &[Hint] = crate::hints::PARAMETERS;

    fn recognise(file: File<'_>, head: &[u8]) -> Option<Recognition> {
        if let Some(known) = by_name(file) {
            // Any game might have a file of these names.
            let is_common = is_called(file, "demo.bin") || is_called(file, "sound.bin");
            if !is_common || is_group_next(head) || is_in_own_folder(file, known) {
                return Some(Recognition::Name);
            }
        }
        let (words, _) = head.as_chunks();
        let empty_groups = words
            .iter()
            .take(3)
            .take_while(|&&word| word == TERMINATOR)
            .count();
        let body = &head[empty_groups * 4..];
        if !is_group_next(body) || body.starts_with(&TERMINATOR) {
            return (empty_groups > 0 && body.is_empty()).then_some(Recognition::Guess);
        }
        let mut reader = Reader::big(head);
        let (_, is_whole) = read_unrecognised(
            &mut reader,
            &Rules {
                labels: &Labels::default(),
                guess_strings: true,
            },
        );
        let is_sure = is_whole && reader.rest().iter().all(|&byte| byte == 0);
        Some(if is_sure {
            Recognition::Content
        } else {
            Recognition::Guess
        })
    }

    fn read(file: File<'_>, reader: &mut Reader<'_>, rules: &Rules<'_>) -> Self {
        let known =
            by_name(file).or_else(|| by_labels(&read_unrecognised(&mut reader.at(0), rules).0));
        let (mut groups, mut cut_at) = (Vec::new(), None);
        if let Some(known) = known {
            for (at, schema) in schemas(known).into_iter().enumerate() {
                let (group, is_whole) = match cut_at {
                    None => rules.partial_group(reader, schema),
                    Some(_) => Default::default(),
                };
                groups.push(group);
                cut_at = cut_at.or((!is_whole).then_some(at));
            }
        } else {
            let is_whole;
            (groups, is_whole) = read_unrecognised(reader, rules);
            cut_at = (!is_whole).then(|| groups.len() - 1);
        }
        let mut document = Self::new(known, groups);
        document.cut_off = cut_at.map(|at| document.groups().swap_remove(at).field);
        document.trailing = reader.rest().into();
        document
    }

    fn write(&self, out: &mut Writer) -> Result<()> {
        self.validate()?;
        let mut has_ended = false;
        for Placed {
            field,
            schema,
            group,
        } in self.groups()
        {
            if has_ended && !group.is_empty() {
                return Err(still_cut_off().at_field(field));
            }
            has_ended |= self.cut_off.as_ref() == Some(&field);
            group
                .write_entries(out, schema.unwrap_or(&EMPTY))
                .map_err(|error| error.within(&field))?;
            if !has_ended {
                out.bytes(TERMINATOR);
            }
        }
        out.bytes(&self.trailing.0);
        Ok(())
    }

    fn absent(file: File<'_>) -> Option<Self> {
        let known = by_name(file)?;
        Some(Self::new(
            Some(known),
            vec![Group::default(); schemas(known).len()],
        ))
    }

    fn groups(&self) -> Vec<Placed<'_>> {
        let roles = [
            ("global", self.global.as_ref()),
            ("shared", self.shared.as_ref()),
            ("local", Some(&self.local)),
        ];
        let named = roles
            .into_iter()
            .filter_map(|(role, group)| Some((role.to_owned(), group?)));
        let further = self
            .further
            .iter()
            .enumerate()
            .map(|(at, group)| (format!("further.{at}"), group));
        let schemas = self.file.as_deref().map(schemas).unwrap_or_default();
        let place = |(field, group): (String, _)| {
            let schema = schemas.iter().copied().find(|schema| schema.role == field);
            Placed {
                field,
                schema,
                group,
            }
        };
        named.chain(further).map(place).collect()
    }

    fn ending(&self) -> Ending<'_> {
        match &self.cut_off {
            Some(group) => Ending::CutOff(format!(
                "before the terminator (FF FF FF FF) of its `{group}` group"
            )),
            None => Ending::Whole(&self.trailing),
        }
    }
}
