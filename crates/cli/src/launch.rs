//! Being started from a file manager: by a double-click, or by a drop on the program.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::messages;

/// What a file manager asked for.
pub struct Launch {
    dropped: Vec<OsString>,
}

impl Launch {
    /// A double-click gives no arguments, and a drop gives only full paths. A script that names no
    /// command has no terminal, and still gets the help.
    pub fn detect() -> Option<Self> {
        let dropped: Vec<_> = std::env::args_os().skip(1).collect();
        let is_dropped =
            |path: &OsString| Path::new(path).is_absolute() && Path::new(path).exists();
        (dropped.iter().all(is_dropped) && io::stdout().is_terminal()).then_some(Self { dropped })
    }

    /// The command that it stands for.
    pub fn arguments(&self) -> Result<Vec<OsString>> {
        ensure!(
            self.dropped.len() <= 1,
            "the studio opens one disc, folder or file at a time; drop just one, or the folder that holds them"
        );
        let command = ["levelwright", "view"].map(OsString::from);
        Ok([&command[..], &self.dropped].concat())
    }

    /// Keeps an error on screen. Windows closes the window that it made as soon as the program ends.
    pub fn wait_for_reader(&self) {
        if cfg!(windows) && io::stdin().is_terminal() {
            messages::status("Press Enter to close.");
            // If nothing can be typed, there is nothing to wait for.
            let _ = io::stdin().read_line(&mut String::new());
        }
    }
}
