//! The saved failures, then the problem's own tests. They run before the inputs of any source.

use anyhow::Result;
use gridjudge_judge::{Remark, TestEntry, TestList, Worker};

use super::{Deadline, InputBatch, Made, PendingInput};
use crate::candidate::{Candidate, Origin};
use crate::fuzzer::Fuzzer;

pub fn batch<'a>(fuzzer: Fuzzer<'a>, tests: &'a TestList) -> InputBatch<'a> {
    let saved = tests.saved.iter().map(|it| (it, Origin::SavedFailure));
    let own = tests.found.iter().map(|it| (it, Origin::OwnTest));
    let drafts = saved.chain(own).map(move |(entry, origin)| {
        PendingInput::new(origin, 1, move |worker| load(fuzzer, worker, entry, origin))
    });
    InputBatch::new(drafts, Deadline::None)
}

fn load(fuzzer: Fuzzer, worker: &mut Worker, entry: &TestEntry, origin: Origin) -> Result<Made> {
    let mut test = match entry.load(worker, &fuzzer.problem.inputs) {
        Ok(test) => test,
        Err(error) => {
            worker.monitor.ensure_not_cancelled()?;
            return Ok(Made::Unreadable(Remark::Text(format!("{error:#}"))));
        }
    };
    // A stored test with no obtainable answer must not stop the search.
    test.is_optional = true;
    let mut candidate = Candidate::of_test(test, origin);
    candidate.name = Some(entry.name.clone());
    candidate.path = Some(entry.path.clone());
    Ok(Made::Input(candidate))
}
