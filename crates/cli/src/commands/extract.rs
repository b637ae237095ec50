//! `extract`: files out of a disc image or an archive.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use levelwright::Project;
use levelwright::vfs::{ExtractOptions, Source};
use serde_json::json;

use crate::context::AllowOption;
use crate::{Context, Outcome, messages, output};

/// Unpack a disc image or an archive, or copy a file or folder out of one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright extract pikmin2.rvz -o pikmin2
  levelwright extract texts.szs -o texts.d
  levelwright extract tricky.iso/data/models/gari.big/data/models/gari.pbd -o gari.pbd
  levelwright extract arc.szs --images -o textures

A GameCube disc is laid out in sys/ and files/, which Dolphin can boot and `pack` can build.")]
pub struct Args {
    /// A disc image or an archive, or a folder or file inside one
    path: PathBuf,

    /// The folder to unpack into, or the name of a single file's copy
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Also unpack each archive found, beside itself: texts.szs into texts.d/
    #[arg(short, short_alias = 'R', long)]
    recursive: bool,

    /// Copy an archive as one file, without unpacking it
    #[arg(long, conflicts_with = "recursive")]
    whole: bool,

    /// Write only the textures, as PNG files, from archives at any depth
    #[arg(long, conflicts_with = "whole")]
    images: bool,

    #[command(flatten)]
    allow: AllowOption,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let context = &args.allow.apply(context);
    let (source, scope) = if args.images {
        images(&args, context)?
    } else {
        context.open(&args.path)?.as_typed(&args.path)
    };
    messages::disc_oddities(&source);
    let mut options = ExtractOptions::default();
    options.recursive = args.recursive;
    options.whole = args.whole;
    let files = source.extract(&scope, &args.output, options)?;
    if context.json {
        let mut out = output::stdout();
        for file in &files {
            output::json_line(&mut out, &json!({ "path": file.to_string_lossy() }))?;
        }
        out.flush()?;
    }
    let count = output::counted(files.len(), if args.images { "picture" } else { "file" });
    let place = match &files[..] {
        [in_mod] if !in_mod.starts_with(&args.output) => in_mod,
        _ => &args.output,
    };
    messages::status(format_args!("Extracted {count} to {}", place.display()));
    Ok(Outcome::Done)
}

/// The pictures as files in memory, and the path of what to copy out.
fn images(args: &Args, context: &Context) -> Result<(Source, String)> {
    let project = context.open(&args.path)?;
    let images = project.images()?;
    images.faults.iter().for_each(messages::warning);
    let to_one_file = args
        .output
        .extension()
        .is_some_and(|own| own.eq_ignore_ascii_case("png"));
    let scope = match (&images.files[..], to_one_file) {
        ([], _) => bail!(
            "{}: found no pictures that can be read",
            args.path.display()
        ),
        ([(only, _)], true) => only.clone(),
        (all, true) => bail!(
            "{} holds {} pictures; name a folder for them",
            args.path.display(),
            all.len()
        ),
        (_, false) => String::new(),
    };
    let pictures = Project::from_source(Source::from_memory(images.files));
    let pictures = pictures.with_consent(project.source().consent().clone());
    Ok((pictures.source().clone(), scope))
}
