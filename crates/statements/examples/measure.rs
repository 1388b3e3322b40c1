//! Counts how many statements in each folder are read with no warning, and times the slowest.
//!
//!     cargo run --release -p gridjudge-statements --example measure -- [--show] [--generate] FOLDER...
//!
//! `--show` prints every result, and `--generate` also draws an input from each sure one.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use gridjudge_spec::description::Spec;
use gridjudge_statements::{DescribeError, Doubt, Extraction, describe};
use itertools::Itertools;

fn main() -> io::Result<()> {
    let (flags, folders): (Vec<_>, Vec<_>) =
        env::args().skip(1).partition(|word| word.starts_with("--"));

    folders
        .iter()
        .try_for_each(|folder| measure(Path::new(folder), &flags))
}

fn outcome(result: &Result<Extraction, DescribeError>) -> &'static str {
    match result {
        Ok(reading) if reading.doubts.is_empty() => "sure",
        Ok(reading) if reading.doubts[0] == Doubt::Drafted => "drafted",
        Ok(reading) if reading.refused_samples().count() > 0 => "refusing",
        Ok(_) => "warned",
        Err(DescribeError::Interactive) => "interactive",
        Err(DescribeError::NothingToRead) => "inputless",
        Err(_) => "unreadable",
    }
}

fn measure(folder: &Path, flags: &[String]) -> io::Result<()> {
    let show = flags.iter().any(|flag| flag == "--show");
    let generate = flags.iter().any(|flag| flag == "--generate");
    let paths: Vec<_> = fs::read_dir(folder)?
        .map_ok(|entry| entry.path())
        .try_collect()?;
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    let mut times: Vec<(Duration, &Path)> = Vec::new();
    for path in paths.iter().sorted() {
        let statement = fs::read_to_string(path)?;
        let start = Instant::now();
        let result = describe(Some(&statement), &[]);
        times.push((start.elapsed(), path));
        let outcome = outcome(&result);
        *counts.entry(outcome).or_default() += 1;
        let text = result.map_or_else(|why| format!("{why}\n"), |reading| reading.text);
        if show {
            print!("== {} {outcome}\n{text}", path.display());
        }
        if generate
            && outcome == "sure"
            && let Err(error) = Spec::parse(&text).and_then(|spec| spec.ensure_possible())
        {
            *counts.entry("sure but unsatisfiable").or_default() += 1;
            println!("{}: {error}", path.display());
        }
    }
    let share = 100.0 * counts.get("sure").map_or(0.0, |sure| *sure as f64) / paths.len() as f64;
    println!(
        "{}: {share:.1}% sure of {}: {counts:?}",
        folder.display(),
        paths.len()
    );
    times.sort();
    if let (Some((median, _)), Some((slowest, path))) = (times.get(times.len() / 2), times.last()) {
        println!(
            "  median {median:.1?}, slowest {slowest:.1?} ({})",
            path.display()
        );
    }
    Ok(())
}
