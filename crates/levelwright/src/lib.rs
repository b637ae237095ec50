//! Opens, checks and edits the levels of Pikmin, Pikmin 2, SSX Tricky and .hack.
//!
//! A [`Project`] is a disc image, a folder, an archive or a loose file. It lists [`Level`]s,
//! assembles them as scenes, checks them, and opens each supported file as a [`GameFile`] whose
//! fields can be read and set without knowing the format. A [`Draft`] holds edits in progress.
//!
//! Open a disc, a folder or, as here, the built-in demo, and assemble a level:
//!
//! ```
//! use levelwright::{LevelOptions, Project};
//!
//! // `Project::open("infection.iso")` gives a disc in the same way.
//! let project = Project::demo()?;
//! let town = project.level(Some("Lantern Quay"))?;
//! let scene = project.scene(&town, &LevelOptions::default())?;
//! assert!(scene.triangle_count() > 0);
//! # Ok::<(), levelwright::Error>(())
//! ```
//!
//! Lower a waterbox's surface, and write it back through whatever archives lie around it:
//!
//! ```
//! use levelwright::{Edit, Project};
//!
//! let project = Project::demo()?;
//! let path = "user/Mukki/mapunits/arc/room_washtub_tile/texts.szs/waterbox.txt";
//! let revision = project.file(path)?.edit(&[Edit::set("boxes.0.y2", -12.5)])?;
//! project.source().commit(&revision.changes)?;
//! assert_eq!(project.file(path)?.get("boxes.0.y2")?, -12.5);
//! # Ok::<(), levelwright::Error>(())
//! ```

pub mod caves;
mod check;
mod draft;
mod file;
mod from_gltf;
mod games;
mod images;
mod levels;
pub mod maps;
mod nested;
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
pub use images::Images;
pub use project::Project;
pub use verify::{RoundTrip, Verdict, Verification};
