//! Writes the JavaScript that loads a built engine: `bind ENGINE.wasm FOLDER`.
//!
//! It does the work of the `wasm-bindgen` program. `Cargo.lock` holds it to the library's version,
//! as it must be, and so there is nothing to install.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args_os().skip(1);
    let (engine, folder) = (paths.next().zip(paths.next())).ok_or("name an engine and a folder")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).out_name("levelwright");
    bindgen.remove_name_section(true);
    Ok(bindgen.web(true)?.typescript(false).generate(folder)?)
}
