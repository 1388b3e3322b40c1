//! Groups of tests, and how the rulings on their members make one verdict and one score.

use anyhow::{Context, Result};
use gridjudge_runner::Input;
use itertools::Itertools;

use crate::certainty::QualifiedVerdict;
use crate::excerpt;
use crate::pool::Worker;
use crate::ruling::{Ruling, Score, Verdict};
use crate::tool::Tool;

/// From the worst to the least bad.
const SEVERITY: [Verdict; 7] = [
    Verdict::Fault,
    Verdict::RuntimeError,
    Verdict::MemoryLimit,
    Verdict::TimeLimit,
    Verdict::OutputLimit,
    Verdict::WrongAnswer,
    Verdict::Malformed,
];

#[derive(Default)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub total: Total,
    pub verdict: GroupVerdict,
    /// Whether its first failing member is the last to count.
    pub stops_at_failure: bool,
    /// Whether one accepted member is enough.
    pub needs_only_one: bool,
    /// Whether a member called `sample` plays no part.
    pub ignores_sample: bool,
    /// It scores nothing unless all of these are accepted.
    pub needs: Vec<String>,
    pub most: Option<f64>,
    /// Has the problem's grader decide, with these arguments.
    pub grader_args: Option<Vec<String>>,
}

pub enum Member {
    /// By its place among the problem's tests, with its scores when it passes and when it fails.
    Test {
        index: usize,
        worth: f64,
        if_failed: f64,
    },
    Group(Group),
}

impl Member {
    pub fn test(index: usize, worth: f64) -> Member {
        Member::Test {
            index,
            worth,
            if_failed: 0.0,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Total {
    #[default]
    Sum,
    Mean,
    Least,
    Greatest,
    /// The group's `most` if it is accepted, and else nothing.
    AllOrNothing,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum GroupVerdict {
    Worst,
    #[default]
    First,
    AlwaysAccepted,
}

#[derive(Default)]
pub struct Grading {
    pub root: Group,
    pub grader: Option<Tool>,
    /// False if only verdicts count.
    pub has_scores: bool,
}

#[derive(Clone)]
pub struct Grade {
    pub name: String,
    pub verdict: Verdict,
    pub is_certain: bool,
    pub score: f64,
    pub most: Option<f64>,
    /// Whether it holds tests, and not only other groups.
    pub has_tests: bool,
}

impl Grade {
    pub fn qualified(&self) -> QualifiedVerdict {
        QualifiedVerdict {
            verdict: self.verdict,
            is_certain: self.is_certain,
        }
    }
}

/// The whole, and each group within it.
pub struct Grades {
    pub whole: Grade,
    pub groups: Vec<Grade>,
}

impl Grading {
    /// `ruling` gives `None` for a test that was not run.
    pub fn grade<'a>(
        &self,
        worker: &mut Worker,
        ruling: &dyn Fn(usize) -> Option<&'a Ruling>,
    ) -> Result<Grades> {
        let mut groups = Vec::new();
        let whole = self.grade_group(worker, &self.root, ruling, &mut groups)?;
        let unrun = || Grade {
            name: String::new(),
            verdict: Verdict::Accepted,
            is_certain: true,
            score: 0.0,
            most: self.root.most,
            has_tests: false,
        };
        groups.pop_if(|_| whole.is_some());
        Ok(Grades {
            whole: whole.unwrap_or_else(unrun),
            groups,
        })
    }

    fn grade_group<'a>(
        &self,
        worker: &mut Worker,
        group: &Group,
        ruling: &dyn Fn(usize) -> Option<&'a Ruling>,
        done: &mut Vec<Grade>,
    ) -> Result<Option<Grade>> {
        let mut results = Vec::new();
        for member in &group.members {
            let result = match *member {
                Member::Test {
                    index,
                    worth,
                    if_failed,
                } => ruling(index).map(|ruling| {
                    let score = match ruling.score() {
                        Some(Score::Points(points)) => points,
                        Some(Score::Share(share)) => share * worth,
                        None if ruling.is_accepted() => worth,
                        None => if_failed,
                    };
                    (ruling.verdict, score)
                }),
                Member::Group(ref inner) => {
                    let counts = |_: &Grade| {
                        !group.ignores_sample || inner.name != "sample" || group.members.len() == 1
                    };
                    self.grade_group(worker, inner, ruling, done)?
                        .filter(counts)
                        .map(|it| (it.verdict, it.score))
                }
            };
            results.extend(result);
            if group.stops_at_failure && result.is_some_and(|it| it.0 != Verdict::Accepted) {
                break;
            }
        }
        if results.is_empty() {
            return Ok(None);
        }
        let is_sound = results.iter().all(|it| it.0 != Verdict::Fault);
        let (mut verdict, mut score) = match (&group.grader_args, &self.grader) {
            _ if !is_sound => (Verdict::Fault, 0.0),
            (Some(args), Some(grader)) => ask(worker, grader, args, &results)?,
            _ => group.combine(&results),
        };
        let mut needed = done.iter().filter(|it| group.needs.contains(&it.name));
        if let Some(failed) = needed.find(|it| it.verdict != Verdict::Accepted) {
            (verdict, score) = (Verdict::overall([verdict, failed.verdict]), 0.0);
        }
        let has_tests = group
            .members
            .iter()
            .any(|it| matches!(it, Member::Test { .. }));
        let rulings = group.tests().into_iter().filter_map(ruling);
        done.push(Grade {
            name: group.name.clone(),
            verdict,
            is_certain: QualifiedVerdict::overall(rulings.map(Ruling::qualified)).is_certain,
            score,
            most: group.most,
            has_tests,
        });
        Ok(done.last().cloned())
    }

    /// For each test, the next one that still counts once it has failed.
    pub fn next_after_failure(&self, tests: usize, skipping: Skipping) -> Vec<usize> {
        let mut ends = (1..=tests).collect_vec();
        // A test that is in several groups may count in one, when it no longer does in another.
        if self.root.tests().iter().all_unique() {
            self.root.mark_ends(None, skipping, &mut ends);
        }
        ends
    }
}

/// Which tests may be skipped after a failure.
#[derive(Clone, Copy, PartialEq)]
pub enum Skipping {
    /// Those that the problem's own judge would not run.
    AsTheJudge,
    /// Those too that can change no score.
    AllThatCannotScore,
}

impl Group {
    fn combine(&self, results: &[(Verdict, f64)]) -> (Verdict, f64) {
        let (verdicts, scores) = (
            || results.iter().map(|it| it.0),
            results.iter().map(|it| it.1),
        );
        let verdict = match self.verdict {
            _ if self.needs_only_one && verdicts().contains(&Verdict::Accepted) => {
                Verdict::Accepted
            }
            GroupVerdict::AlwaysAccepted => Verdict::Accepted,
            GroupVerdict::First => Verdict::overall(verdicts()),
            GroupVerdict::Worst => SEVERITY
                .into_iter()
                .find(|it| verdicts().contains(it))
                .unwrap_or(Verdict::Accepted),
        };
        let score = match self.total {
            Total::Sum => scores.sum(),
            Total::Mean => scores.sum::<f64>() / results.len() as f64,
            Total::Least => scores.fold(f64::INFINITY, f64::min),
            Total::Greatest => scores.fold(f64::NEG_INFINITY, f64::max),
            Total::AllOrNothing => self
                .most
                .filter(|_| verdict == Verdict::Accepted)
                .unwrap_or(0.0),
        };
        (verdict, score)
    }

    pub fn tests(&self) -> Vec<usize> {
        let within = |member: &Member| match member {
            Member::Test { index, .. } => vec![*index],
            Member::Group(inner) => inner.tests(),
        };
        self.members.iter().flat_map(within).collect()
    }

    pub fn uses_grader(&self) -> bool {
        self.groups().iter().any(|it| it.grader_args.is_some())
    }

    /// Itself, and every group within it.
    pub fn groups(&self) -> Vec<&Group> {
        let mut all = vec![self];
        for member in &self.members {
            if let Member::Group(inner) = member {
                all.extend(inner.groups());
            }
        }
        all
    }

    /// `outer` is the end that this group's own failure leads to.
    fn mark_ends(&self, outer: Option<usize>, skipping: Skipping, ends: &mut [usize]) {
        let fails_with_member = !self.needs_only_one
            && self.verdict != GroupVerdict::AlwaysAccepted
            && self.grader_args.is_none();
        let is_lost_with_member =
            fails_with_member && matches!(self.total, Total::Least | Total::AllOrNothing);
        // The tests of a group need not be neighbours, and no other's may be passed over.
        let tests = self.tests();
        let own = tests
            .last()
            .map(|last| last + 1)
            .filter(|&end| end == tests[0] + tests.len());
        let end = outer.filter(|_| fails_with_member).or(own).filter(|_| {
            self.stops_at_failure || skipping == Skipping::AllThatCannotScore && is_lost_with_member
        });
        for member in &self.members {
            match member {
                Member::Test { index, .. } => ends[*index] = end.unwrap_or(index + 1),
                Member::Group(inner) => inner.mark_ends(
                    end.filter(|_| !self.ignores_sample || inner.name != "sample"),
                    skipping,
                    ends,
                ),
            }
        }
    }
}

/// Kattis's protocol: a line for each member goes in, and one such line comes out.
fn ask(
    worker: &mut Worker,
    grader: &Tool,
    args: &[String],
    results: &[(Verdict, f64)],
) -> Result<(Verdict, f64)> {
    let code = |verdict| match verdict {
        Verdict::Accepted | Verdict::TimeLimit => Verdict::code(verdict),
        Verdict::RuntimeError | Verdict::MemoryLimit => "RTE",
        _ => "WA",
    };
    let lines = results
        .iter()
        .map(|&(verdict, score)| format!("{} {score}\n", code(verdict)))
        .join("");
    let args = args.iter().map(Into::into).collect_vec();
    let mut job = grader.job(&worker.monitor, &args)?;
    job.input = Input::Bytes(lines.as_bytes());
    let (said, _) = grader.output(worker, &job)?.map_err(Ruling::into_error)?;
    let said = String::from_utf8_lossy(&said.bytes()?).into_owned();
    let read = || {
        let (verdict, score) = said.split_whitespace().collect_tuple()?;
        let known = [
            Verdict::Accepted,
            Verdict::WrongAnswer,
            Verdict::TimeLimit,
            Verdict::RuntimeError,
        ];
        Some((
            known.into_iter().find(|&it| code(it) == verdict)?,
            score.parse().ok().filter(|it: &f64| it.is_finite())?,
        ))
    };
    read().with_context(|| {
        format!(
            "the grader gave no verdict and score, but: {}",
            excerpt::one_line(&said)
        )
    })
}
