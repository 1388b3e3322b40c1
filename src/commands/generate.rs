use anyhow::{Result, anyhow, bail, ensure};
use gridjudge_checker::Scale;
use gridjudge_runner::interrupt;

use super::random_seed;
use crate::cli::{Gen, RunArgs};
use crate::judging::Worker;
use crate::report::excerpt;
use crate::task::{Purpose, Task};
use crate::{console, fuzzing};

const MAX_LARGE_CASES: u64 = 1_000_000;
/// A round at which a description is past its warm-up and gives small inputs.
const ORDINARY_ROUND: u64 = 110;

pub fn run(args: Gen) -> Result<u8> {
    interrupt::install()?;
    let task = Task::new(
        &args.problem.name,
        args.problem.large,
        RunArgs::default(),
        &args.folder,
        Purpose::Generating,
    )?;
    let seed = args.seed.unwrap_or_else(random_seed);
    if let Some(generator) = &task.generator {
        ensure!(
            args.size.is_none() && args.cases.is_none(),
            "a generator takes only a seed"
        );
        return match fuzzing::generate(&task, &mut Worker::default(), generator, seed)? {
            Ok(test) => console::print_raw(test.input).map(|()| 0),
            Err(failed) => bail!(
                "{}\n{}",
                failed.attempt.ruling.message,
                excerpt::tail(&failed.attempt.stderr, 12)
            ),
        };
    }
    args.size
        .map(|size| task.ensure_size("--size", size))
        .transpose()?;
    let is_large = task.scale == Scale::Large;
    let top_rung = task
        .bundled()
        .filter(|_| is_large)
        .and_then(|problem| problem.ladder(task.scale).pop());
    let size = args.size.or(top_rung);
    let Some(space) = task.space(size) else {
        bail!(
            "there is nothing to make an input from: describe it in input.spec (or --spec), or name a generator with --gen"
        );
    };
    let usual = space.cases_per_input() as u64;
    let most = if is_large && usual > 1 {
        MAX_LARGE_CASES
    } else {
        usual
    };
    let count = args.cases.unwrap_or(if is_large {
        1
    } else {
        fastrand::Rng::with_seed(seed).u64(1..=usual)
    });
    ensure!(
        count <= most,
        "--cases {count}: an input holds {most} at most"
    );
    let mut cases = space
        .random(seed, ORDINARY_ROUND, count as usize)
        .map_err(|why| anyhow!(why))?;
    if size.is_some() {
        cases[0] = space.largest(seed).map_err(|why| anyhow!(why))?;
    }
    console::print_raw(space.pack(&cases)).map(|()| 0)
}
