//! The game's kinds of file, as `dump`, `build`, `get`, `set`, `check` and `verify` see them.

use std::collections::HashSet;

use levelwright_base::Diagnostic;
use levelwright_core::{
    Edit, Effects, Error, Field, File, Format, Hint, Kept, Recognition, Result, Value, json,
};
use levelwright_scene::Image;

use crate::bytes::Packed;
use crate::course::Course;
use crate::ltg::Grid;
use crate::names::Names;
use crate::neighbours::Neighbours;
use crate::pbd::Pbd;
use crate::ssf::Behaviour;
use crate::ssh::Bank;
use crate::{check, edit, ltg, names, pbd, ssf, ssh};

/// The extensions of a course on the PlayStation 2, GameCube and Xbox.
pub(crate) const COURSE_EXTENSIONS: [&str; 3] = ["pbd", "nbd", "xbd"];

pub(crate) struct PbdFormat;

/// Runs `$action` on the record that a field's first two steps name. A course has a million
/// values, and turning them all into JSON for the sake of one would make every drag wait.
macro_rules! in_record {
    ($steps:expr, $course:ident.$access:ident [$($list:ident),*], |$record:ident, $rest:ident| $action:expr) => {
        match &$steps[..] {
            $([stringify!($list), at, rest @ ..] if !rest.is_empty() => {
                let at = Field::position(at, $course.$list.len())?;
                let $rest = Field::from(rest.join("."));
                $course.$list.$access(at).map(|$record| $action)
            })*
            _ => None,
        }
    };
}

impl Format for PbdFormat {
    type Document = Course;
    const ID: &str = "ssx.pbd";
    const HINTS: &[Hint] = crate::hints::COURSE;

    fn recognise(&self, file: File<'_>, head: &[u8]) -> Option<Recognition> {
        if pbd::is_course(head) {
            return Some(Recognition::Content);
        }
        COURSE_EXTENSIONS
            .iter()
            .any(|extension| file.has_extension(extension))
            .then_some(Recognition::Name)
    }

    fn read(&self, file: File<'_>, bytes: &[u8]) -> Result<Course> {
        let mut course = Course::of(parse(file, bytes)?);
        course.annotate(&Neighbours::of(file));
        Ok(course)
    }

    fn write(&self, course: &Course) -> Result<Vec<u8>> {
        Ok(course.compile()?.to_bytes()?)
    }

    fn check(&self, file: File<'_>, bytes: &[u8], _: &Course) -> Vec<Diagnostic> {
        self.read_and_check(file, bytes).unwrap_or_default()
    }

    fn read_and_check(&self, file: File<'_>, bytes: &[u8]) -> Result<Vec<Diagnostic>> {
        let pbd = parse(file, bytes)?;
        Ok(check::with_neighbours(&pbd, &Neighbours::of(file)))
    }

    fn kept(&self, _: File<'_>, _: &[u8], _: &Course, raw: Kept) -> Kept {
        raw.renamed(&[
            ("models.*.exact", "models laid out in an unknown way"),
            (
                "particle_models.*.exact",
                "particle models laid out in an unknown way",
            ),
            ("cameras.*.exact", "cameras laid out in an unknown way"),
            ("hashes.exact", "a hash table laid out in an unknown way"),
            (
                "mesh_data.chains.*.frame",
                "meshes with unknown drawing code",
            ),
            ("mesh_data.lead", "mesh data that no model uses"),
            ("layout.sections.*.padding", "bytes between sections"),
            ("layout.trailer", "bytes after the last section"),
        ])
    }

    fn get(&self, _: File<'_>, course: &Course, field: &Field) -> Result<Option<Value>> {
        let found = in_record!(field.steps(), course.get [patches, instances, splines, lights, materials], |record, rest| {
            rest.get(&json::to_value(record)?).cloned()
        });
        found.transpose()
    }

    fn edit(&self, _: File<'_>, course: &mut Course, edit: &Edit) -> Result<()> {
        if let ["segments", ..] | [_, _, "derived", _, ..] = edit.field.steps()[..] {
            let reason = "this follows from other fields; change a patch's `control_points`, a spline's `points`, or a `position`, `rotation`, `scale` or `reach`";
            return Err(crate::Error::refused(reason).into());
        }
        let done = in_record!(edit.field.steps(), course.get_mut [patches, instances, splines, lights, materials], |record, rest| {
            Edit::new(rest, edit.action.clone()).apply(record).map_err(|error| match error {
                levelwright_core::Error::AtField { cause, .. } => *cause,
                other => other,
            })
        });
        done.unwrap_or_else(|| edit.apply(course))
    }

    fn settle(
        &self,
        file: File<'_>,
        before: Option<&Course>,
        after: &mut Course,
    ) -> Result<Effects> {
        edit::settle(file, before, after)
    }

    fn errors_since_dump(&self, course: &Course, bytes: &[u8]) -> Vec<&'static str> {
        let findings =
            Pbd::parse(bytes).map_or_else(|_| Vec::new(), |pbd| check::without_tears(&pbd));
        let known: HashSet<&str> = course.as_read.errors.iter().map(String::as_str).collect();
        let new = check::errors(&findings).filter(|(key, _)| !known.contains(key.as_str()));
        new.map(|(_, error)| error.code).collect()
    }
}

/// Reads the course at a path, which errors name.
pub(crate) fn read_course(file: File<'_>) -> Result<Pbd> {
    parse(file, &file.source.read(file.path)?)
        .map_err(|error| error.in_file(file.source.locate(file.path)))
}

/// The Xbox's header is known from no sample, so its extension counts too.
fn parse(file: File<'_>, bytes: &[u8]) -> Result<Pbd> {
    Ok(Pbd::parse(bytes).map_err(|error| match error {
        crate::Error::NotThisFormat(_) if file.has_extension("xbd") => {
            crate::Error::OtherPlatform("Xbox")
        }
        other => other,
    })?)
}

pub(crate) struct SshFormat;

impl Format for SshFormat {
    type Document = Bank;
    const ID: &str = "ssx.ssh";
    const HINTS: &[Hint] = crate::hints::BANK;

    fn recognise(&self, _: File<'_>, head: &[u8]) -> Option<Recognition> {
        ssh::is_bank(head).then_some(Recognition::Content)
    }

    fn read(&self, _: File<'_>, bytes: &[u8]) -> Result<Bank> {
        Ok(Bank::read(bytes)?)
    }

    fn write(&self, bank: &Bank) -> Result<Vec<u8>> {
        Ok(bank.write()?)
    }

    fn check(&self, _: File<'_>, _: &[u8], bank: &Bank) -> Vec<Diagnostic> {
        check::bank(bank)
    }

    fn kept(&self, _: File<'_>, _: &[u8], bank: &Bank, _: Kept) -> Kept {
        bank.kept().collect()
    }

    fn get(&self, _: File<'_>, bank: &Bank, field: &Field) -> Result<Option<Value>> {
        let ["images", at, side @ ("width" | "height")] = field.steps()[..] else {
            return Ok(None);
        };
        let pixels = bank.images[Field::position(at, bank.images.len())?]
            .chunks
            .first();
        Ok(pixels.map(|pixels| {
            if side == "width" {
                pixels.width
            } else {
                pixels.height
            }
            .into()
        }))
    }

    fn edit(&self, _: File<'_>, bank: &mut Bank, edit: &Edit) -> Result<()> {
        match edit.field.steps()[..] {
            ["images", at, "png"] if at == Field::END || at.parse() == Ok(bank.images.len()) => {
                let field = format!("images.{}.png", bank.images.len());
                bank.images.push(ssh::Picture::default());
                Edit::new(field, edit.action.clone()).apply(bank)
            }
            _ => edit.apply(bank),
        }
    }

    fn settle(&self, file: File<'_>, before: Option<&Bank>, after: &mut Bank) -> Result<Effects> {
        edit::settle_bank(file, before, after)
    }

    fn images(&self, bank: &Bank) -> Result<Vec<Result<(String, Image)>>> {
        let scale = bank.scale();
        // Names repeat, and `set` goes by place.
        let pictures = bank.images.iter().enumerate().map(|(at, picture)| {
            let image = picture.decode(scale).map_err(Error::from);
            let image = image.map_err(|error| error.at_field(format!("images.{at}")))?;
            Ok((format!("{at:04}"), image))
        });
        Ok(pictures.collect())
    }
}

pub(crate) struct LtgFormat;

impl Format for LtgFormat {
    type Document = Grid;
    const ID: &str = "ssx.ltg";
    const HINTS: &[Hint] = crate::hints::GRID;

    fn recognise(&self, file: File<'_>, head: &[u8]) -> Option<Recognition> {
        let shaped = ltg::is_grid(head).then_some(Recognition::Content);
        shaped.or(file.has_extension("ltg").then_some(Recognition::Name))
    }

    fn read(&self, _: File<'_>, bytes: &[u8]) -> Result<Grid> {
        Ok(Grid::read(bytes)?)
    }

    fn write(&self, grid: &Grid) -> Result<Vec<u8>> {
        Ok(grid.to_bytes()?)
    }

    fn kept(&self, _: File<'_>, bytes: &[u8], grid: &Grid, raw: Kept) -> Kept {
        if grid.exact().is_empty() {
            return raw.renamed(&[("cells.*.exact", "cells laid out in an unknown way")]);
        }
        Kept::from_iter([("a grid laid out in an unknown way", bytes.len())])
    }
}

pub(crate) struct SsfFormat;

impl Format for SsfFormat {
    type Document = Behaviour;
    const ID: &str = "ssx.ssf";
    const HINTS: &[Hint] = crate::hints::BEHAVIOUR;

    fn recognise(&self, file: File<'_>, head: &[u8]) -> Option<Recognition> {
        let shaped = ssf::is_behaviour(head).then_some(Recognition::Content);
        shaped.or(file.has_extension("ssf").then_some(Recognition::Name))
    }

    fn read(&self, _: File<'_>, bytes: &[u8]) -> Result<Behaviour> {
        Ok(Behaviour::read(bytes)?)
    }

    fn write(&self, behaviour: &Behaviour) -> Result<Vec<u8>> {
        Ok(behaviour.write()?)
    }

    fn kept(&self, _: File<'_>, _: &[u8], behaviour: &Behaviour, _: Kept) -> Kept {
        let unread = Some(behaviour.unread_len()).filter(|&len| len > 0);
        unread
            .map(|len| ("scripts and collision shapes", len))
            .into_iter()
            .collect()
    }
}

pub(crate) struct MapFormat;

impl Format for MapFormat {
    type Document = Names;
    const ID: &str = "ssx.map";
    const HINTS: &[Hint] = crate::hints::NAMES;

    fn recognise(&self, _: File<'_>, head: &[u8]) -> Option<Recognition> {
        names::is_map(head).then_some(Recognition::Content)
    }

    fn read(&self, _: File<'_>, bytes: &[u8]) -> Result<Names> {
        Ok(Names::read(bytes))
    }

    fn write(&self, names: &Names) -> Result<Vec<u8>> {
        Ok(names.write()?)
    }
}
