//! `export`: a level as one glTF file, or as a picture from above.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use levelwright::caves::Seed;
use levelwright::scene::Scene;
use levelwright::{Level, LevelOptions};
use serde_json::json;

use crate::context::TablesOption;
use crate::output::{self, counted};
use crate::picture::{PictureFormat, width_parser};
use crate::{Context, Outcome, messages};

/// Write a level as a .glb file for Blender or any glTF viewer, or as a .png or .svg from above
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright export pikmin2.iso SH6 --seed 2AE715C1 -o sh6.glb
  levelwright export pikmin2.iso room_4x4f_4_conc --with collision,routes -o room.glb
  levelwright export tricky.iso gari --detail 4 -o garibaldi.glb
  levelwright export tricky.iso gari -o garibaldi.png
  levelwright export infection.iso \"Mac Anu\" --crisis -o mac-anu.glb")]
pub struct Args {
    /// A disc image, folder, archive or level file; `demo:` is the built-in demo
    path: PathBuf,

    /// The level's name or its file's stem, as `levels` lists them [default: the only one]
    level: Option<String>,

    /// The file to write: .glb for 3D; .png or .svg for a plan coloured by surface type
    #[arg(short, long, value_name = "OUT.glb")]
    output: PathBuf,

    /// The width of a .png or .svg [default: to suit the level]
    #[arg(long, value_name = "PIXELS", value_parser = width_parser)]
    width: Option<u32>,

    /// Add layers that the game does not draw, such as collision, routes or spawns, or `all`
    #[arg(long, value_name = "LAYER", value_delimiter = ',')]
    with: Vec<String>,

    /// Leave out layers, such as objects or water
    #[arg(long, value_name = "LAYER", value_delimiter = ',')]
    without: Vec<String>,

    /// Which layout to build, in hexadecimal [default: 0]
    #[arg(long, help_heading = "Pikmin 2 floors")]
    seed: Option<Seed>,

    /// The rules to generate by [default: the cave's own]
    #[arg(long, value_parser = ["story", "challenge", "battle"], ignore_case = true, help_heading = "Pikmin 2 floors")]
    mode: Option<String>,

    /// Generate as a romhack that patches out the game's limits does, such as Colossal Caverns
    #[arg(long, help_heading = "Pikmin 2 floors")]
    lift_limits: bool,

    /// How many steps to divide each side of a terrain patch into
    #[arg(long, value_name = "N", help_heading = "SSX Tricky courses")]
    detail: Option<u32>,

    /// Build the town's crisis version
    #[arg(long, conflicts_with = "save", help_heading = ".hack towns")]
    crisis: bool,

    /// Build the version that this saved game would show
    #[arg(long, value_name = "FILE", help_heading = ".hack towns")]
    save: Option<PathBuf>,

    #[command(flatten)]
    tables: TablesOption,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let is_glb = args
        .output
        .extension()
        .is_some_and(|own| own.eq_ignore_ascii_case("glb"));
    let picture = PictureFormat::of(&args.output);
    ensure!(
        is_glb || picture.is_some(),
        "the output's name must end in .glb, .png or .svg: {}",
        args.output.display()
    );
    ensure!(
        !is_glb || args.width.is_none(),
        "--width is for a .png or .svg"
    );
    let project = args.tables.apply(context.open(Some(&args.path))?);
    let level = project.level(args.level.as_deref())?;
    args.warn_of_idle_options(&level);
    let mut scene = project.scene(&level, &args.options())?;
    args.choose_layers(&mut scene)?;
    scene.warnings.iter().for_each(messages::warning);
    let bytes = match picture {
        Some(format) => format.encode(&levelwright::maps::plan(&scene, args.width))?,
        None => scene.to_glb()?,
    };
    output::deliver(&bytes, Some(&args.output), &project)?;

    let (file, triangles) = (args.output.display().to_string(), scene.triangle_count());
    if context.json {
        let shown = scene.layers.iter().filter(|layer| layer.visible);
        let layers: Vec<_> = shown.map(|layer| &layer.name).collect();
        let warnings: Vec<_> = (scene.warnings.iter())
            .map(|warning| json!({"file": warning.place(), "message": warning.message}))
            .collect();
        let summary = json!({
            "level": level.id, "output": file, "bytes": bytes.len(), "triangles": triangles,
            "layers": layers, "warnings": warnings,
        });
        let mut out = output::stdout();
        output::json_line(&mut out, &summary)?;
        out.flush()?;
    } else {
        let seed = scene.extras.get("seed").and_then(|seed| seed.as_str());
        let seed = seed
            .map(|seed| format!(", seed {seed}"))
            .unwrap_or_default();
        let triangles = counted(triangles, "triangle");
        messages::status(format_args!(
            "Wrote {file}: {}{seed}, {triangles}",
            level.title
        ));
    }
    Ok(Outcome::Done)
}

impl Args {
    fn options(&self) -> LevelOptions {
        let mut options = LevelOptions::default();
        options.seed = self.seed.map(Seed::get);
        options.mode = self.mode.clone();
        options.lift_limits = self.lift_limits;
        options.detail = self.detail;
        options.crisis = self.crisis;
        options.save = self.save.clone();
        options.with = self
            .with
            .iter()
            .map(|layer| layer.trim().to_lowercase())
            .collect();
        options
    }

    fn warn_of_idle_options(&self, level: &Level) {
        let given = [
            ("seed", self.seed.is_some()),
            ("mode", self.mode.is_some()),
            ("lift_limits", self.lift_limits),
            ("detail", self.detail.is_some()),
            ("crisis", self.crisis),
            ("save", self.save.is_some()),
            ("tables", self.tables.is_given()),
        ];
        for (option, is_given) in given {
            if is_given && !level.options.contains(&option) {
                messages::warning(format_args!(
                    "--{} does nothing for this {}",
                    option.replace('_', "-"),
                    level.kind
                ));
            }
        }
    }

    fn choose_layers(&self, scene: &mut Scene) -> Result<()> {
        for (names, visible) in [(&self.with, true), (&self.without, false)] {
            for name in names.iter().map(|name| name.trim()) {
                if visible && name.eq_ignore_ascii_case("all") {
                    scene
                        .layers
                        .iter_mut()
                        .for_each(|layer| layer.visible = true);
                } else {
                    scene.set_visible(name, visible)?;
                }
            }
        }
        Ok(())
    }
}
