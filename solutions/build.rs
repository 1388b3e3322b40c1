//! Lists the sources, so that a new binary or module needs no registration.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn rust_files(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().and_then(|name| name.to_str());
        if let Some(stem) = name.and_then(|name| name.strip_suffix(".rs")) {
            files.push((stem.to_owned(), path.clone()));
        }
    }
    files.sort();
    Ok(files)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo:rerun-if-changed=src\ncargo:rerun-if-changed=plain");
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let src = root.join("src");
    let mut code = String::new();
    let mut solutions = String::new();
    for (id, tuned) in rust_files(&src.join("bin"))? {
        let plain = root.join("plain").join(format!("{id}.rs"));
        write!(solutions, "Entry {{ id: {id:?},")?;
        for (kind, path) in [("tuned", tuned), ("plain", plain)] {
            let module = format!("{kind}_{}", id.replace('-', "_"));
            // As a module, a program's `main` is never called.
            writeln!(
                code,
                "#[allow(dead_code)] #[path = {path:?}] pub mod {module};"
            )?;
            write!(
                solutions,
                "{kind}: (include_str!({path:?}), {module}::solve),"
            )?;
        }
        writeln!(solutions, "}},")?;
    }
    let mut modules = String::new();
    for (name, path) in rust_files(&src)? {
        writeln!(modules, "({name:?}, include_str!({path:?})),")?;
    }
    writeln!(code, "pub static SOLUTIONS: &[Entry] = &[{solutions}];")?;
    writeln!(code, "pub static MODULES: &[(&str, &str)] = &[{modules}];")?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("listing.rs"), code)?;
    Ok(())
}
