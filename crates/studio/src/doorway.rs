//! Handing the page's address to a browser without showing it to the computer's other users.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

/// How long the slowest browser gets to start.
const LIFETIME: Duration = Duration::from_secs(120);

/// Writes a short-lived page, which only this user can read, that sends a browser on to `url`.
pub fn to(url: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new()
        .prefix("levelwright-")
        .suffix(".html")
        .tempfile()?;
    write!(
        file,
        "<!doctype html>\n<meta charset=\"utf-8\">\n<title>Levelwright</title>\n\
         <meta http-equiv=\"refresh\" content=\"0; url={url}\">\n\
         <p><a href=\"{url}\">Open the studio</a></p>\n"
    )?;
    let file = file.into_temp_path();
    let path = file.to_path_buf();
    std::thread::spawn(move || {
        std::thread::sleep(LIFETIME);
        drop(file);
    });
    Ok(path)
}
