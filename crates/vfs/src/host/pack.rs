//! Building an archive or a disc image from a folder, or from another of its kind.

use std::path::Path;

use levelwright_base::Diagnostic;

use super::files;
use crate::error::At;
use crate::formats::compression::Compression;
use crate::formats::rarc::Archive;
use crate::listing::{Contents, Listing, only_files};
use crate::{Blob, Error, ErrorKind, Result, Source, path};

/// What [`Source::pack`] can build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// In an image built from a folder, leaves out the folders that are unpacked archives (`texts.d/`).
    pub archives: bool,
}

/// What [`Source::pack`] did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Packed {
    /// How many files the result holds.
    pub files: usize,
    /// Its size in bytes.
    pub size: u64,
    /// The files that the mod adds to the game, or the folder to the archive that it replaces.
    pub added: Vec<String>,
    /// The files that it changes.
    pub replaced: Vec<String>,
    /// The archives that were made from unpacked folders, as the game had none.
    pub archives: Vec<String>,
    /// The hidden files and folders that were not packed.
    pub left_out: Vec<String>,
    /// What the user should know.
    pub oddities: Vec<Diagnostic>,
}

impl Source {
    /// Builds the archive or disc image `out` from this source, with its mod folder built in.
    ///
    /// An archive is made from any folder or archive, a GameCube image from an extracted disc or
    /// an image, and a PS2 image from an image. `progress` is told how many of an image's bytes are
    /// done, and how many it has. Hidden files are left out, and what looks like a mistake is a
    /// [`Refusal`](crate::Refusal).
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
        let held = self.mod_files_but(out)?;
        let mut packed = self.review_mod(&held)?;
        let source = self.with_built_in(&held)?;
        drop(held);
        let destination = self.destination(out)?;
        if let Some(format @ (PackFormat::Iso | PackFormat::Rvz | PackFormat::Cso)) = format {
            if destination.is_at(self.without_mod().host_path("")) {
                return Err(ErrorKind::DiscInPlace).at(out.display());
            }
            let oddities = self.oddities("")?.into_iter();
            (packed.oddities).extend(oddities.map(|it| it.in_file(self.locate(""))));
            let image = source.image(self, out, options, &mut packed);
            destination.write_image(image.at(self.locate(""))?, format, progress)?;
        } else {
            let listing = source.files_to_pack(out, &mut packed)?;
            packed.files = listing.iter().filter(|(_, bytes)| bytes.is_some()).count();
            let archive = source.archive(listing, format, out).at(out.display())?;
            source.review_repacking(&destination, &mut packed)?;
            drop(source);
            destination.write(archive)?;
        }
        packed.size = destination.host.blob(&destination.path)?.len();
        self.refresh();
        Ok(packed)
    }

    pub(super) fn files_to_pack(&self, out: &Path, packed: &mut Packed) -> Result<Listing> {
        let is_out = |own: &Path| files::same_file(own, out);
        let Contents { entries, hidden } = self.contents_to_pack(is_out)?;
        packed.left_out.extend(hidden);
        Ok(entries)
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
        let files = only_files(listing);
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

/// A RARC archive, in Yaz0 if `name` asks for that.
pub(super) fn rarc_named(name: &str, listing: Listing) -> Result<Blob> {
    let is_compressed = path::extension(name).eq_ignore_ascii_case("szs");
    rarc(listing, is_compressed.then_some(Compression::Yaz0))
}

fn rarc(listing: Listing, wrapper: Option<Compression>) -> Result<Blob> {
    let mut archive = Archive::new();
    for (path, bytes) in listing {
        match bytes {
            Some(bytes) => archive.add(&path, bytes)?,
            None => drop(archive.add_folder(&path)?),
        }
    }
    Ok(archive.to_file(wrapper)?.into())
}
