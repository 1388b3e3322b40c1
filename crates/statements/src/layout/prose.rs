//! A layout in prose, as Codeforces' and CSES's are: a sentence or two for each line.

use itertools::Itertools;

use super::items::has_object;
use super::line::LineBuilder;
use super::subject::{self, Announced, ClauseSubject};
use super::{kinds, rows};
use crate::math::{Math, MathOp, VarId};
use crate::mention::{Mention, SentenceRole};
use crate::model::{BlockIndex, IndexRange, MAX_BLOCKS, MAX_VARIABLES, Model, Part, ROOT};
use crate::page::Paragraph;
use crate::pattern::regex;
use crate::sentence::Sentence;

#[derive(Default)]
struct ProseReader {
    model: Model,
    /// Where the next line goes.
    block: BlockIndex,
    /// Lines that have been counted, but whose contents have not been given yet.
    pending: Option<Math>,
    pending_since: usize,
    /// The sentence being read.
    at: usize,
    /// The sentences that spoke of lines whose contents never came.
    unfilled: Vec<usize>,
    /// The sentences whose lines are taken to hold whatever the samples show.
    vague: Vec<usize>,
    /// The block of queries whose kinds are being listed.
    queries: Option<BlockIndex>,
}

/// Reads the layout, and gives it if `fit` finds that the samples fit it.
///
/// Lines whose contents are never given, as in "the next n lines describe the grid", are first
/// taken to be no lines at all, and then to hold whatever the samples show.
pub fn read(
    sentences: Vec<Sentence>,
    legend: &[Paragraph],
    fit: impl Fn(&Model) -> Option<Model>,
) -> Option<(Model, Vec<Mention>)> {
    let mut reader = ProseReader::default();
    let mut mentions = reader.sentences(&sentences);
    let unfilled = std::mem::take(&mut reader.unfilled);
    if reader.pending.is_some() {
        let told = legend
            .iter()
            .flat_map(|paragraph| Sentence::all_in(&paragraph.text));
        let mut told = told
            .filter(|sentence| !kinds::spelled_out(sentence).is_empty())
            .take(MAX_BLOCKS)
            .collect_vec();
        told.retain(|sentence| {
            sentence.template.starts_with(['~', '@']) || sentence.template.contains("type")
        });
        mentions.extend(reader.sentences(&told));
    }
    if let Some(model) = fit(&reader.model) {
        return Some((model, mentions));
    }
    let mut reader = ProseReader {
        vague: unfilled,
        ..ProseReader::default()
    };
    let mentions = reader.sentences(&sentences);
    Some((fit(&reader.model)?, mentions))
}

impl ProseReader {
    fn sentences(&mut self, sentences: &[Sentence]) -> Vec<Mention> {
        let mut recent = 0..0;
        let mut mentions = Vec::new();
        for (at, sentence) in sentences.iter().enumerate() {
            self.at = at;
            let start = self.model.variables.len();
            let is_kind = self.kinds(sentence);
            for clause in subject::clauses(&sentence.template)
                .into_iter()
                .filter(|_| !is_kind)
            {
                self.clause(sentence, &sentences[at + 1..], clause);
            }
            let is_kind = is_kind | self.kinds_by_type(sentence);
            self.detect_cases(sentence);
            let introduces = start < self.model.variables.len();
            if introduces {
                recent = start..self.model.variables.len();
            } else if let Some(queries) = self.queries.filter(|_| !sentence.continues_paragraph) {
                recent.start = self
                    .model
                    .variables
                    .iter()
                    .position(|variable| variable.block == queries)
                    .unwrap_or(recent.start);
            }
            mentions.push(Mention {
                sentence: sentence.clone(),
                recent: recent.clone(),
                role: if introduces || is_kind {
                    SentenceRole::Layout
                } else {
                    SentenceRole::Explanation
                },
            });
        }
        self.drop_pending();
        mentions
    }

    /// Notes that the lines that were counted last have not been filled.
    fn drop_pending(&mut self) {
        self.unfilled
            .extend(self.pending.as_ref().map(|_| self.pending_since));
    }

    fn is_block_empty(&self) -> bool {
        self.block != ROOT && self.model.blocks[self.block].parts.is_empty()
    }

    fn clause(&mut self, sentence: &Sentence, following: &[Sentence], clause: &str) {
        let announced = if self.pending.is_some() || self.is_block_empty() {
            Announced::Lines
        } else if following
            .first()
            .is_some_and(|next| regex!("^each (?:line|of them)").is_match(&next.template))
        {
            Announced::Alike
        } else {
            Announced::Nothing
        };
        let found = subject::find(&self.model, sentence, clause, announced);
        let Some((subject, text)) = found.filter(|_| {
            self.model.blocks.len() < MAX_BLOCKS && self.model.variables.len() < MAX_VARIABLES
        }) else {
            return;
        };
        // The subject may run on: "the first line *of each test case* contains".
        let text = regex!(
            r"^(?: (?:of|in|for)(?: \w+){1,7}?)? ",
            r"(?:contains?|consists? of|has|have|is|are|holds?)\b"
        )
        .replace(text, "");
        match subject {
            ClauseSubject::OneLine { is_first } => {
                let is_again = is_first && !self.model.blocks[self.block].parts.is_empty();
                if is_again || self.pending.is_some() && is_first {
                    self.open_rounds();
                }
                if self.line(self.block, sentence, following, &text) {
                    self.drop_pending();
                    (self.pending, self.queries) = (None, None);
                } else if regex!("contains?|consists?").is_match(clause)
                    && !regex!(r"\blines\b|several|some").is_match(&text)
                {
                    self.unfilled.push(self.at);
                }
            }
            ClauseSubject::Lines(count) => {
                let rounds = self.model.blocks[self.block]
                    .count
                    .as_ref()
                    .map(IndexRange::size);
                let are_the_cases = self.is_block_empty()
                    && rounds.is_some_and(|rounds| count.variables() == rounds.variables());
                if self.pending.as_ref() != Some(&count) {
                    self.drop_pending();
                    self.pending_since = self.at;
                }
                self.pending = (!are_the_cases).then_some(count);
                self.queries = None;
                self.rounds(sentence, following, &text);
            }
            ClauseSubject::Each => self.rounds(sentence, following, &text),
            ClauseSubject::More(count) => self.more(count, sentence, following, &text),
        }
    }

    /// Declares a line in `block`, if `text` says what it holds.
    fn line(
        &mut self,
        block: BlockIndex,
        sentence: &Sentence,
        following: &[Sentence],
        text: &str,
    ) -> bool {
        let start = self.model.variables.len();
        let mut line = LineBuilder {
            model: &mut self.model,
            sentence,
            following,
            block,
            start,
        };
        let mut items = line.items(text);
        if items.is_empty() && self.vague.contains(&self.at) {
            items.push(line.unknown());
        }
        let found = !items.is_empty();
        if found {
            self.model.blocks[block].parts.push(Part::Line(items));
        }
        found
    }

    /// "Then k integers follow": on the line of k if that repeats, and else on a line of their own.
    fn more(&mut self, count: VarId, sentence: &Sentence, following: &[Sentence], text: &str) {
        let block = self.model.variables[count].block;
        let start = self.model.variables[count].line;
        if self.model.encloses(block, self.block) {
            self.line(self.block, sentence, following, text);
            return;
        }
        let items = LineBuilder {
            model: &mut self.model,
            sentence,
            following,
            block,
            start,
        }
        .items(text);
        if let Some(Part::Line(line)) = self.model.blocks[block].parts.last_mut() {
            line.extend(items);
        }
    }

    /// Fills the pending lines, unless `text` only says what they are about.
    fn rounds(&mut self, sentence: &Sentence, following: &[Sentence], text: &str) {
        let is_told_next = following.first().is_some_and(|next| {
            let is_each = regex!(
                r"^(?:the )?(?:ith|each|every|in each|on each|in the ith|on the ith|first)\b",
                r"(?: of (?:them|these|those)",
                r"|(?: \w+){1,2} (?:contain|consist|ha|is described|is given|is represented))",
                r"|^(?:the )?first line"
            );
            is_each.is_match(&next.template) && has_object(next, &next.template)
        });
        let is_definite = regex!(r"<amount> (?:\w+ )*?(?:integers?|numbers?|characters|letters)\b")
            .is_match(text)
            && !text.contains("descri");
        let says_nothing =
            !has_object(sentence, text) && !text.contains('@') && sentence.asides.is_empty();
        if (is_told_next && !is_definite || says_nothing) && !self.vague.contains(&self.at) {
            if says_nothing
                && self.pending.is_none()
                && text.len() > 8
                && sentence.template.contains("line ")
            {
                self.unfilled.push(self.at);
            }
            return;
        }
        let Some(count) = self.pending.clone() else {
            self.line(self.block, sentence, following, text);
            return;
        };
        let before = self.model.clone();
        let block = self.model.open(self.block, IndexRange::of(count));
        if self.line(block, sentence, following, text) {
            self.pending = None
        } else {
            self.model = before
        }
    }

    /// Opens the block that "the first line of each …" is in.
    fn open_rounds(&mut self) {
        let count = match self.pending.take() {
            // "The next 2m lines" are m rounds of two.
            Some(Math::Binary(MathOp::Multiply, _, rounds)) => Some(*rounds),
            Some(count) => Some(count),
            None => {
                let is_single = |id: &VarId| {
                    self.model.variables[*id].block == self.block
                        && self.model.variables[*id].count.is_none()
                };
                self.model.ids().rfind(is_single).map(Math::Value)
            }
        };
        if let Some(count) = count {
            let is_cases = self.model.variables.len() == 1;
            self.block = self.model.open(self.block, IndexRange::of(count));
            self.model.blocks[self.block].is_cases = is_cases;
        }
    }

    /// Opens the block of test cases, once a variable of the first line is said to count them.
    fn detect_cases(&mut self, sentence: &Sentence) {
        let counted = regex!(
            r"\b(?:number|amount|count|quantity) of ",
            r"(?:the |input |different |independent )?<case>\b",
            r"|@\d+ (?:test ?cases|tests|cases|queries follow)\b"
        );
        if self.model.blocks.len() > 1
            || self.model.blocks[ROOT].parts.len() != 1
            || !counted.is_match(&sentence.template)
            || self.pending.is_some()
        {
            return;
        }
        let named_t = self
            .model
            .variables
            .iter()
            .position(|variable| variable.name.eq_ignore_ascii_case("t"));
        if let Some(id) = named_t.or((self.model.variables.len() == 1).then_some(0)) {
            self.block = self.model.open(ROOT, IndexRange::of(Math::Value(id)));
            self.model.blocks[self.block].is_cases = true;
        }
    }

    /// Reads the kinds of query that a sentence spells out, as in `"1 l r" — reverse a segment`.
    fn kinds(&mut self, sentence: &Sentence) -> bool {
        let kinds = kinds::spelled_out(sentence);
        let is_listed = self.queries.is_some()
            && !sentence.continues_paragraph
            && !sentence.template.starts_with(char::is_alphabetic);
        let is_heading = self.pending.is_some()
            && !sentence.continues_paragraph
            && regex!(r"^[~@]\d+ [—:]").is_match(&sentence.template)
            && kinds
                .iter()
                .all(|row| rows::keyword(row).is_some_and(|word| word.parse::<u8>().is_ok()));
        if !kinds.iter().any(|row| row.len() > 1) && (kinds.is_empty() || !is_listed && !is_heading)
            || self.model.variables.len() > MAX_VARIABLES
        {
            return false;
        }
        if let Some(count) = self.pending.take() {
            self.queries = Some(self.model.open(self.block, IndexRange::of(count)));
        }
        self.queries
            .map(|block| kinds::add(&mut self.model, block, &kinds))
            .is_some()
    }

    fn kinds_by_type(&mut self, sentence: &Sentence) -> bool {
        let block = kinds::by_type(&mut self.model, sentence);
        self.queries = block.or(self.queries);
        block.is_some()
    }
}
