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
        for (kind, path) in [("Tuned", tuned), ("Plain", plain)] {
            let module = format!("{kind}_{id}").replace('-', "_").to_lowercase();
            // As a module, a program's `main` is never called.
            writeln!(code, "#[allow(dead_code)] #[path = {path:?}] mod {module};")?;
            let solver = format!("Solver::{kind}({module}::solve)");
            let fields = format!("id: {id:?}, source: include_str!({path:?}), solver: {solver}");
            writeln!(solutions, "Solution {{ {fields} }},")?;
        }
    }
    let mut modules = String::new();
    for (name, path) in rust_files(&src)? {
        writeln!(modules, "({name:?}, include_str!({path:?})),")?;
    }
    writeln!(code, "static SOLUTIONS: &[Solution] = &[{solutions}];")?;
    writeln!(code, "static MODULES: &[(&str, &str)] = &[{modules}];")?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("listing.rs"), code)?;
    Ok(())
}
