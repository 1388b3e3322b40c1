//! The exhibits of a failure under their headings.

use gridjudge_judge::judge::{Exhibit, Subject};
use gridjudge_judge::{Evidence, excerpt, files};
use gridjudge_runner::Side;
use itertools::Itertools;

use super::document::Block;
use crate::picture::Figure;

/// A longer transcript shows only so many lines of its start and of its end.
const WHOLE_TRANSCRIPT: usize = 28;
const TRANSCRIPT_START: usize = 8;
const TRANSCRIPT_END: usize = 16;

pub fn evidence_blocks(evidence: &Evidence) -> Vec<Block> {
    evidence.0.iter().filter_map(exhibit_blocks).collect()
}

fn exhibit_blocks(exhibit: &Exhibit) -> Option<Block> {
    Some(match exhibit {
        Exhibit::Text(subject, text) => Block::Listing(heading(subject), text.clone()),
        Exhibit::Lines(subject, lines) => Block::Excerpt(heading(subject), lines.clone()),
        Exhibit::FirstDifference { output, answer } => {
            Block::Difference([output.clone(), answer.clone()])
        }
        Exhibit::Transcript(said) => Block::Listing("transcript".into(), transcript(said)),
        Exhibit::Board(sketch, marks) => {
            let figure = Figure::new((**sketch).clone(), marks.clone());
            return (!figure.is_blank()).then(|| Block::Board(figure.into()));
        }
    })
}

fn heading(subject: &Subject) -> String {
    let text = match subject {
        Subject::Input(Some(path)) => return format!("input ({})", files::brief_name_of(path)),
        Subject::Input(None) => "input",
        Subject::Output => "output",
        Subject::Answer => "answer",
        Subject::CorrectAnswer => "a correct answer",
        Subject::RejectedAnswer => "answer, which the checker rejects too",
        Subject::BundledAnswer => "the bundled solution's answer",
        Subject::BetterOutput(Some(case)) => return format!("a valid output for case {case}"),
        Subject::BetterOutput(None) => "a valid output",
        Subject::Source => "source",
        Subject::StandardError(role) => return format!("the {role}'s standard error"),
        Subject::DebugOutput => "the debug build's output",
        Subject::CompilerWarnings => "compiler warnings",
    };
    text.to_owned()
}

fn transcript(said: &[(Side, String)]) -> String {
    let line = |(side, text): &(Side, String)| match side {
        Side::Solution => format!("solution:   {}", text.trim_end()),
        Side::Interactor => format!("interactor: {}", text.trim_end()),
    };
    let mut lines = said.iter().map(line).collect_vec();
    if lines.len() > WHOLE_TRANSCRIPT {
        let middle = TRANSCRIPT_START..lines.len() - TRANSCRIPT_END;
        lines.splice(middle, ["...".to_owned()]);
    }
    excerpt::head(&lines.join("\n"), WHOLE_TRANSCRIPT + 2)
}
