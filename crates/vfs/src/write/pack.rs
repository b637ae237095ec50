//! Building an archive or a disc image from a folder, or from another of its kind.

use std::path::Path;

use super::transaction::{Fill, Transaction};
use crate::error::At;
use crate::formats::compression::Compression;
use crate::formats::gamecube::{self, Contents, SYSTEM_FILES};
use crate::formats::rarc::Archive;
use crate::formats::{Disc, Image, ps2};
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
type Listing = Vec<(String, Option<Blob>)>;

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
                    .image(out, options.full_size, &mut packed)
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
    fn listing(&self, out: &Path) -> Result<Listing> {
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

    /// The bytes of the disc that this source is, or that was extracted to it.
    fn image(&self, out: &Path, full_size: bool, packed: &mut Packed) -> Result<(Disc, Blob)> {
        let existing = if self.is_file("") {
            Image::open(&self.blob("")?)?
        } else {
            None
        };
        let (disc, mut raw) = match existing {
            Some(image) => {
                // Reading each file's place shows up an image that is cut off.
                packed.files = self
                    .listing(out)?
                    .iter()
                    .filter(|(_, bytes)| bytes.is_some())
                    .count();
                (image.disc, image.raw)
            }
            None => (Disc::GameCube, self.gamecube_image(out, packed)?),
        };
        if disc == Disc::GameCube && raw.len() > gamecube::FULL_SIZE {
            let message = format!(
                "the image is {} bytes larger than a GameCube disc, so a console cannot read all of it",
                raw.len() - gamecube::FULL_SIZE
            );
            packed.oddities.push((
                out.display().to_string(),
                Oddity::warning(
                    "disc-size",
                    message,
                    "remove files that the game does not need",
                ),
            ));
        } else if disc == Disc::GameCube && full_size {
            raw = raw.patched([(gamecube::FULL_SIZE, Blob::zeros(0))])?;
        }
        Ok((disc, raw))
    }

    fn gamecube_image(&self, out: &Path, packed: &mut Packed) -> Result<Blob> {
        let game = self.game_root();
        let system = |index: usize| {
            game.system_file(SYSTEM_FILES[index]).ok_or_else(|| {
                Error::unsupported(if game.exists("SYSTEM.CNF") {
                    "a PS2 image is not built from a folder, as its files must keep their sectors; run `levelwright pack GAME.iso --mod FOLDER -o OUT.iso`".to_owned()
                } else {
                    format!("there is no `sys/{}`; a GameCube image is built from a whole extracted disc, with `sys/` beside `files/`", SYSTEM_FILES[index])
                })
            })
        };
        let mut contents = Contents::new([system(0)?, system(1)?, system(2)?, system(3)?])?;
        let mut listing = game.listing(out)?;
        let own_sys = listing
            .iter()
            .any(|(path, _)| path::parent(path) == "sys" && !gamecube::is_system_file(path));
        listing.retain(|(path, _)| {
            !gamecube::is_system_file(path)
                && path::below(path, "&&systemdata").is_none()
                && (own_sys || path != "sys")
        });
        let listing = game.with_archives_packed(listing, packed)?;
        packed.files = listing.iter().filter(|(_, bytes)| bytes.is_some()).count();
        contents.fill(listing)?;
        contents.build()
    }

    /// The game reads only archives: packs those that exist only unpacked, and leaves out the
    /// folders that are unpacked beside theirs.
    fn with_archives_packed(&self, listing: Listing, packed: &mut Packed) -> Result<Listing> {
        let mut result = Listing::new();
        let mut rest = listing.into_iter().peekable();
        while let Some((folder, bytes)) = rest.next() {
            let Some(archive) = bytes
                .is_none()
                .then(|| self.archive_unpacked_in(&folder))
                .flatten()
            else {
                result.push((folder, bytes));
                continue;
            };
            let mut members = Listing::new();
            while let Some((path, bytes)) =
                rest.next_if(|(path, _)| path::below(path, &folder).is_some())
            {
                members.push((
                    path::below(&path, &folder).unwrap_or_default().to_owned(),
                    bytes,
                ));
            }
            if self.is_file(&archive) {
                let stale = self
                    .oddities(&archive)?
                    .into_iter()
                    .filter(|it| it.code == crate::inspect::UNPACKED_DIFFERS);
                packed
                    .oddities
                    .extend(stale.map(|it| (self.locate(&archive), it)));
            } else {
                let wrapper = path::extension(&archive)
                    .eq_ignore_ascii_case("szs")
                    .then_some(Compression::Yaz0);
                result.push((
                    archive,
                    Some(rarc(members, wrapper).at(self.locate(&folder))?),
                ));
            }
        }
        Ok(result)
    }

    /// The archive that `folder` stands for by its name: `texts.szs`, `texts.szs.d` or `texts.d`.
    fn archive_unpacked_in(&self, folder: &str) -> Option<String> {
        let bare = folder.strip_suffix(".d");
        match bare.unwrap_or(folder) {
            name if path::is_archive_name(name) => Some(name.to_owned()),
            _ => bare.map(|stem| {
                Some(format!("{stem}.arc"))
                    .filter(|arc| self.is_file(arc))
                    .unwrap_or(format!("{stem}.szs"))
            }),
        }
    }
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

/// Writes the disc `raw` to a file of `format`.
pub(super) fn image_writer(disc: Disc, raw: Blob, format: PackFormat) -> Result<Fill> {
    Ok(match (disc, format) {
        (_, PackFormat::Iso) => Box::new(move |file| raw.write_to(file)),
        (Disc::GameCube, PackFormat::Rvz) => {
            Box::new(move |file| gamecube::image::write_rvz(&raw, file))
        }
        (Disc::Ps2, PackFormat::Cso) => Box::new(move |file| ps2::cso::write(&raw, file)),
        (Disc::GameCube, _) => {
            return Err(Error::unsupported(
                "a GameCube disc is written as `.iso` or `.rvz`",
            ));
        }
        (Disc::Ps2, _) => {
            return Err(Error::unsupported(
                "a PS2 disc is written as `.iso` or `.cso`",
            ));
        }
    })
}
