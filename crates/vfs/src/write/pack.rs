//! Building an archive or a disc image from a folder, or from another of its kind.

use std::path::Path;

use super::pack_disc::image_writer;
use super::transaction::{Fill, Transaction};
use crate::error::At;
use crate::formats::compression::Compression;

use crate::formats::rarc::Archive;

use crate::node::Node;
use crate::walk::Walk;
use crate::{Blob, Error, Oddity, Result, Source, host, path};

/// What [`Source::pack`] can build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackFormat {
    /// A bare RARC archive.
    Rarc,
    /// A RARC archive in Yaz0, as retail `.szs` files are.
    Yaz0,
    /// A RARC archive in Yay0.
    Yay0,
    /// A plain disc image.
    Iso,
    /// A compressed GameCube disc image.
    Rvz,
    /// A compressed PS2 disc image.
    Cso,
}

impl PackFormat {
    /// The format that the extension of `out` asks for.
    pub(super) fn for_name(out: &Path) -> Result<Option<Self>> {
        let extension = out
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_ascii_lowercase();
        Ok(Some(match &*extension {
            "arc" | "rarc" => Self::Rarc,
            "szs" => Self::Yaz0,
            "szp" => Self::Yay0,
            "iso" | "gcm" => Self::Iso,
            "rvz" => Self::Rvz,
            "cso" => Self::Cso,
            "wia" | "gcz" | "ciso" | "wbfs" | "chd" => {
                return Err(Error::unsupported(format!(
                    "`.{extension}` images are read but not written; name an `.iso`, an `.rvz` (GameCube) or a `.cso` (PS2)"
                )));
            }
            _ => return Ok(None),
        }))
    }
}

/// How to [`Source::pack`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PackOptions {
    /// What to build. By default the output's extension decides.
    pub format: Option<PackFormat>,
    /// Pads a GameCube image to the size of a pressed disc.
    pub full_size: bool,
    /// In an image built from a folder, packs each archive that exists only unpacked (`texts.d/`),
    /// and leaves out all such folders. Without this, the image holds the folder as it is.
    pub archives: bool,
}

/// What [`Source::pack`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// How many files the result holds.
    pub files: usize,
    /// What the user should know, each with the path that it concerns.
    pub oddities: Vec<(String, Oddity)>,
}

/// Files and folders (`None`) by path.
pub(super) type Listing = Vec<(String, Option<Blob>)>;

impl Source {
    /// Builds the archive or disc image `out` from this source, with its mod folder built in.
    ///
    /// An archive is made from any folder or archive, a GameCube image from an extracted disc or
    /// an image, and a PS2 image from an image. `progress` is told how many of an image's bytes are
    /// done, and how many it has.
    pub fn pack(
        &self,
        out: impl AsRef<Path>,
        options: PackOptions,
        progress: impl Fn(u64, u64) + Send + Sync + 'static,
    ) -> Result<Packed> {
        let out = out.as_ref();
        let format = options
            .format
            .map_or_else(|| PackFormat::for_name(out), |format| Ok(Some(format)))
            .at(out.display())?;
        let mut packed = Packed {
            files: 0,
            oddities: Vec::new(),
        };
        let source = self.plan_of_mod()?.into_view()?.moved_to(&self.root);
        let fill: Fill = match format {
            Some(format @ (PackFormat::Iso | PackFormat::Rvz | PackFormat::Cso)) => {
                self.keep_disc(out).at(out.display())?;
                packed.oddities.extend(
                    self.oddities("")?
                        .into_iter()
                        .map(|it| (self.locate(""), it)),
                );
                let (disc, raw) = source
                    .image(out, options, &mut packed)
                    .at(self.locate(""))?;
                image_writer(disc, raw.observed(progress), format).at(out.display())?
            }
            format => {
                let listing = source.listing(out)?;
                packed.files = listing.iter().filter(|(_, bytes)| bytes.is_some()).count();
                let archive = source.archive(listing, format, out).at(out.display())?;
                Box::new(move |file| archive.write_to(file))
            }
        };
        drop(source);
        let mut transaction = Transaction::default();
        transaction.write_with(out.to_owned(), fill);
        self.run(transaction).map(|_| packed)
    }

    /// All in this source but `out` itself, with archives left as files.
    pub(super) fn listing(&self, out: &Path) -> Result<Listing> {
        let start = self.resolve("").and_then(|node| self.enter(node))?;
        let root = start.path.clone();
        let mut listing = Vec::new();
        for step in Walk::new(self, Ok(Node::Folder(start)), false).skip(1) {
            let (node, _) = step?;
            let path = path::below(node.path(), &root)
                .unwrap_or_default()
                .to_owned();
            match node {
                Node::Folder(_) => listing.push((path, None)),
                Node::File(file)
                    if file
                        .content
                        .host()
                        .is_some_and(|host| host::same_file(host, out)) => {}
                Node::File(file) => {
                    listing.push((path, Some(file.content.blob().at(self.shown(&file.path))?)))
                }
            }
        }
        Ok(listing)
    }

    fn archive(&self, listing: Listing, format: Option<PackFormat>, out: &Path) -> Result<Blob> {
        let wrapper = match format {
            Some(PackFormat::Yaz0) => Some(Compression::Yaz0),
            Some(PackFormat::Yay0) => Some(Compression::Yay0),
            Some(_) => None,
            None => return self.archive_of_a_game(listing, out),
        };
        rarc(listing, wrapper)
    }

    fn archive_of_a_game(&self, listing: Listing, out: &Path) -> Result<Blob> {
        let files: Vec<_> = listing
            .into_iter()
            .filter_map(|(path, bytes)| Some((path, bytes?)))
            .collect();
        let name = out.file_name().unwrap_or_default().to_string_lossy();
        let created = self
            .formats
            .iter()
            .find_map(|format| format.create(&name, &files).transpose());
        created.unwrap_or_else(|| {
            Err(Error::unsupported(
                "the name does not say what to build; end it in `.szs`, `.arc`, `.iso` or `.rvz`",
            ))
        })
    }
}

pub(super) fn rarc(listing: Listing, wrapper: Option<Compression>) -> Result<Blob> {
    let mut archive = Archive::new();
    for (path, bytes) in listing {
        match bytes {
            Some(bytes) => archive.add(&path, bytes)?,
            None => drop(archive.add_folder(&path)?),
        }
    }
    Ok(archive.to_file(wrapper)?.into())
}
