//! Notes on flags that a command accepts, but that have no effect beside the others that were given.

use gridjudge_judge::files::Overwrite;

use crate::cli::*;
use crate::console::note;

pub fn mention(command: &Command) {
    if let Command::Judge(Judge { folder, .. })
    | Command::Bench(Bench { folder, .. })
    | Command::Check(Check { folder, .. }) = command
        && folder.generator.is_some()
    {
        note("--gen has no effect here: only `fuzz` and `gen` make inputs");
    }
    match command {
        Command::Judge(Judge { report, .. })
        | Command::Fuzz(Fuzz { report, .. })
        | Command::Verify(Verify { report, .. })
            if report.force == Overwrite::Any && report.page.is_none() =>
        {
            note("--force has no effect without --report");
        }
        Command::Bench(Bench { output, .. })
        | Command::Export(Export { output, .. })
        | Command::Describe(Describe { output, .. })
        | Command::Show(Show { output, .. })
        | Command::Go(Go { output, .. })
            if output.force == Overwrite::Any && output.file.is_none() =>
        {
            note("--force has no effect without -o");
        }
        Command::Judge(args) if args.show && args.report.json && args.report.page.is_none() => {
            note("--show has no effect on --json, which always has each test's standard error");
        }
        Command::Check(args) if args.output.is_none() && sets_jury(&args.folder) => {
            note("with no output to check, the flags for judging one have no effect");
        }
        Command::Gen(args) if sets_jury(&args.folder) => {
            note("the flags for judging an output have no effect on `gen`");
        }
        _ => {}
    }
}

fn sets_jury(folder: &FolderArgs) -> bool {
    folder.protocol.is_some() || folder.clone().options(RunArgs::default()).sets_jury()
}
