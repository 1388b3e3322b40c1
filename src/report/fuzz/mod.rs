//! What `fuzz` says: what was covered, or the failure and how to see it again.

mod coverage;
mod json;

use gridjudge_fuzz::{Conclusion, Failure, FuzzReport, PassReport, ShrinkResult, Timed};
use gridjudge_judge::units::{self, counted, grouped};
use gridjudge_judge::{Ruling, Verdict, files};
use itertools::Itertools;

use super::document::{Block, Document, Label, Span, Tone};
use super::judge::{compiler_warnings, evidence_blocks, remark_block};

/// In seconds. A shorter time is mostly that of starting.
const MEASURABLE: f64 = 0.005;

pub struct Fuzzed {
    title: String,
    seed: u64,
    report: FuzzReport,
    pub ruling: Ruling,
    /// The command that shows the failure again, if there is one.
    replay: Option<String>,
}

fn in_parentheses(words: &str) -> String {
    if words.is_empty() {
        String::new()
    } else {
        format!(" ({words})")
    }
}

fn reduction_sentence(reduction: ShrinkResult) -> &'static str {
    match reduction {
        ShrinkResult::Minimal => "No smaller input fails this way.",
        ShrinkResult::Shrunk => "Shrunk as far as it would go.",
        ShrinkResult::CutShort => "Shrinking was cut short; --shrink-time allows it longer.",
        ShrinkResult::SmallestSeen => "This is the smallest failure seen.",
        ShrinkResult::Flaky => "The failure is flaky: the same input passed when it was run again.",
        ShrinkResult::NotTried => "This is not the solution's fault.",
    }
}

/// The exponent with which the time rises between the last two sizes that could be timed.
fn exponent(growth: &[Timed]) -> Option<f64> {
    let points = growth.iter().filter_map(|row| {
        let seconds = row.time?.as_secs_f64();
        (seconds > MEASURABLE).then_some(((row.size? as f64).ln(), seconds.ln()))
    });
    let ((size, time), (next_size, next_time)) = points.tuple_windows().last()?;
    Some((next_time - time) / (next_size - size))
}

impl Fuzzed {
    pub fn new(title: String, seed: u64, report: FuzzReport, replay: Option<String>) -> Fuzzed {
        let ruling = match &report.conclusion {
            Conclusion::Passed(pass) => coverage::ruling(&report.coverage, pass),
            Conclusion::Failed(failure) => failure.ruling.clone(),
        };
        Fuzzed {
            title,
            seed,
            report,
            ruling,
            replay,
        }
    }

    pub fn document(&self) -> Document {
        let label = Label::from(&self.ruling);
        let mut flaky = "";
        let mut details = Vec::new();
        match &self.report.conclusion {
            Conclusion::Passed(pass) => {
                details.extend(compiler_warnings(&self.report.compiler_warnings));
                let faint = |line| Block::Line(vec![Span::Toned(Tone::Faint, line)]);
                details.extend(self.lines_after_pass(pass).into_iter().map(faint));
            }
            Conclusion::Failed(failure) => {
                if failure.reduction == ShrinkResult::Flaky {
                    flaky = " (flaky)";
                }
                details.extend(evidence_blocks(&failure.evidence));
                details.push(Block::Gap);
                let lines = self.lines_after_failure(failure);
                details.extend(lines.into_iter().map(Block::text));
                details.extend(self.replay.clone().map(|it| Block::Command("Replay", it)));
            }
        }
        let message = Span::text(format!("{flaky} {}", self.ruling.message));
        let mut blocks = vec![Block::Line(vec![Span::Label(label), message])];
        blocks.extend(remark_block(&self.ruling));
        blocks.extend(details);
        Document {
            label,
            title: self.title.clone(),
            blocks,
            summary: None,
        }
    }

    fn lines_after_pass(&self, pass: &PassReport) -> Vec<String> {
        let report = &self.report;
        let mut lines = Vec::from_iter(pass.slowest.as_ref().map(|it| self.slowest(it)));
        let cases = counted(report.coverage.tally.cases(), "case");
        let seconds = report.elapsed.as_secs_f64();
        let mut last = format!("{cases} in {seconds:.1} s, with seed {}.", self.seed);
        if report.interrupted {
            last.insert_str(0, "Interrupted after ");
        }
        if !pass.gaps.is_empty() {
            let gaps = pass.gaps.iter().map(coverage::not_covered).join("; ");
            last += &format!(" Not covered: {gaps}.");
        }
        lines.push(last);
        lines
    }

    fn slowest(&self, slowest: &Timed) -> String {
        let limit = units::seconds(self.report.time_limit);
        let time = match slowest.time {
            Some(time) => format!("{} of {limit}", units::time(time)),
            None => format!(
                "over {limit} when run again{}",
                in_parentheses(&slowest.shape)
            ),
        };
        let size = match slowest.size {
            Some(size) => format!("at size {}", grouped(size)),
            None => format!("with {}", units::bytes(slowest.bytes)),
        };
        format!("The slowest input took {time}, {size}.")
    }

    fn lines_after_failure(&self, failure: &Failure) -> Vec<String> {
        let mut lines = Vec::new();
        if self.ruling.verdict == Verdict::TimeLimit && !failure.shape.is_empty() {
            lines.push(format!("It came from a special shape ({}).", failure.shape));
        }
        if failure.growth.len() > 1 {
            lines.push(self.growth(&failure.growth));
        }
        let coverage = &self.report.coverage;
        let found = match coverage.tally.cases() + coverage.sanitized_cases {
            0 if coverage.tally.tests > 0 => "Found in the problem's own tests".to_owned(),
            0 => "Found".to_owned(),
            cases if cases == coverage.tally.saved => "Found in a saved failure".to_owned(),
            cases => format!("Found after {}", counted(cases, "case")),
        };
        let reduction = reduction_sentence(failure.reduction);
        lines.push(format!("{found}, with seed {}. {reduction}", self.seed));
        if let Some(path) = &failure.saved {
            lines.push(format!("Saved as {}", files::name_of(path)));
        }
        lines
    }

    /// How the time of a shape that is too slow rises with its size.
    fn growth(&self, growth: &[Timed]) -> String {
        let over_limit = format!("over {}", units::seconds(self.report.time_limit));
        let mut rows = growth.iter().filter_map(|row| {
            let time = row.time.map_or(over_limit.clone(), units::time);
            Some(format!("{time} at {}", grouped(row.size?)))
        });
        let mut text = format!("Time by size: {}", rows.join(", "));
        if let Some(exponent) = exponent(growth) {
            text += &format!(", which is about size^{exponent:.1}");
        }
        text + "."
    }
}
