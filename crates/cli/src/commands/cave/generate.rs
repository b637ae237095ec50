//! `cave generate`: the layouts of given seeds.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use levelwright::caves::{
    Build, Caves, Generator, Layout, Object, ObjectKind, Seed, Sublevel, UnitKind,
};
use serde::Serialize;

use super::saved_game::{Absent, SavedGameFlags, remove};
use super::{GameOptions, suggest_lifting_limits};
use crate::picture::{MapFlags, PictureFormat, load_map};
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

#[derive(Serialize)]
struct Line<'a> {
    sublevel: &'a str,
    #[serde(flatten)]
    layout: &'a Layout,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    withheld: Vec<Absent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gecko: Option<String>,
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
    let project = args.game.project(context)?;
    let caves = project.caves()?;
    let sublevel = args.game.sublevel(&caves, &args.sublevel)?;
    let floor = sublevel.floor()?;
    let map = format.map(|format| (load_map(&caves, &sublevel, &floor), format));
    let saved = args.saved.saved_game(&caves, &sublevel)?;
    let build = (args.gecko)
        .then(|| Build::for_floor(&caves, &sublevel, args.disc_id.as_deref()))
        .transpose()?;
    if let Some(Build { name, disc_id, .. }) = build {
        messages::status(format_args!("This code is for the {name} ({disc_id})."));
    }
    let mut generator = Generator::new(&floor);
    let mut out = output::stdout();
    for (index, &seed) in args.seeds.iter().enumerate() {
        let mut layout = generator.generate(seed);
        let withheld = saved.withheld(&caves, &sublevel, &layout);
        if let (Some((map, format)), Some(name)) = (&map, &args.output) {
            let file = map_file(name, (args.seeds.len() > 1).then_some(seed));
            let options = args
                .map
                .options()
                .withheld(withheld.iter().map(|it| it.object));
            let picture = map.draw(&layout, &options);
            output::deliver(&format.encode(&picture)?, Some(&file), &project)?;
            messages::status(format_args!("Wrote {}", file.display()));
        }
        let withheld = remove(&mut layout, &withheld);
        let gecko = build.map(|build| build.gecko_code(seed).join("\n"));
        if context.json {
            output::json_line(
                &mut out,
                &Line {
                    sublevel: &sublevel.id,
                    layout: &layout,
                    withheld,
                    gecko,
                },
            )?;
            continue;
        }
        if let Some(code) = gecko {
            // Dolphin's dialog takes a bare code, and its files take named ones.
            if args.seeds.len() > 1 {
                writeln!(out, "$Cave seed {seed}")?;
            }
            writeln!(out, "{code}")?;
        } else if map.is_none() {
            if index > 0 {
                writeln!(out)?;
            }
            summarise(&mut out, &caves, &sublevel, &layout)?;
            for Absent { object, reason } in &withheld {
                writeln!(
                    out,
                    "  withheld: {}; {reason}",
                    label(&caves, &sublevel, object)
                )?;
            }
            out.flush()?;
        }
        for warning in &layout.warnings {
            messages::warning(format!("{} {seed}: {warning}", sublevel.id));
        }
    }
    out.flush()?;
    suggest_lifting_limits(&sublevel.id, generator.floor());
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
