//! How a plain folder is judged where the user has not said: by a checker or an interactor that
//! its file's name points out, or else as the statement allows.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use gridjudge_checker::Comparison;
use gridjudge_judge::note::Unfit;
use gridjudge_judge::{
    Captured, Compare, Jury, LaunchMode, Monitor, Note, Ruling, Test, Verifier, Worker, files,
    statement,
};
use gridjudge_runner::reads;
use itertools::Itertools;

use super::named_files::named_tool;
use super::programs::{self, CHECKER_WORDS, INTERACTOR_WORDS};
use super::settings::Settings;
use super::{Loading, Purpose, folder_jury};

/// A stress script may loop for ever, and a checker needs far less than this for a sample.
const TRIAL_TIME: Duration = Duration::from_secs(2);

impl Loading<'_> {
    pub(super) fn find_jury(&mut self, solution: Option<&Path>) -> Result<()> {
        let judges = !matches!(self.purpose, Purpose::Running | Purpose::Generating);
        if judges && self.find_output_spec(solution)? {
            return Ok(());
        }
        let (Some(folder), None, true) = (self.root.clone(), &self.problem.recognised, judges)
        else {
            return Ok(());
        };
        let settings = Settings::read(&folder)?;
        let compare = self.options.compare.or(settings.compare);
        if compare.is_none() && self.options.tolerance.is_none() && settings.tolerance.is_none() {
            self.find_program(&folder, &settings, solution)?;
        }
        if let Verifier::Compare(comparison) = self.problem.jury.verifier
            && !matches!(compare, Some(Compare::Tokens | Compare::Exact))
            && let Some((path, rules)) = statement::answer_rules(&self.problem, solution)
        {
            reads::note(&path);
            let jury = &mut self.problem.jury;
            jury.several_answers = rules.allows_several.then(|| files::short_name_of(&path));
            if rules.ignores_case {
                jury.verifier = Verifier::Compare(match comparison {
                    Comparison::Tokens => Comparison::YesNoInAnyCase,
                    Comparison::Float(tolerance) => Comparison::CaseBlindFloat(tolerance),
                    other => other,
                });
            }
        }
        Ok(())
    }

    fn find_program(
        &mut self,
        folder: &Path,
        settings: &Settings,
        solution: Option<&Path>,
    ) -> Result<()> {
        let (problem, monitor, mut options) = (&self.problem, self.monitor, self.options.clone());
        // Whoever needs the tests will say what is wrong with them.
        let listing = problem.test_set.list(solution, &Monitor::silent());
        let (Ok(listing), None) = (listing, &problem.jury.interactor) else {
            return Ok(());
        };
        let named = |role| programs::named_for(role, folder, solution, listing.one_of_several());
        let tool =
            |role, path| named_tool(role, path, &problem.toolchains, problem.limits.for_tools());
        let assemble =
            |options: &_| folder_jury::assemble(folder, settings, options, &tool, monitor);

        let (role, file) = match (&named(INTERACTOR_WORDS)[..], &named(CHECKER_WORDS)[..]) {
            ([file], _) if problem.jury.brute.is_none() => {
                ("interactor", options.interactor.insert(file.clone()))
            }
            (_, [file]) if problem.jury.only_compares() => {
                ("checker", options.checker.insert(file.clone()))
            }
            _ => return Ok(()),
        };
        let name = files::name_of(file);
        self.tried = Some(file.clone());
        let worker = &mut Worker::new(monitor, LaunchMode::Quick);
        let by_answer = listing.found.iter().sorted_by_key(|it| it.lacks_answer());
        let test = by_answer
            .flat_map(|it| it.load(worker, &problem.inputs))
            .next();
        let objection = try_out(assemble(&options)?, worker, test.unwrap_or(Test::new("")));
        monitor.ensure_not_cancelled()?;
        match objection.unwrap_or_else(|error| Some(Unfit::Broken(Ruling::of_error(&error).into())))
        {
            Some(why) => monitor.note(Note::Unfit { name, role, why }),
            None => {
                monitor.note(Note::Found(role, name));
                self.problem.jury = assemble(&options)?;
            }
        }
        Ok(())
    }
}

/// Many people call their stress script `check`, and a file that is yet to be written accepts
/// anything. So it must refuse an empty output, and a checker must accept the answer.
fn try_out(mut jury: Jury, worker: &mut Worker, test: Test) -> Result<Option<Unfit>> {
    if let Some(interactor) = &mut jury.interactor {
        interactor.tool.forbid_writing(&worker.monitor)?;
        let accepts_nothing = interactor.accepts_silence(worker, &test)?;
        return Ok(accepts_nothing.then_some(Unfit::AcceptsEmptyOutput));
    }
    let Verifier::Checkers(checkers) = &mut jury.verifier else {
        return Ok(None);
    };
    let Some(answer) = &test.answer else {
        return Ok(Some(Unfit::NoAnswer));
    };
    checkers[0].tool.limits.time = TRIAL_TIME;
    checkers[0].tool.forbid_writing(&worker.monitor)?;
    let mut rule_on = |output| checkers[0].rule_on(worker, &test, &jury.usual_config, &output);
    if !rule_on(answer.into())?.is_some_and(|it| it.is_accepted()) {
        return Ok(Some(Unfit::RefusesAnswer));
    }
    if rule_on(Captured::default())?.is_some_and(|it| it.is_accepted()) {
        return Ok(Some(Unfit::AcceptsEmptyOutput));
    }
    // One that only prints its verdict, or takes the answer for the output, crashes on an empty
    // output too. It would pass every solution.
    for output in with_another_ending(&String::from_utf8_lossy(&answer.bytes()?)) {
        if rule_on(Captured::Bytes(output.into()))?.is_some_and(|it| it.is_rejected()) {
            return Ok(None);
        }
    }
    Ok(Some(Unfit::RejectsNothing))
}

/// The answer with other last tokens of the same kind, of which some should be wrong.
fn with_another_ending(answer: &str) -> Vec<String> {
    let answer = answer.trim_end();
    let start = answer.trim_end_matches(|it: char| !it.is_whitespace());
    let last = &answer[start.len()..];
    let others = match last.parse::<f64>() {
        Ok(number) => [number.trunc() + 1.0, 0.0, -7.0, 1e9 + 8.0].map(|it| it.to_string()),
        Err(_) => ["YES", "NO", &last.repeat(2), &"z".repeat(last.len())].map(str::to_owned),
    };
    Vec::from(others.map(|other| format!("{start}{other}\n")))
}
