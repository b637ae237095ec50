//! `cave generate`: the layouts of given seeds.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use levelwright::api::caves::{Absent, Disc, GenerateEvent, GenerateRequest, Generated};
use levelwright::caves::{ObjectKind, Seed, UnitKind};

use super::saved_game::SavedGameFlags;
use super::{GameOptions, remarks};
use crate::picture::{MapFlags, PictureFormat};
use crate::{Context, Outcome, messages, output};

/// Generate a floor from seeds, exactly as the game does
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright cave generate LB2 0x1234ABCD
  levelwright cave generate LB2 0x1234ABCD --paths -o map.png
  levelwright cave generate LB2 0x1234ABCD --collected all --unmet blue
  levelwright cave generate SCx7 1 2 3 --game pikmin2.iso --json
  levelwright cave generate my/cave.txt:2 0 --game pikmin2.iso")]
pub struct Args {
    /// A floor, such as SCx7, "Subterranean Complex 7", CH12-2, tutorial_2:7 or my/cave.txt:2
    sublevel: String,

    /// Hexadecimal, with or without 0x
    #[arg(required = true, value_name = "SEED")]
    seeds: Vec<Seed>,

    /// Draw a map, as .png or .svg. With several seeds, each file's name gains its seed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print a Gecko code that makes the game generate every floor from this seed
    #[arg(long)]
    gecko: bool,

    /// With --gecko: the disc that a folder or a romhack was made from, such as GPVE01 [default: its own ID]
    #[arg(long, value_name = "ID", requires = "gecko")]
    disc_id: Option<String>,

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    map: MapFlags,

    #[command(flatten)]
    saved: SavedGameFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let format = args
        .output
        .as_deref()
        .map(PictureFormat::require)
        .transpose()?;
    ensure!(
        format.is_some() || !args.map.any(),
        "the map's flags need a map to draw: add -o map.png or -o map.svg"
    );
    let session = args.game.open(context)?;
    let request = GenerateRequest {
        floor: args.game.floor(args.sublevel),
        seeds: args.seeds,
        saved: args.saved.saved_game(),
        map: format.map(|_| args.map.style()),
        gecko: args.gecko,
        disc_id: args.disc_id,
    };
    let (is_one_of_many, mut is_first) = (request.seeds.len() > 1, true);
    let mut out = output::stdout();
    session.generate(&request, |event| -> Result<()> {
        match event {
            GenerateEvent::Notice(notice) => {
                out.flush()?;
                remarks::tell(notice);
            }
            GenerateEvent::Disc(Disc { id, name }) => {
                messages::status(format_args!("This code is for the {name} ({id})."));
            }
            GenerateEvent::Layout(generated) => {
                if let (Some(map), Some(format), Some(name)) =
                    (&generated.map, format, &args.output)
                {
                    let file = map_file(name, is_one_of_many.then_some(generated.layout.seed));
                    output::deliver(&format.encode(map)?, Some(&file), session.project())?;
                    messages::status(format_args!("Wrote {}", file.display()));
                }
                if context.json {
                    output::json_line(&mut out, &generated)?;
                } else {
                    print(
                        &mut out,
                        &generated,
                        is_one_of_many,
                        std::mem::take(&mut is_first),
                    )?;
                }
            }
        }
        Ok(())
    })?;
    out.flush()?;
    Ok(Outcome::Done)
}

/// Prints the code if there is one, and a summary if there is neither a code nor a map.
fn print(
    out: &mut impl Write,
    generated: &Generated,
    is_one_of_many: bool,
    is_first: bool,
) -> io::Result<()> {
    let seed = generated.layout.seed;
    if let Some(code) = &generated.gecko {
        // Dolphin's dialog takes a bare code, and its files take named ones.
        if is_one_of_many {
            writeln!(out, "$Cave seed {seed}")?;
        }
        writeln!(out, "{code}")?;
    } else if generated.map.is_none() {
        if !is_first {
            writeln!(out)?;
        }
        summarise(out, generated)?;
        for Absent { object, reason } in &generated.withheld {
            writeln!(out, "  withheld: {}; {reason}", generated.describe(object))?;
        }
        out.flush()?;
    }
    for warning in &generated.layout.warnings {
        messages::warning(format_args!("{} {seed}: {warning}", generated.sublevel));
    }
    Ok(())
}

/// `map.png`, or with a seed `map-0x1234ABCD.png`.
fn map_file(name: &Path, seed: Option<Seed>) -> PathBuf {
    let Some(seed) = seed else {
        return name.to_owned();
    };
    let mut file = name.file_stem().unwrap_or_default().to_owned();
    file.push(format!("-{seed}."));
    file.push(name.extension().unwrap_or_default());
    name.with_file_name(file)
}

fn summarise(out: &mut impl Write, generated: &Generated) -> io::Result<()> {
    let layout = &generated.layout;
    let [width, depth] = layout.size();
    let kinds = [
        (UnitKind::Room, "room"),
        (UnitKind::Corridor, "corridor"),
        (UnitKind::DeadEnd, "dead end"),
    ];
    let units = kinds.map(|(kind, noun)| {
        output::counted(
            layout.units.iter().filter(|unit| unit.kind == kind).count(),
            noun,
        )
    });
    writeln!(out, "{}, seed {}", generated.heading(), layout.seed)?;
    writeln!(
        out,
        "{width} by {depth} cells: {}; the RNG ends at {}",
        units.join(", "),
        layout.rng_after
    )?;

    // What a runner goes to gets a line each; the other enemies are only counted.
    let (sights, enemies): (Vec<_>, Vec<_>) = layout
        .objects
        .iter()
        .partition(|object| object.kind != ObjectKind::Enemy || object.carrying.is_some());
    let rows = sights.into_iter().map(|object| {
        let unit = layout.units.get(object.unit).map_or("", |unit| &unit.name);
        [
            format!("  {}", generated.describe(object)),
            format!("at {:.0}, {:.0}", object.x, object.z),
            format!("in {unit}"),
        ]
    });
    output::table(out, &rows.collect::<Vec<_>>())?;

    let mut counts: Vec<(String, usize)> = Vec::new();
    for label in enemies.into_iter().map(|object| generated.describe(object)) {
        match counts.iter_mut().find(|(counted, _)| *counted == label) {
            Some((_, count)) => *count += 1,
            None => counts.push((label, 1)),
        }
    }
    counts
        .iter()
        .try_for_each(|(label, count)| writeln!(out, "  {count} x {label}"))
}
