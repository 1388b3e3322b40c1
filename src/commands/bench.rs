use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use gridjudge_checker::Strictness;
use gridjudge_runner::interrupt;
use itertools::Itertools;

use crate::bench::{Benchmark, Entrant, Rung, plot::Plot, report};
use crate::cli::{Bench, SolutionArgs};
use crate::console;
use crate::files;
use crate::judging::Solution;
use crate::picture;
use crate::task::{Purpose, Task};

pub fn run(args: Bench) -> Result<u8> {
    interrupt::install()?;
    let plot = picture::destination(&args.output)?;
    let task = Task::new(
        &args.problem.name,
        args.problem.large,
        args.run.clone(),
        &args.folder,
        Purpose::Judging,
    )?;
    let rungs = match task.folder {
        None => ladder(&task, &args.sizes)?,
        Some(_) => tests_by_size(&task, &args.sizes)?,
    };
    let sources = args.solutions.iter().map(|path| SolutionArgs {
        path: Some(path.clone()),
        command: Vec::new(),
    });
    let command = (!args.command.is_empty()).then(|| SolutionArgs {
        path: None,
        command: args.command.clone(),
    });
    let mut named: Vec<_> = sources.chain(command).collect();
    if task.folder.is_none() || named.is_empty() {
        named.insert(0, SolutionArgs::default());
    }
    // A file's own name is enough, unless two have the same.
    let short = |named: &SolutionArgs| match named.path.as_deref().and_then(Path::file_name) {
        Some(name) => files::name_of(name.as_ref()),
        None => named.name(),
    };
    let label = if named.iter().map(short).all_unique() {
        short
    } else {
        |named: &SolutionArgs| named.name()
    };
    let enter = |named: &SolutionArgs| {
        Ok(Entrant::new(
            label(named),
            Solution::build(&task, named, false)?,
        ))
    };
    let entrants = named.iter().map(enter).collect::<Result<_>>()?;
    let benchmark = Benchmark::run(&task, rungs, entrants, args.runs)?;
    if let Some((format, destination)) = plot {
        destination.write(&format.render(&task.name, &Plot::new(&benchmark))?)?;
    }
    match args.json {
        true => console::print_json(&report::json(&benchmark))?,
        false => console::print(&report::text(&benchmark))?,
    }
    Ok(benchmark.verdict().exit_status())
}

/// One case of each size, the same on every run.
fn ladder(task: &Task, asked: &[u64]) -> Result<Vec<Rung>> {
    let problem = task
        .bundled()
        .ok_or(anyhow!("only a bundled problem has a ladder of sizes"))?;
    let mut sizes = if asked.is_empty() {
        problem.ladder(task.scale)
    } else {
        asked.to_vec()
    };
    sizes.sort_unstable();
    sizes.dedup();
    let rung = |size| {
        task.ensure_size("--sizes", size)?;
        let space = problem.space(task.scale, Some(size));
        let input = space.pack(&[space.largest(0).map_err(|why| anyhow!(why))?]);
        let valid = problem.validate(&mut input.as_bytes(), task.scale, Strictness::Strict)?;
        Ok(Rung::new(
            size.to_string(),
            Some(size),
            valid.cells,
            input.into(),
        ))
    };
    sizes.into_iter().map(rung).collect()
}

fn tests_by_size(task: &Task, asked: &[u64]) -> Result<Vec<Rung>> {
    ensure!(
        asked.is_empty(),
        "--sizes needs a bundled problem; a folder is timed on its tests"
    );
    let rung = |entry: crate::task::tests::TestEntry| {
        let test = entry.load(task)?;
        Ok(Rung::new(entry.name, None, test.input.len() as u64, test))
    };
    let mut rungs = task
        .own_tests()?
        .into_iter()
        .map(rung)
        .collect::<Result<Vec<_>>>()?;
    ensure!(
        !rungs.is_empty(),
        "there are no tests in {} to time",
        task.name
    );
    rungs.sort_by_key(|rung| rung.work);
    Ok(rungs)
}
