use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridjudge_judge::{LaunchMode, Options, Worker, files, own_test};
use gridjudge_packages::load::{self, Purpose};

use crate::cli::AddTest;
use crate::console;

pub fn run(args: AddTest) -> Result<u8> {
    ensure!(
        args.dir.is_dir(),
        "{} is not a folder",
        files::name_of(&args.dir)
    );
    let monitor = console::monitor();
    // So that a folder with the name of a bundled problem is taken for a folder.
    let folder = args.dir.join("");
    let problem = load::for_purpose(&folder, &Options::default(), Purpose::Running, &monitor)?;
    let is_typed = |path: &Path| files::is_stdin(path) && std::io::stdin().is_terminal();
    let read = |path: &Path, prompt: &str| {
        if is_typed(path) {
            console::prompt(prompt);
        }
        own_test::read(path)
    };
    let answer = args.answer.or(is_typed(&args.input).then(|| "-".into()));
    ensure!(
        is_typed(&args.input)
            || !(files::is_stdin(&args.input) && answer.as_deref().is_some_and(files::is_stdin)),
        "a pipe can hold the input or the answer, not both"
    );
    let input = read(&args.input, "Type or paste the input")?
        .context("the input is empty, so no test was added")?;
    let input = own_test::validated(
        &problem,
        &mut Worker::new(&monitor, LaunchMode::Quick),
        input,
    )?;
    let answer = answer.map(|path| read(&path, "Now the answer, if you know it"));
    let answer = answer.transpose()?.flatten();
    let added = own_test::add(&problem, args.name.as_deref(), &input, answer.as_deref())?;
    let names = Vec::from_iter(added.iter().map(|path| files::short_name_of(path)));
    console::print(&format!("added {}\n", names.join(" and ")))?;
    if answer.is_none() {
        console::note("it has no answer, so judging it takes a brute force or a checker");
    }
    Ok(0)
}
