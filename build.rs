//! Lists the console's files for `src/http/pages` to embed, and tells the code how it is being optimised.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=console");
    println!("cargo::rustc-env=OPT_LEVEL={}", env::var("OPT_LEVEL").expect("Cargo sets it"));

    let mut assets = Vec::new();
    find_assets(Path::new("console"), &mut assets)?;
    assets.sort();
    let out_dir = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&out_dir).join("assets.rs"), format!("assets!{assets:?}"))
}

/// Adds the path, within `console/`, of each script, style sheet and image in `folder`.
fn find_assets(folder: &Path, assets: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_assets(&path, assets)?;
        } else if path.extension().is_some_and(|it| it == "js" || it == "css" || it == "svg") {
            assets.push(path.strip_prefix("console").expect("it is inside").display().to_string());
        }
    }
    Ok(())
}
