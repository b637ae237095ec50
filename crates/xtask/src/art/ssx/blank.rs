//! The files beside a course in which nothing is placed yet.

use levelwright_ssx::name_hash;
use serde_json::{Value, json};

/// The dump of a `.ltg`.
pub(super) fn grid() -> Value {
    json!({
        "world": {"min": [0, 0, 0], "max": [0, 0, 0], "centre": [0, 0, 0]},
        "cell_size": 10_000, "sub_cell_size": 2500, "columns": 0, "rows": 0, "cells": [],
    })
}

/// The dump of an `.ssf`: SSX-Library's version, and the count and offset of five empty lists of
/// scripts and shapes. The three tables that follow the course are filled in on writing.
pub(super) fn behaviour() -> Value {
    let header = [
        "00021e0000151000a69bc43b",
        &"000000004c000000".repeat(5),
        &"00".repeat(24),
    ];
    json!({"properties": [], "instances": [], "splines": [], "rest": header.concat()})
}

/// A `.map` that names only the models.
pub(super) fn names(models: &[&str]) -> String {
    let block = |name: &str, rows: &str| {
        format!("###\n### {name} BEGIN\n###\n{rows}\n###\n### {name} END\n###\n\n")
    };
    let row = |(index, name): (usize, &&str)| {
        format!("{name:<82}{index:<10}{:<10}{:<10x}\n", 1, name_hash(name))
    };
    let rows = String::from_iter(models.iter().enumerate().map(row));
    let empty = [
        "PATCHES",
        "INTERNAL INSTANCES",
        "SPLINES",
        "LIGHTS",
        "PARTICLE INSTANCES",
    ];
    let empty = empty.map(|name| block(name, "")).concat();
    format!(
        "###\n### MAP FILE\n###\n\n{}{empty}",
        block("MODELS", &rows)
    )
}
