//! Opens, checks and edits the levels of Pikmin, Pikmin 2, SSX Tricky and .hack.
//!
//! A [`Project`] is a disc image, a folder, an archive or a loose file. It lists [`Level`]s,
//! assembles them as scenes, checks them, and opens each supported file as a [`GameFile`] whose
//! fields can be read and set without knowing the format. A [`Draft`] holds edits in progress.

pub mod caves;
mod check;
mod draft;
mod file;
mod from_gltf;
mod games;
mod levels;
pub mod maps;
mod project;
mod survey;
mod verify;

pub use levelwright_core::{
    Action, Bytes, Comparison, Diagnostic, Edit, Error, Field, Game, Level, LevelOptions,
    Parameter, Result, Revision, Severity, Text, UnknownName, Value, json, nearest,
};
pub use levelwright_dothack as dothack;
pub use levelwright_pikmin1 as pikmin1;
pub use levelwright_pikmin2 as pikmin2;
pub use levelwright_scene as scene;
pub use levelwright_ssx as ssx;
pub use levelwright_vfs as vfs;

pub use check::Findings;
pub use draft::{Draft, Step};
pub use file::GameFile;
pub use games::{format_names, games};
pub use project::Project;
pub use verify::{RoundTrip, Verdict, Verification};
