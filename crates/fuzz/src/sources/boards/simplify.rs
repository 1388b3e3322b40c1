//! Simplifies an input of boards: to the fewest cases and a simple form of each, and last by a
//! sweep through everything smaller, to escape local minima.

use anyhow::Result;
use gridjudge_judge::Worker;
use gridjudge_spec::{Case, Space};
use itertools::{Itertools, iproduct};

use super::in_groups;
use crate::candidate::{Candidate, Origin};
use crate::fuzzer::Trial;
use crate::report::ShrinkResult;
use crate::shrink::{ShrinkTester, Shrinker};
use crate::sources::Step;

/// Pass 0 drops cases, and pass N simplifies the Nth case. The last to succeed is tried first.
pub fn step(space: &dyn Space, shrinker: &mut Shrinker, last_pass: &mut usize) -> Result<Step> {
    let Some(cases) = current_cases(space, shrinker)? else {
        return Ok(Step::Finished(ShrinkResult::SmallestSeen));
    };
    let passes = cases.len() + 1;
    for pass in (0..passes).cycle().skip(*last_pass).take(passes) {
        let is_simplified = if pass == 0 {
            accept_first(space, shrinker, with_fewer_cases(&cases))?
        } else {
            let simpler = space.simpler(&cases[pass - 1]);
            let inputs = simpler.map(|case| replaced(&cases, pass - 1, case));
            accept_first(space, shrinker, inputs)?
        };
        if is_simplified {
            *last_pass = pass;
            return Ok(Step::Simplified);
        }
    }
    let reduction = match &cases[..] {
        [case] => sweep_one_case(space, shrinker, case)?,
        _ => sweep_several_cases(space, shrinker, cases)?,
    };
    Ok(Step::Finished(reduction))
}

fn current_cases(space: &dyn Space, shrinker: &Shrinker) -> Result<Option<Vec<Case>>> {
    Ok(space.unpack(&shrinker.current().test.input.bytes()?))
}

fn accept_first(
    space: &dyn Space,
    shrinker: &mut Shrinker,
    inputs: impl Iterator<Item = Vec<Case>> + Send,
) -> Result<bool> {
    shrinker.accept_first(inputs.map(|cases| Candidate::of_cases(space, &cases, Origin::Shrunk)))
}

fn replaced(cases: &[Case], position: usize, case: Case) -> Vec<Case> {
    let mut cases = cases.to_vec();
    cases[position] = case;
    cases
}

fn with_fewer_cases(cases: &[Case]) -> impl Iterator<Item = Vec<Case>> + Send {
    let count = cases.len();
    let lightest_first = cases.iter().sorted_by_key(|case| case.weight);
    let alone = lightest_first.map(|case| vec![case.clone()]);
    // State that is carried from one case to the next most often needs just those two.
    let neighbours = cases.windows(2).map(<[Case]>::to_vec);
    let lengths = std::iter::successors(Some(count / 2), |length| Some(length / 2));
    let cuts = lengths
        .take_while(|&length| length > 0)
        .flat_map(move |length| {
            let starts = (0..count).step_by(length);
            starts.map(move |start| start..count.min(start + length))
        });
    let remainders = cuts.map(|cut| [&cases[..cut.start], &cases[cut.end..]].concat());
    let all = alone.chain(neighbours).chain(remainders);
    all.filter(move |fewer| fewer.len() < count)
}

/// The cases that are listed before `case`, lightest first.
fn cases_before(space: &dyn Space, case: &Case) -> impl Iterator<Item = Case> + Send {
    let listed = space.ascending();
    listed.take_while(move |earlier| earlier.weight <= case.weight && earlier != case)
}

fn sweep_one_case(space: &dyn Space, shrinker: &mut Shrinker, case: &Case) -> Result<ShrinkResult> {
    let runs = shrinker.sweep_runs();
    let per_input = space.cases_per_input();
    // The lightest run alone even if the search passed them, since grouping can hide a bug: one
    // case may leave behind state that a later one fails to initialise.
    let alone = if per_input > 1 { runs / 5 } else { 0 };
    let singles = cases_before(space, case).take(alone).map(|case| vec![case]);
    let passed_weight = shrinker.tally.listing.up_to_weight;
    let untried = cases_before(space, case)
        .skip(alone)
        .skip_while(|case| case.weight <= passed_weight);
    let mut groups = in_groups(untried, per_input);
    let inputs = singles.chain(groups.by_ref().take(runs));
    let accepted = shrinker.accept_first_by(inputs, |trials, worker, group| {
        first_to_fail_alone(space, trials, worker, group)
    })?;
    let has_tried_all = groups.next().is_none() && space.ascending().next().is_some();
    if accepted.is_some() || has_tried_all {
        return Ok(ShrinkResult::Minimal);
    }
    Ok(ShrinkResult::Shrunk)
}

/// Runs the group as one input first, and case by case only if that fails.
fn first_to_fail_alone(
    space: &dyn Space,
    trials: &ShrinkTester,
    worker: &mut Worker,
    group: &[Case],
) -> Result<Option<Trial>> {
    if group.len() > 1 {
        let together = trials.run(worker, Candidate::of_cases(space, group, Origin::Shrunk))?;
        if !together.is_failure() && together.refusal.is_none() {
            return Ok(None);
        }
    }
    for alone in group.chunks(1).take_while(|_| trials.may_go_on()) {
        let candidate = Candidate::of_cases(space, alone, Origin::Shrunk);
        if let Some(failure) = trials.failure(worker, candidate)? {
            return Ok(Some(failure));
        }
    }
    Ok(None)
}

fn sweep_several_cases(
    space: &dyn Space,
    shrinker: &mut Shrinker,
    cases: Vec<Case>,
) -> Result<ShrinkResult> {
    let runs = shrinker.sweep_runs();
    if let [first, second] = &cases[..] {
        let lightest = space.ascending().take(runs.isqrt()).collect_vec();
        let pairs = iproduct!(&lightest, &lightest).sorted_by_key(|(a, b)| a.weight + b.weight);
        let lighter = pairs.take_while(|&(a, b)| {
            a.weight + b.weight <= first.weight + second.weight && (a, b) != (first, second)
        });
        let inputs = lighter.map(|(a, b)| vec![a.clone(), b.clone()]);
        accept_first(space, shrinker, inputs)?;
    }
    for position in 0..cases.len() {
        let Some(cases) = current_cases(space, shrinker)?.filter(|now| position < now.len()) else {
            break;
        };
        let lighter = cases_before(space, &cases[position]).take(runs / cases.len());
        let inputs = lighter.map(|case| replaced(&cases, position, case));
        accept_first(space, shrinker, inputs)?;
    }
    Ok(ShrinkResult::Shrunk)
}
