use std::io::IsTerminal;

use anyhow::Result;
use gridjudge_judge::files::{self, Destination};
use gridjudge_judge::statement;
use gridjudge_judge::units::counted;

use crate::cli::Describe;
use crate::console;

pub fn run(args: Describe) -> Result<u8> {
    if files::is_stdin(&args.statement) && std::io::stdin().is_terminal() {
        console::prompt("Paste the statement");
    }
    let reading = statement::describe(&args.statement, &console::monitor())?;
    let file = args.output.file.filter(|path| !files::is_stdin(path));
    match &file {
        Some(path) => Destination::replacing(path, args.output.force, |_| false)
            .write(reading.text.as_bytes())?,
        None => console::print_raw(&reading.text)?,
    }
    for doubt in &reading.doubts {
        console::warning(&doubt.to_string());
    }
    if let Some(path) = file {
        let samples = counted(reading.samples as u64, "sample");
        console::say(&format!(
            "wrote {}, which fits {} of {samples}",
            files::name_of(&path),
            reading.samples - reading.refused_samples().count()
        ));
    }
    Ok(0)
}
