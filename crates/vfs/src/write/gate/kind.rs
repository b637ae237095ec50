//! What kind of thing a file is, as far as that decides what may replace it.

use std::fmt;

use crate::disc::Console;
use crate::node::{File, Node};
use crate::{ErrorKind, Result, Source, path};

/// How much of a file tells what it is.
const HEAD_LEN: u64 = 4096;

/// A kind of content. One may replace only its own kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A disc image.
    Disc {
        /// `GameCube` or `PS2`.
        console: &'static str,
        /// The game's ID.
        id: Option<String>,
    },
    /// A disc image that is damaged, or for another console.
    UnreadableDisc,
    /// An archive of this [family](crate::Container::family).
    Archive(String),
    /// An archive that is damaged.
    UnreadableArchive,
    /// A game's file of this format.
    Game(&'static str),
    /// A dump, a picture or the like.
    Product(Product),
    /// A file that Levelwright does not write, but can name: `a ZIP archive`.
    Foreign(&'static str),
    /// None of these.
    Unknown,
}

/// A kind of file that is made for people, and that no game reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Product {
    /// What it is called, with its article: `a PNG picture`.
    pub title: &'static str,
    /// How its name usually ends.
    pub extension: &'static str,
}

/// The format of a game's file.
#[derive(Clone, Copy, Debug)]
pub struct Recognised {
    /// Its name, such as `pikmin2.waterbox`.
    pub format: &'static str,
    /// Whether the game reads any file of this name as this format.
    pub by_name: bool,
}

impl Kind {
    pub(crate) fn format(&self) -> Option<&'static str> {
        match self {
            Self::Game(format) => Some(format),
            _ => None,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disc { console, id } => {
                write!(f, "a {console} disc image")?;
                id.iter().try_for_each(|id| write!(f, " ({id})"))
            }
            Self::UnreadableDisc => f.write_str("a disc image that Levelwright cannot read"),
            Self::Archive(family) => write!(f, "an archive ({family})"),
            Self::UnreadableArchive => f.write_str("a damaged archive"),
            Self::Game(format) => write!(f, "a game file ({format})"),
            Self::Product(product) => f.write_str(product.title),
            Self::Foreign(title) => f.write_str(title),
            Self::Unknown => f.write_str("a file of no format that Levelwright writes"),
        }
    }
}

impl Source {
    /// The kind of the file at `path`. Of equally likely formats, it is the `expected`.
    pub(crate) fn kind_of(&self, path: &str, expected: Option<&str>) -> Result<Kind> {
        let Node::File(file) = self.resolve(&self.unwrapped(path))? else {
            return Ok(Kind::Unknown);
        };
        // A member too damaged to read is told by its name, so that it can be mended.
        let head = file.content.blob().and_then(|blob| blob.head(HEAD_LEN));
        let head = head.unwrap_or_default();
        if let Some(product) = self.rules.product(&head) {
            return Ok(Kind::Product(product));
        }
        // An archive's name on something else says nothing of what that is.
        let name = Some(path::name(&file.path))
            .filter(|name| !head.is_empty() && !path::is_archive_name(name))
            .unwrap_or_default();
        Ok(match self.kind_of_container(&file)? {
            Some(kind) => kind,
            None => match self.rules.format(&self.top(), &file.path, expected) {
                Some(recognised) => Kind::Game(recognised.format),
                None => self
                    .rules
                    .describe(name, &head)
                    .map_or(Kind::Unknown, Kind::Foreign),
            },
        })
    }

    fn kind_of_container(&self, file: &File) -> Result<Option<Kind>> {
        let inside = match self.open_container(file) {
            Ok(inside) => inside,
            Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
            Err(_) if file.content.blob().is_err() => None,
            Err(_) if self.is_disc_file(file).unwrap_or(true) => {
                return Ok(Some(Kind::UnreadableDisc));
            }
            Err(_) => return Ok(Some(Kind::UnreadableArchive)),
        };
        let mount = inside.as_ref().and_then(|inside| inside.mount());
        Ok(mount.map(|mount| match mount.container.console() {
            Some(console) => Kind::Disc {
                console: match console {
                    Console::GameCube => "GameCube",
                    Console::Ps2 => "PS2",
                },
                id: self.moved_to(&file.path).disc_id(),
            },
            None => Kind::Archive(mount.container.family().to_owned()),
        }))
    }
}
