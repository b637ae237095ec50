//! The demo's parameter files. The values are made up.

use levelwright_core::{Result, json};
use serde_json::{Value, json};

use crate::archive;
use crate::files::{Animations, Layout, Parameters, Pellets};
use crate::stream::Writer;

pub fn files() -> Result<Vec<(String, Vec<u8>)>> {
    let captain = build::<Parameters>(&json!({
        "file": "parms/naviMgr.bin",
        "global": {"s00": 0.9, "s03": 0.25},
        "local": {"p00": 32, "p01": 110, "p04": 185, "p42": 1},
    }))?;
    let clock = build::<Parameters>(&json!({
        "file": "parms/gamePrms.bin",
        "local": {"t00": 6, "t01": 19.5, "p00": 32, "x98": "Levelwright demo"},
    }))?;
    let boss = build::<Parameters>(&json!({
        "file": "bosses/kogane/parms.bin",
        "global": {"s00": 0.8},
        "shared": {"b00": 260, "b10": 1250, "i00": 6},
        "local": {},
    }))?;
    let pellets = build::<Pellets>(&json!({
        "pellets": [pellet("acorn", "acrn", 2, 4), pellet("pine cone", "cone", 8, 14)],
    }))?;
    let animations = build::<Animations>(&json!({
        "version": 1,
        "local": {"a00": 2, "a01": "bosses/kogane/motion"},
        "animations": [
            {"name": "doze.dca", "parameters": {"p00": 5, "spd": 12}, "frames": [0, 48]},
            {"name": "scuttle.dca", "parameters": {"p00": 5, "spd": 45}, "frames": [0, 18]},
        ],
    }))?;
    let [data, index] = archive::pack(&[
        ("bosses/kogane/parms.bin", boss.clone()),
        ("bosses/kogane/anims.bin", animations),
    ])?;
    let files = [
        ("parms/naviMgr.bin", captain),
        ("parms/gamePrms.bin", clock),
        ("parms/pelMgr.bin", pellets),
        ("bosses/kogane/parms.bin", boss),
        ("archives/bosses.arc", data),
        ("archives/bosses.dir", index),
    ];
    Ok(files
        .map(|(path, bytes)| (format!("dataDir/{path}"), bytes))
        .into())
}

fn pellet(name: &str, id: &str, fewest: i32, most: i32) -> Value {
    json!({
        "parameters": {"x99": name, "p01": fewest, "p02": most, "p06": most},
        "model_id": id, "pellet_id": id, "spare_id": "none", "joint": -1,
    })
}

fn build<L: Layout>(dump: &Value) -> Result<Vec<u8>> {
    let mut out = Writer::default();
    json::from_value::<L>(dump)?.write(&mut out)?;
    Ok(out.0)
}
