//! `cave generate`: the layouts of given seeds.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use levelwright::caves::{Caves, Generator, Layout, Object, ObjectKind, Seed, Sublevel, UnitKind};
use serde::Serialize;

use super::{GameOptions, prepare};
use crate::picture::{MapFlags, PictureFormat, load_map};
use crate::{Context, Outcome, messages, output};

/// Generate a floor from seeds, exactly as the game does
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright cave generate LB2 0x1234ABCD
  levelwright cave generate LB2 0x1234ABCD --paths -o map.png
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

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    map: MapFlags,
}

#[derive(Serialize)]
struct Line<'a> {
    sublevel: &'a str,
    #[serde(flatten)]
    layout: &'a Layout,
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
    let project = context.open(args.game.game.as_deref())?;
    let caves = project.caves()?;
    let sublevel = args.game.sublevel(&caves, &args.sublevel)?;
    let floor = prepare(&sublevel)?;
    let map = format.map(|format| (load_map(&caves, &sublevel, &floor), format));
    let mut generator = Generator::new(&floor);
    let mut out = output::stdout();
    for (index, &seed) in args.seeds.iter().enumerate() {
        let layout = generator.generate(seed);
        if let (Some((map, format)), Some(name)) = (&map, &args.output) {
            let file = map_file(name, (args.seeds.len() > 1).then_some(seed));
            let picture = map.draw(&layout, &args.map.options());
            output::deliver(&format.encode(&picture)?, Some(&file), &project)?;
            messages::status(format_args!("Wrote {}", file.display()));
        }
        if context.json {
            output::json_line(
                &mut out,
                &Line {
                    sublevel: &sublevel.id,
                    layout: &layout,
                },
            )?;
            continue;
        }
        if map.is_none() {
            if index > 0 {
                writeln!(out)?;
            }
            summarise(&mut out, &caves, &sublevel, &layout)?;
            out.flush()?;
        }
        for warning in &layout.warnings {
            messages::warning(format!("{} {seed}: {warning}", sublevel.id));
        }
    }
    out.flush()?;
    Ok(Outcome::Done)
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

fn summarise(
    out: &mut impl Write,
    caves: &Caves,
    sublevel: &Sublevel,
    layout: &Layout,
) -> io::Result<()> {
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
    writeln!(out, "{}, seed {}", sublevel.heading(), layout.seed)?;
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
            format!("  {}", label(caves, sublevel, object)),
            format!("at {:.0}, {:.0}", object.x, object.z),
            format!("in {unit}"),
        ]
    });
    output::table(out, &rows.collect::<Vec<_>>())?;

    let mut counts: Vec<(String, usize)> = Vec::new();
    for label in enemies
        .into_iter()
        .map(|object| label(caves, sublevel, object))
    {
        match counts.iter_mut().find(|(counted, _)| *counted == label) {
            Some((_, count)) => *count += 1,
            None => counts.push((label, 1)),
        }
    }
    counts
        .iter()
        .try_for_each(|(label, count)| writeln!(out, "  {count} x {label}"))
}

fn label(caves: &Caves, sublevel: &Sublevel, object: &Object) -> String {
    let name = &object.name;
    match object.kind {
        ObjectKind::Treasure => format!("treasure {}", caves.treasures().label(name)),
        ObjectKind::Enemy => {
            let falling = if object.fall == 0 { "" } else { "falling " };
            let load = object
                .carrying
                .as_ref()
                .map(|load| format!(" carrying {}", caves.treasures().label(load)));
            format!(
                "{falling}{}{}",
                levelwright::caves::Species::label(name),
                load.unwrap_or_default()
            )
        }
        ObjectKind::Gate => {
            let life = sublevel
                .spec
                .gates
                .get(object.entry)
                .map_or(0.0, |gate| gate.life);
            format!("gate of life {life}")
        }
        ObjectKind::Onion => format!("{name} Onion"),
        ObjectKind::Ship | ObjectKind::Hole | ObjectKind::Geyser => name.clone(),
    }
}
