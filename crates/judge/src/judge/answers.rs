//! The brute force's answers to saved failures, kept in the cache. A brute force is slow, and each
//! run of `judge` would ask it the same again.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gridjudge_runner::Language;
use walkdir::WalkDir;

use crate::files;
use crate::jury::AnswerStatus;
use crate::pool::Worker;
use crate::problem::Problem;
use crate::store::{self, Key};
use crate::test::{Test, Text};
use crate::tool::Tool;

pub fn fetch(problem: &Problem, worker: &mut Worker, test: &mut Test) -> Result<AnswerStatus> {
    let jury = &problem.jury;
    let brute = jury.brute.as_ref().filter(|_| test.answer_is_provisional);
    let Some((brute, folder)) = brute.and_then(|it| Some((it, folder(problem, it, worker, test)?)))
    else {
        return jury.fetch_answer(worker, test, Duration::MAX);
    };
    let (answer, timed_out) = (folder.join("answer"), folder.join("timed-out"));
    if answer.exists() {
        test.answer = Some(Text::read(worker, &answer)?);
        return Ok(AnswerStatus::Settled);
    }
    // The cache only saves time, so failing to write to it is no error.
    let mut why_none = fs::read_to_string(&timed_out)
        .ok()
        .filter(|_| test.is_optional);
    if why_none.is_none() {
        match (
            jury.run_brute(brute, worker, test, Duration::MAX)?,
            &test.answer,
        ) {
            (Ok(_), Some(new)) => drop(files::stream_new(&answer, new.reader())),
            (Err(error), _) if test.is_optional => {
                if error.tool_timed_out() {
                    let _ = fs::write(&timed_out, &error.message);
                }
                why_none = Some(error.message);
            }
            (Err(error), _) => return Ok(AnswerStatus::Failed(error)),
            (Ok(_), None) => {}
        }
    }
    // The answer that was saved with the failure stands, if there is one.
    Ok(match (why_none, &test.answer) {
        (Some(why), None) => AnswerStatus::Unavailable(format!("it has no answer: {why}").into()),
        _ => AnswerStatus::Settled,
    })
}

/// Named for all that the answer depends on. `None` if not all of that is known.
fn folder(problem: &Problem, brute: &Tool, worker: &Worker, test: &Test) -> Option<PathBuf> {
    let (jury, program) = (&problem.jury, &brute.built(&worker.monitor).ok()?.program);
    Language::of(&brute.path)?;
    let options = problem.toolchains.for_tool(&brute.path);
    let imports = gridjudge_bundle::imports(&brute.path, &options).ok();
    let imports = imports.filter(|it| !it.has_unknown)?;
    let setting = (
        brute.limits,
        jury.args(test),
        &jury.input_file,
        &jury.output_file,
    );
    let mut key = Key::default()
        .with(format!(
            "{setting:?} {:?} {:?}",
            options.compiler, options.flags
        ))
        .with(store::sha256(test.input.reader()).ok()?);
    for part in program.files().chain(imports.files) {
        for file in WalkDir::new(part).sort_by_file_name().into_iter().flatten() {
            key = key.with_contents_of(file.path());
        }
    }
    store::folder(store::DATA, &key, |_| Ok(())).ok()
}
