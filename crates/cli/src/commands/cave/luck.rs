//! `cave luck`: how a run's seeds compare with the usual ones.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use levelwright::api::caves::{Luck, LuckRequest, Standing};

use super::play::PlayFlags;
use super::{GameOptions, remarks};
use crate::{Context, Outcome, messages, output};

/// Say how lucky each seed of a run was, and the whole run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright cave luck my-run.txt --game pikmin2.iso

Luck is a floor's estimated time less its median, so good luck is below 0. The percentile is the
share of layouts, or of whole runs, that are quicker.")]
pub struct Args {
    /// A list with a floor and its seed on each line, such as `SH-6 0x1234ABCD`; `-` for standard input
    #[arg(value_name = "FILE")]
    list: PathBuf,

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    play: PlayFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let session = args.game.open(context)?;
    let (file, list): (_, Box<dyn Read>) = if args.list == Path::new("-") {
        ("standard input".to_owned(), Box::new(io::stdin()))
    } else {
        let file = args.list.display().to_string();
        let opened = File::open(&args.list).with_context(|| format!("cannot read {file}"))?;
        (file, Box::new(opened))
    };
    let mut luck = session.luck(LuckRequest {
        file,
        list,
        options: args.play.carriers.options(&args.game),
        play: args.play.play(),
    })?;
    luck.notices.drain(..).for_each(remarks::tell);
    let mut out = output::stdout();
    if context.json {
        output::json_line(&mut out, &luck)?;
    } else {
        write(&mut out, &luck)?;
    }
    out.flush()?;
    for floor in &luck.floors {
        if let Some(why) = &floor.unfinished {
            messages::warning(format_args!(
                "{} {} has no time, so the total leaves it out: {why}",
                floor.sublevel, floor.seed
            ));
        }
    }
    Ok(Outcome::Done)
}

fn write(out: &mut impl Write, luck: &Luck) -> io::Result<()> {
    let row = |[floor, seed, run]: [&str; 3], standing: Option<Standing>| {
        let figures = standing.map_or_else(Default::default, |it| {
            [
                format!("{:7.1}", it.seconds),
                format!("{:6.1}", it.median),
                format!("{:+6.1}", it.luck),
                format!("{:10.0}", it.percentile),
            ]
        });
        let names = [floor, seed].map(str::to_owned).into_iter();
        Vec::from_iter(names.chain(figures).chain([run.to_owned()]))
    };
    let headings = [
        "Floor",
        "Seed",
        "Seconds",
        "Median",
        "  Luck",
        "Percentile",
        "Run",
    ];
    let mut rows = vec![Vec::from(headings.map(str::to_owned))];
    for floor in &luck.floors {
        let seed = floor.seed.to_string();
        rows.push(row([&floor.sublevel, &seed, &floor.run], floor.standing));
    }
    rows.push(row(["Total", "", ""], luck.total));
    output::table(out, &rows)
}
