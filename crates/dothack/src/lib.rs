//! The towns of the four .hack games for the PS2.
//!
//! A town's scene file holds every piece at the origin. Where each goes is in the game's code, as
//! are the names of the other files that belong to it. [`Tables`] recovers both from the user's own
//! disc, and [`DotHack`] assembles the town from them.
//!
//! ```
//! use levelwright_core::{Game, LevelOptions};
//! use levelwright_dothack::DotHack;
//! use levelwright_vfs::Source;
//!
//! # let files = levelwright_testkit::demo("dothack");
//! let disc = Source::from_memory(files).with_formats(DotHack.containers());
//! let options = LevelOptions::default().with_switch("crisis");
//! let town = &DotHack.levels(&disc, "", &options)?[0];
//! let scene = DotHack.scene(&disc, town, &options)?;
//! assert_eq!(scene.name, "Lantern Quay");
//! assert!(scene.meshes.iter().any(|mesh| !mesh.morph_targets.is_empty()));
//! # Ok::<(), levelwright_core::Error>(())
//! ```

mod archive;
mod boot;
mod ccs;
mod check;
mod code;
mod disc;
mod formats;
mod hints;
mod known;
mod options;
mod published;
mod save;
mod tables;
mod town;

use levelwright_base::Diagnostic;
use levelwright_core::{
    AnyFormat, Comparison, File, Game, GameOption, Level, LevelOptions, Result,
};
use levelwright_scene::Scene;
use levelwright_vfs::{ContainerFormat, Source};

pub use tables::{DrawPass, ModelRow, ObjectRow, Position, SceneSet, Table, TableError, Tables};

const GAME_ID: &str = "dothack";

/// Infection, Mutation, Outbreak and Quarantine, which share their file formats.
#[derive(Debug, Clone, Copy)]
pub struct DotHack;

impl Game for DotHack {
    fn id(&self) -> &'static str {
        GAME_ID
    }

    fn title(&self) -> &'static str {
        ".hack"
    }

    fn pitch(&self) -> &'static str {
        "Roam a town, in calm or in crisis, and move what stands in it."
    }

    fn landmarks(&self) -> &'static [&'static str] {
        &[disc::ARCHIVE, disc::OVERLAY]
    }

    fn is_part(&self, source: &Source) -> bool {
        !source.exists("SYSTEM.CNF")
    }

    fn formats(&self) -> Vec<AnyFormat> {
        vec![
            AnyFormat::new(formats::SceneFormat),
            AnyFormat::new(formats::OverlayFormat),
        ]
    }

    fn containers(&self) -> Vec<&'static dyn ContainerFormat> {
        vec![&archive::ArchiveFormat]
    }

    fn options(&self) -> &'static [GameOption] {
        &[options::CRISIS, options::SAVE, options::TABLES]
    }

    fn levels(&self, source: &Source, scope: &str, options: &LevelOptions) -> Result<Vec<Level>> {
        town::levels(source, scope, options)
    }

    fn find_level(
        &self,
        source: &Source,
        scope: &str,
        name: &str,
        options: &LevelOptions,
    ) -> Result<Option<Level>> {
        town::find_level(source, scope, name, options)
    }

    fn room(&self, level: &Level, number: u32) -> Option<Level> {
        town::room(level, number)
    }

    fn scene(&self, source: &Source, level: &Level, options: &LevelOptions) -> Result<Scene> {
        town::scene(source, level, options)
    }

    fn check(&self, source: &Source, scope: &str) -> Vec<Diagnostic> {
        check::disc(source, scope)
    }

    /// The overlay's tables place the pieces of every town, from whichever file holds them.
    fn dependents(&self, file: File<'_>) -> Vec<String> {
        let library = disc::Library::find(file.source, file.path).ok().flatten();
        let overlay = library.and_then(|library| library.overlay());
        Vec::from_iter(overlay.map(|overlay| file.source.path_from_top(&overlay)))
    }

    fn comparisons(&self, source: &Source, scope: &str) -> Vec<Comparison> {
        published::compare(source, scope)
    }
}
