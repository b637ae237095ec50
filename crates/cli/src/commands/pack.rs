//! `pack`: an archive or a disc image from a folder, or from a disc and its mod folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use levelwright::vfs::{PackFormat, PackOptions, Packed, Source};
use serde_json::json;

use crate::context::AllowOption;
use crate::{Context, Outcome, messages, output};

/// Build an archive or a disc image
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright pack texts.d -o texts.szs
  levelwright pack pikmin2/ -o my-hack.rvz
  levelwright pack pikmin2.rvz --mod my-edits -o my-hack.iso
  levelwright pack tricky.chd --mod my-edits -o tricky-edited.iso

The name of OUT says what to build: .szs (RARC in Yaz0), .arc (RARC), .iso, .rvz (GameCube)
or .cso (PS2). A .dir, or an .arc with its .dir beside it, is one of Pikmin's pairs.")]
pub struct Args {
    /// A folder, an extracted GameCube disc, or a disc image or archive to build again
    #[arg(value_name = "DIR")]
    path: PathBuf,

    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// What to build, whatever the name of OUT
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,

    /// Pad a GameCube image to the 1.4 GB of a pressed disc
    #[arg(long)]
    full_size: bool,

    /// Keep only the archives in a GameCube image, and leave out unpacked folders such as texts.d/
    #[arg(long)]
    archives: bool,

    #[command(flatten)]
    allow: AllowOption,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Rarc,
    Yaz0,
    Yay0,
    Iso,
    Rvz,
    Cso,
}

impl From<Format> for PackFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Rarc => Self::Rarc,
            Format::Yaz0 => Self::Yaz0,
            Format::Yay0 => Self::Yay0,
            Format::Iso => Self::Iso,
            Format::Rvz => Self::Rvz,
            Format::Cso => Self::Cso,
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let context = &args.allow.apply(context);
    let (source, scope) = context.open(&args.path)?.as_typed(&args.path);
    let folder = source.at(&scope)?;
    if args.format.is_none() && pack_pair(&folder, &args.output, context)? {
        return Ok(Outcome::Done);
    }
    let mut options = PackOptions::default();
    options.format = args.format.map(PackFormat::from);
    options.full_size = args.full_size;
    options.archives = args.archives;
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template(
            "{wide_bar} {bytes}/{total_bytes}, {eta} left",
        )?)
        .with_finish(ProgressFinish::AndClear);
    let packed = folder.pack(&args.output, options, move |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    })?;
    packed.oddities.iter().for_each(messages::finding);
    list(&packed);
    let size = packed.size;
    if context.json {
        let mut out = output::stdout();
        let record = json!({
            "path": args.output.to_string_lossy(), "files": packed.files, "size": size,
            "added": packed.added, "replaced": packed.replaced, "left_out": packed.left_out,
            "archives": packed.archives,
        });
        output::json_line(&mut out, &record)?;
        out.flush()?;
    }
    let count = output::counted(packed.files, "file");
    messages::status(format_args!(
        "Packed {count} into {} ({size} bytes)",
        args.output.display()
    ));
    Ok(Outcome::Done)
}

fn list(packed: &Packed) {
    let groups = [
        ("Replaced", &packed.replaced),
        ("Added", &packed.added),
        ("Left out", &packed.left_out),
    ];
    for (verb, paths) in groups {
        for path in paths {
            messages::status(format_args!("{verb} {path}"));
        }
    }
    if !packed.archives.is_empty() {
        let made = output::counted(packed.archives.len(), "archive");
        messages::status(format_args!("Made {made} that the game had only unpacked"));
    }
}

/// Packs one of Pikmin's `.arc` and `.dir` pairs, if that is what `out` names.
fn pack_pair(folder: &Source, out: &Path, context: &Context) -> Result<bool> {
    let target = context.open_without_mod(out)?;
    let Some(changes) = target.pack_pair(folder)? else {
        return Ok(false);
    };
    crate::editing::report(&target.source().commit(&changes)?, &[], context)?;
    Ok(true)
}
