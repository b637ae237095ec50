//! `parms/pelMgr.bin` and `objects/pelAnim.bin`: what can be carried, and its models.

use levelwright_base::binary::{ReadError, Reader};
use levelwright_core::{Bytes, File, Hint, Recognition, Result, Text};
use serde::{Deserialize, Serialize};

use super::{
    CutOff, Ending, Layout, Placed, by_name_or_mark, is_called, read_records, records_ending,
    stored_count, write_records,
};
use crate::group::{Group, Rules};
use crate::stream::{Writer, id};
use crate::table::named;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Pellets {
    pellets: Vec<Pellet>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cut_off: Option<CutOff>,
    #[serde(default, skip_serializing_if = "Bytes::is_empty")]
    trailing: Bytes,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Pellet {
    #[serde(default)]
    parameters: Group,
    model_id: Text,
    pellet_id: Text,
    spare_id: Text,
    joint: i32,
}

/// A count, and the records that it counts.
fn read_list<T>(
    reader: &mut Reader<'_>,
    record: impl FnMut(&mut Reader<'_>) -> Result<T, ReadError>,
) -> (Vec<T>, Option<CutOff>) {
    match reader.read() {
        Ok(count) => read_records(reader, count, record),
        Err(_) => (Vec::new(), Some(CutOff::InHeader)),
    }
}

impl Layout for Pellets {
    const ID: &'static str = "pikmin1.pellets";
    const HINTS: &[Hint] = crate::hints::PELLETS;

    fn recognise(file: File<'_>, head: &[u8]) -> Option<Recognition> {
        by_name_or_mark(is_called(file, "pelMgr.bin"), head, 4, b"x99\x08")
    }

    fn read(_: File<'_>, reader: &mut Reader<'_>, rules: &Rules<'_>) -> Self {
        let (pellets, cut_off) = read_list(reader, |reader| {
            Ok(Pellet {
                parameters: rules.group(reader, named("pellet"))?,
                model_id: reader.read().map(id)?,
                pellet_id: reader.read().map(id)?,
                spare_id: reader.read().map(id)?,
                joint: reader.read()?,
            })
        });
        Self {
            pellets,
            cut_off,
            trailing: reader.rest().into(),
        }
    }

    fn write(&self, out: &mut Writer) -> Result<()> {
        if let Some(count) = stored_count(self.pellets.len(), self.cut_off)? {
            out.i32(count);
        }
        write_records("pellets", &self.pellets, |pellet| {
            pellet
                .parameters
                .write(out, named("pellet"))
                .map_err(|error| error.within("parameters"))?;
            out.id("model_id", &pellet.model_id)?;
            out.id("pellet_id", &pellet.pellet_id)?;
            out.id("spare_id", &pellet.spare_id)?;
            out.i32(pellet.joint);
            Ok(())
        })?;
        out.bytes(&self.trailing.0);
        Ok(())
    }

    fn absent(file: File<'_>) -> Option<Self> {
        is_called(file, "pelMgr.bin").then(Self::default)
    }

    fn groups(&self) -> Vec<Placed<'_>> {
        let records = self.pellets.iter().enumerate();
        records
            .map(|(at, pellet)| {
                Placed::new(
                    format!("pellets.{at}.parameters"),
                    named("pellet"),
                    &pellet.parameters,
                )
            })
            .collect()
    }

    fn ending(&self) -> Ending<'_> {
        records_ending(self.pellets.len(), self.cut_off, &self.trailing)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct PelletModels {
    models: Vec<Model>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cut_off: Option<CutOff>,
    #[serde(default, skip_serializing_if = "Bytes::is_empty")]
    trailing: Bytes,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Model {
    id: Text,
    load_rule: i32,
    enemy_type: i32,
    joint: i32,
    #[serde(default)]
    parameters: Group,
}

impl Layout for PelletModels {
    const ID: &'static str = "pikmin1.pellet_models";
    const HINTS: &[Hint] = crate::hints::PELLET_MODELS;

    fn recognise(file: File<'_>, head: &[u8]) -> Option<Recognition> {
        by_name_or_mark(is_called(file, "pelAnim.bin"), head, 20, b"x00\x08")
    }

    fn read(_: File<'_>, reader: &mut Reader<'_>, rules: &Rules<'_>) -> Self {
        let (models, cut_off) = read_list(reader, |reader| {
            Ok(Model {
                id: reader.read().map(id)?,
                load_rule: reader.read()?,
                enemy_type: reader.read()?,
                joint: reader.read()?,
                parameters: rules.group(reader, named("pellet_model"))?,
            })
        });
        Self {
            models,
            cut_off,
            trailing: reader.rest().into(),
        }
    }

    fn write(&self, out: &mut Writer) -> Result<()> {
        if let Some(count) = stored_count(self.models.len(), self.cut_off)? {
            out.i32(count);
        }
        write_records("models", &self.models, |model| {
            out.id("id", &model.id)?;
            for number in [model.load_rule, model.enemy_type, model.joint] {
                out.i32(number);
            }
            model
                .parameters
                .write(out, named("pellet_model"))
                .map_err(|error| error.within("parameters"))
        })?;
        out.bytes(&self.trailing.0);
        Ok(())
    }

    fn absent(file: File<'_>) -> Option<Self> {
        is_called(file, "pelAnim.bin").then(Self::default)
    }

    fn groups(&self) -> Vec<Placed<'_>> {
        let records = self.models.iter().enumerate();
        records
            .map(|(at, model)| {
                Placed::new(
                    format!("models.{at}.parameters"),
                    named("pellet_model"),
                    &model.parameters,
                )
            })
            .collect()
    }

    fn ending(&self) -> Ending<'_> {
        records_ending(self.models.len(), self.cut_off, &self.trailing)
    }
}
