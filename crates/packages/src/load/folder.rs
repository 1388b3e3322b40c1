//! A user's folder of tests, with its `gridjudge.toml` and `input.spec` if it has them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use gridjudge_judge::test_set::TestSet;
use gridjudge_judge::test_set::saved::Failures;
use gridjudge_judge::tool::VALIDATOR;
use gridjudge_judge::units::MB;
use gridjudge_judge::{
    Description, Inputs, Monitor, Options, Problem, ProblemLimits, Tool, Validator, Verifier, files,
};
use gridjudge_runner::{Limits, reads};

use super::inherited::Inherited;
use super::named_files::{chosen, generator, named_tool};
use super::settings::{DESCRIPTION_FILE, FILE_NAME, OUTPUT_FILE, Settings};
use super::{confine, folder_jury};
use crate::load::named_files::read_spec_file;

pub fn load(folder: &Path, options: &Options, monitor: &Monitor) -> Result<Problem> {
    // A watcher must see these when they are first written.
    for name in [FILE_NAME, DESCRIPTION_FILE, OUTPUT_FILE] {
        reads::note(&folder.join(name));
    }
    let mut settings = Settings::read(folder)?;
    if folder.join(DESCRIPTION_FILE).exists() {
        settings.spec.get_or_insert(DESCRIPTION_FILE.into());
    }
    let stated = Limits {
        time: Duration::from_millis(settings.time_limit_ms.map_or(2000, |ms| ms.0)),
        memory_bytes: settings.memory_limit_mb.map_or(256, |mb| mb.0) * MB,
        output_bytes: settings.output_limit_mb.map_or(256, |mb| mb.0) * MB,
    };
    let mut limits =
        ProblemLimits::new(stated, settings.url.as_deref().unwrap_or_default(), options);
    let toolchains = confine::toolchains(Some(folder), &Inherited::of(folder, monitor)?, options)?;
    let set_time = settings
        .helper_time_limit_ms
        .map(|ms| Duration::from_millis(ms.0));
    limits.tool_time = limits.tool_time.or(set_time);
    let tool_limits = limits.for_tools();
    let tool = |role, path| named_tool(role, path, &toolchains, tool_limits);

    let mut inputs = inputs(folder, &settings, options, &tool, monitor)?;
    let jury = folder_jury::assemble(folder, &settings, options, &tool, monitor)?;
    let board = match jury.verifier {
        Verifier::Board(board) => Some(board),
        _ => None,
    };
    (inputs.board, limits.growing_with) = (board, board);
    let test_set = TestSet {
        folder: Some(folder.to_owned()),
        not_tests: [&jury.input_file, &jury.output_file]
            .into_iter()
            .flatten()
            .cloned()
            .collect(),
        samples_are_transcripts: settings.interactive,
        failures: Failures::in_folder(folder, board),
        ..TestSet::default()
    };
    Ok(Problem {
        url: settings.url.clone(),
        inputs,

        ..Problem::new(files::name_of(folder), limits, toolchains, jury, test_set)
    })
}

pub fn inputs(
    folder: &Path,
    settings: &Settings,
    options: &Options,
    tool: &dyn Fn(&'static str, PathBuf) -> Tool,
    monitor: &Monitor,
) -> Result<Inputs> {
    let spec = chosen(folder, &options.spec, &settings.spec);
    let validator = chosen(folder, &options.validator, &settings.validator);
    Ok(Inputs {
        description: spec
            .map(|it| Description::parse(read_spec_file(&it, monitor)?))
            .transpose()?,
        validators: Vec::from_iter(validator.map(|it| Validator::of_user(tool(VALIDATOR, it)))),
        generator: match (&options.generator, &settings.generator, &options.spec) {
            (Some(command), ..) => Some(generator("".as_ref(), command, tool)?),
            // A description named on the command line outranks the folder's generator.
            (None, Some(command), None) => Some(generator(folder, command, tool)?),
            _ => None,
        },
        ..Inputs::default()
    })
}
