//! Embeds each problem's tests, so that an installed binary needs no checkout.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `cargo package` follows the link, which in a checkout on Windows may be a plain file.
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let places = ["testdata", "../../testdata"].map(|name| root.join(name));
    let testdata = places.into_iter().find(|folder| folder.is_dir());
    let testdata = testdata.ok_or("the folder testdata is missing")?;
    println!("cargo:rerun-if-changed={}", testdata.display());
    let mut rows = String::new();
    for problem in entries(&testdata)? {
        for folder in ["tests", "large"] {
            for path in entries(&problem.join(folder))? {
                let (id, name) = (problem.file_name(), path.file_stem());
                if let (Some(id), Some(name)) = (id, name)
                    && path.extension().is_some_and(|extension| extension == "in")
                {
                    let input = format!("include_bytes!({path:?})");
                    let fields = format!("problem: {id:?}, name: {name:?}, folder: {folder:?}");
                    writeln!(rows, "Embedded {{ {fields}, input: {input} }},")?;
                }
            }
        }
    }
    let listing = Path::new(&env::var("OUT_DIR")?).join("tests.rs");
    Ok(fs::write(listing, format!("&[{rows}]"))?)
}
