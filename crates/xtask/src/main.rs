//! The project's chores, as `cargo xtask`. None of this is shipped.

mod archive;
mod art;
mod cargo;
mod checkout;
mod demo;
mod notices;
mod pack;
mod web;

use std::io::{self, Write};

use anyhow::Result;
use clap::Parser;

/// Levelwright's chores. Each prints the path of what it made
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the release archive for this system, in target/dist
    Archive(archive::Args),
    /// Bake the built-in demo from its art
    Demo,
    /// Build the studio as a static web site, in target/web
    Web(web::Args),
}

fn main() -> Result<()> {
    let made = match Task::parse() {
        Task::Archive(args) => archive::build(&args)?,
        Task::Demo => demo::bake()?,
        Task::Web(args) => web::build(&args)?,
    };
    Ok(writeln!(io::stdout(), "{}", made.display())?)
}
