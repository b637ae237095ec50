//! The page's types are the library's.

use std::{env, fs};

#[test]
fn the_pages_types_are_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/lib/api.d.ts");
    let generated = levelwright::api::typescript();
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(path)
            .unwrap()
            .lines()
            .eq(generated.lines()),
        "web/lib/api.d.ts is stale; renew it with `UPDATE_TYPES=1 cargo test --workspace --test studio types`"
    );
}
