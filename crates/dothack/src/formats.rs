//! Scene files and the overlay, as `dump`, `get`, `set` and `check` see them.

use std::mem;

use levelwright_base::{Diagnostic, UnknownName};
use levelwright_core::json::Tree;
use levelwright_core::{
    Edit, Effects, Error, Field, File, Format, Hint, Kept, Recognition, Result,
};
use levelwright_scene::Image;
use levelwright_vfs::path;

use crate::boot::Boot;
use crate::ccs::{Body, Ccs, Id, Top};
use crate::code::{OVERLAY_HEADER_LEN, OVERLAY_MAGIC};
use crate::options::TABLES;
use crate::tables::Tables;
use crate::town::files::{Files, SceneFile};
use crate::{archive, check, disc, town};

pub(crate) struct SceneFormat;

impl Format for SceneFormat {
    type Document = Ccs;
    const ID: &str = "dothack.ccsf";
    const HINTS: &[Hint] = crate::hints::SCENE;
    const SETTLES_ALONE: bool = true;

    fn recognise(&self, _: File<'_>, head: &[u8]) -> Option<Recognition> {
        Ccs::sniff(head).then_some(Recognition::Content)
    }

    fn read(&self, _: File<'_>, bytes: &[u8]) -> Result<Ccs> {
        Ccs::parse(bytes).map_err(Error::other)
    }

    fn write(&self, ccs: &Ccs) -> Result<Vec<u8>> {
        ccs.to_bytes().map_err(Error::other)
    }

    fn check(&self, file: File<'_>, _: &[u8], ccs: &Ccs) -> Vec<Diagnostic> {
        check::scene_file(file.path, ccs)
    }

    fn kept(&self, _: File<'_>, _: &[u8], ccs: &Ccs, _: Kept) -> Kept {
        ccs.kept()
    }

    fn get_tree(&self, _: File<'_>, ccs: &Ccs, field: &Field) -> Result<Option<Tree>> {
        let Some((index, within)) = chunk_field(ccs, field)? else {
            return Ok(None);
        };
        within.cut(&Tree::of(&ccs.chunks[index])?).map(Some)
    }

    fn why_read_only(&self, file: File<'_>) -> Option<&'static str> {
        let holder = path::parent(file.path);
        let lacks_executable = disc::is_archive(file.source, holder)
            && Boot::near(file.source, path::parent(holder)).is_none();
        lacks_executable.then_some(archive::NO_EXECUTABLE)
    }

    /// Goes to the one chunk, so that dragging a dummy does not turn a whole town into JSON.
    fn edit(&self, _: File<'_>, ccs: &mut Ccs, edit: &Edit) -> Result<()> {
        match chunk_field(ccs, &edit.field)? {
            Some((index, within)) if !within.steps().is_empty() => {
                let chunk = &mut ccs.chunks[index];
                let taken = mem::replace(chunk, Body::Top(Top::default()).into());
                let edited = Edit::new(within, edit.action.clone()).applied(taken);
                // The caller names the field as it was typed.
                *chunk = edited.map_err(|error| match error {
                    Error::AtField { cause, .. } => *cause,
                    other => other,
                })?;
                match &chunk.body {
                    Body::Dummy(dummy) if !dummy.is_finite() => Err(Error::refused(
                        "a dummy needs finite numbers that fit in 32 bits",
                    )),
                    _ => Ok(()),
                }
            }
            whole_chunk => {
                let by_place = |(index, _)| format!("chunks.{index}").into();
                let field = whole_chunk.map_or_else(|| edit.field.clone(), by_place);
                *ccs = Edit::new(field, edit.action.clone()).applied(mem::take(ccs))?;
                Ok(())
            }
        }
    }

    fn settle(&self, file: File<'_>, _: Option<&Ccs>, after: &mut Ccs) -> Result<Effects> {
        after.take_in_additions();
        // The archive would refuse too, but in the studio only on saving.
        if let Some(reason) = self.why_read_only(file)
            && file.source.read(file.path).ok() != after.to_bytes().ok()
        {
            return Err(Error::refused(reason));
        }
        Ok(Effects::default())
    }

    fn images(&self, ccs: &Ccs) -> Result<Vec<Result<(String, Image)>>> {
        let files = Files(vec![SceneFile::new("", ccs)]);
        let pictures = files.chunks(0).filter_map(|(key, body)| {
            let Body::Texture(texture) = body else {
                return None;
            };
            let picture = town::picture(&files, key, texture)
                .map_err(|cause| Error::refused(format!("{}: {cause}", texture.name)));
            Some(picture.map(|picture| (texture.name.to_string(), picture)))
        });
        Ok(pictures.collect())
    }
}

/// The chunk that a field lies in, and the rest of its path.
///
/// Besides `chunks.37.position`, a chunk's name may stand for its place: `DMY_gate.position`.
fn chunk_field(ccs: &Ccs, field: &Field) -> Result<Option<(usize, Field)>> {
    let is_name = |step: &str| step.starts_with(|first: char| first.is_ascii_uppercase());
    let steps = field.steps();
    let (index, rest) = match &steps[..] {
        ["chunks", name, rest @ ..] | [name, rest @ ..] if is_name(name) => {
            let names = ccs.bodies().filter_map(Body::id).map(Id::to_string);
            let found = SceneFile::new("", ccs).chunk_of(&Id::named(name));
            (
                found.ok_or_else(|| UnknownName::new("chunk", name, names))?,
                rest,
            )
        }
        ["chunks", place, rest @ ..] if !rest.is_empty() => {
            (Field::position(place, ccs.chunks.len())?, rest)
        }
        _ => return Ok(None),
    };
    Ok(Some((index, rest.join(".").into())))
}

/// `GCMN.PRG`. Its dump is the tables alone, which is what the option `tables` takes.
pub(crate) struct OverlayFormat;

impl Format for OverlayFormat {
    type Document = Tables;
    const ID: &str = "dothack.tables";
    const HINTS: &[Hint] = crate::hints::TABLES;
    const WRITABLE: bool = false;

    fn recognise(&self, file: File<'_>, head: &[u8]) -> Option<Recognition> {
        let own_name = head
            .get(0x20..OVERLAY_HEADER_LEN)
            .filter(|_| head.starts_with(OVERLAY_MAGIC))?;
        let holds_towns = own_name.starts_with(b"gcmn") || file.stem().eq_ignore_ascii_case("gcmn");
        Some(if holds_towns {
            Recognition::Content
        } else {
            Recognition::Guess
        })
    }

    fn read(&self, file: File<'_>, bytes: &[u8]) -> Result<Tables> {
        disc::read_tables(file.source, file.path, bytes)
    }

    fn why_read_only(&self, _: File<'_>) -> Option<&'static str> {
        Some("the overlay is the game's code")
    }

    fn write(&self, _: &Tables) -> Result<Vec<u8>> {
        Err(Error::refused(TABLES.to(
            "the overlay is the game's code, and is only read; give changed tables to an export",
        )))
    }
}
