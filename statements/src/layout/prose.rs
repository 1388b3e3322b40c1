//! A layout that is told, as Codeforces' and CSES's are: a sentence or two for each line.

use std::ops::Range;

use itertools::Itertools;

use super::items::{Line, has_object};
use super::{Mention, rows};
use crate::expr::{Expr, Id, Op};
use crate::formula::Cell;
use crate::model::{BlockId, Count, Item, Model, Part, ROOT};
use crate::names::resolve_count;
use crate::pattern::regex;
use crate::sentence::Sentence;

/// Blocks nest no deeper than this in any real input.
const MAX_BLOCKS: usize = 32;

#[derive(Default)]
struct Reader {
    model: Model,
    /// Where the next line goes.
    block: BlockId,
    /// Lines that have been counted, but whose contents have not been given yet.
    pending: Option<Expr>,
    /// The block of queries whose kinds are being listed.
    queries: Option<BlockId>,
}

/// What a clause says it is about.
enum Subject {
    /// "The second line", "the input".
    OneLine { is_first: bool },
    /// "The next n lines".
    Lines(Expr),
    /// "Each of them", "the i-th line", "each test case".
    Each,
}

pub fn read(sentences: Vec<Sentence>) -> (Model, Vec<Mention>) {
    let mut reader = Reader::default();
    let mut recent = 0..0;
    let mut introduced: Vec<(Range<Id>, bool)> = Vec::new();
    for (at, sentence) in sentences.iter().enumerate() {
        let start = reader.model.variables.len();
        if !reader.kinds(sentence) {
            for clause in clauses(&sentence.shape) {
                reader.clause(sentence, &sentences[at + 1..], clause);
            }
        }
        reader.notice_cases(sentence);
        let introduces = start < reader.model.variables.len();
        if introduces {
            recent = start..reader.model.variables.len();
        } else if let Some(queries) = reader.queries.filter(|_| !sentence.continues_paragraph) {
            recent.start = reader.model.variables.iter().position(|variable| variable.block == queries).unwrap_or(recent.start);
        }
        introduced.push((recent.clone(), introduces));
    }
    let mentions = sentences.into_iter().zip(introduced);
    (reader.model, mentions.map(|(sentence, (recent, introduces))| Mention { sentence, recent, introduces }).collect())
}

/// Splits a sentence that goes on to another line.
fn clauses(shape: &str) -> Vec<&str> {
    let next = regex!(
        r"(?:[,;.:]|\band) (?:and |then |while )*(?:(?:in|on) )?(?:each of )?(?:the )?(?:first|second|third|next|following|last) (?:(?:<amount> )?lines?|(?:one )?contains)\b",
        r"|\b(?:followed by|then|and) <amount> lines"
    );
    let starts = next.find_iter(shape).map(|found| found.start());
    std::iter::once(0).chain(starts).chain([shape.len()]).tuple_windows().map(|(start, end)| &shape[start..end]).collect()
}

impl Reader {
    /// The subject of a clause, and what is said of it.
    fn subject<'c>(&self, sentence: &Sentence, clause: &'c str) -> Option<(Subject, &'c str)> {
        let lines = regex!(r"(<amount>) (?:(?:following|next|subsequent|more|other|additional|input|non empty|remaining) )?(?:lines|rows)\b|(?:next|following) (@\d+) (?:line|strings)\b");
        let one = regex!(
            r"\b(first|second|third|fourth|fifth|sixth|next|last|final|only|single|sole|following|one|another|a|ith) (?:and (?:the )?(?:only|last|single) )?(?:(?:input|single|non empty) )?(?:line|string (?:of|contains)|row (?:of|contains))\b",
            r"|^(?:[,;:] )?(?:and )?(?:the )?(first|second|third|next) (?:one |of them )?(?:contains|has)",
            r"|^(?:the )?input (?:data |file )?(?:contains|consists|has|is)|^(?:the )?line (?:contains|consists)|^you are given"
        );
        let each = regex!(r"\b(?:each|every|ith|these|those|they|descriptions?)\b|^(?:the|a|an) \w+ (?:is|are|contains|consists)\b");
        let verb = regex!(r"\b(?:contain|consist|ha[sv]|given|follow|describ|includ|hold|there|is|are|with|start|begin|give|list|represent|specif|provid|read|get|receiv|go|come|compris|find|defin)\w*\b|:");

        let one = one.captures(clause).filter(|found| found.get(1).is_none_or(|word| word.as_str() != "ith"));
        let lines = lines.captures(clause).filter(|lines| one.as_ref().is_none_or(|one| one.get_match().end() >= lines.get_match().start() || one.get(1).is_none() || !verb.is_match(&clause[..lines.get_match().start()])));
        if let Some(found) = lines {
            let count = resolve_count(&self.model, &sentence.term(found.get(1).or(found.get(2))?.as_str())?)?;
            let (before, after) = (&clause[..found.get_match().start()], &clause[found.get_match().end()..]);
            let is_ahead = regex!(r"\b(?:next|following|each of|ith of|first|last)\b").is_match(before);
            let is_summary = count.constant().is_some_and(|count| count < 6) && (!is_ahead || before.ends_with("of ")) || after.starts_with(" per ");
            let is_recalled = before.ends_with("these ") || before.ends_with("those ");
            return match () {
                () if is_recalled && self.pending.is_some() => Some((Subject::Each, after)),
                () if is_recalled || is_summary => None,
                () => Some((Subject::Lines(count), after)),
            };
        }
        if let Some(found) = one.filter(|_| verb.is_match(clause)) {
            let ordinal = found.get(1).or(found.get(2)).map_or("", |word| word.as_str());
            let rest = &clause[found.get_match().end()..];
            let is_any = matches!(ordinal, "a" | "one" | "single") && self.pending.is_some();
            let rest = if is_any && !has_object(sentence, rest) { clause } else { rest };
            let is_aside = ordinal.is_empty() && !self.model.variables.is_empty() || ordinal == "a" && !each.is_match(clause) && !regex!("then|follow|^a ").is_match(clause);
            return (!is_aside).then_some((if is_any { Subject::Each } else { Subject::OneLine { is_first: ordinal == "first" } }, rest));
        }
        let said = verb.find(clause).filter(|verb| each.is_match(clause) && verb.start() < 70)?;
        Some((Subject::Each, &clause[said.end()..]))
    }

    fn is_block_empty(&self) -> bool {
        self.block != ROOT && self.model.blocks[self.block].parts.is_empty()
    }

    fn clause(&mut self, sentence: &Sentence, following: &[Sentence], clause: &str) {
        let Some((subject, text)) = self.subject(sentence, clause).filter(|_| self.model.blocks.len() < MAX_BLOCKS) else { return };
        // The subject may run on: "the first line *of each test case* contains".
        let text = regex!(r"^(?: (?:of|in|for)(?: \w+){1,7}?)? (?:contains?|consists? of|has|have|is|are|holds?)\b").replace(text, "");
        match subject {
            Subject::OneLine { is_first } => {
                let is_again = is_first && !self.model.blocks[self.block].parts.is_empty();
                if is_again || self.pending.is_some() && is_first {
                    self.open_rounds();
                }
                if self.line(self.block, sentence, following, &text) {
                    (self.pending, self.queries) = (None, None);
                }
            }
            Subject::Lines(count) => {
                let rounds = self.model.blocks[self.block].count.as_ref().map(Count::size);
                let are_the_cases = self.is_block_empty() && rounds.is_some_and(|rounds| count.variables() == rounds.variables());
                self.pending = (!are_the_cases).then_some(count);
                self.queries = None;
                self.rounds(sentence, following, &text);
            }
            Subject::Each if self.pending.is_some() || self.is_block_empty() => self.rounds(sentence, following, &text),
            Subject::Each => {}
        }
    }

    /// Declares a line in `block`, if `text` says what it holds.
    fn line(&mut self, block: BlockId, sentence: &Sentence, following: &[Sentence], text: &str) -> bool {
        let start = self.model.variables.len();
        let items = Line { model: &mut self.model, sentence, following, block, start }.items(text);
        let found = !items.is_empty();
        self.model.blocks[block].parts.extend(found.then_some(Part::Line(items)));
        found
    }

    /// Fills the pending lines, unless `text` only says what they are about.
    fn rounds(&mut self, sentence: &Sentence, following: &[Sentence], text: &str) {
        let is_told_next = following.first().is_some_and(|next| {
            let is_each = regex!(r"^(?:the )?(?:ith|each|every|in each|on each|in the ith|on the ith|first)\b(?: of (?:them|these|those)|(?: \w+){1,2} (?:contain|consist|ha|is described|is given|is represented))|^(?:the )?first line");
            is_each.is_match(&next.shape) && has_object(next, &next.shape)
        });
        let is_definite = regex!(r"<amount> (?:\w+ )*?(?:integers?|numbers?|characters|letters)\b").is_match(text) && !text.contains("descri");
        if is_told_next && !is_definite || !has_object(sentence, text) && !text.contains('@') && sentence.asides.is_empty() {
            return;
        }
        let Some(count) = self.pending.clone() else {
            self.line(self.block, sentence, following, text);
            return;
        };
        let before = self.model.clone();
        let block = self.model.open(self.block, Count::of(count));
        match self.line(block, sentence, following, text) {
            true => self.pending = None,
            false => self.model = before,
        }
    }

    /// Opens the block that "the first line of each …" is in.
    fn open_rounds(&mut self) {
        let count = match self.pending.take() {
            // "The next 2m lines" are m rounds of two.
            Some(Expr::Binary(Op::Multiply, left, right)) => Some(if left.constant().is_some() { *right } else { *left }),
            Some(count) => Some(count),
            None => {
                let is_single = |id: &Id| self.model.variables[*id].block == self.block && self.model.variables[*id].count.is_none();
                self.model.ids().rfind(is_single).map(Expr::Value)
            }
        };
        if let Some(count) = count {
            let is_cases = self.model.variables.len() == 1;
            self.block = self.model.open(self.block, Count::of(count));
            self.model.blocks[self.block].is_cases = is_cases;
        }
    }

    /// Opens the block of test cases, once a variable of the first line is said to count them.
    fn notice_cases(&mut self, sentence: &Sentence) {
        let counted = regex!(r"\b(?:number|amount|count|quantity) of (?:the |input |different |independent )?<case>\b|@\d+ (?:test ?cases|tests|cases)\b");
        if self.model.blocks.len() > 1 || self.model.blocks[ROOT].parts.len() != 1 || !counted.is_match(&sentence.shape) || self.pending.is_some() {
            return;
        }
        let named_t = self.model.variables.iter().position(|variable| variable.name.eq_ignore_ascii_case("t"));
        if let Some(id) = named_t.or((self.model.variables.len() == 1).then_some(0)) {
            self.block = self.model.open(ROOT, Count::of(Expr::Value(id)));
            self.model.blocks[self.block].is_cases = true;
        }
    }

    /// Reads the kinds of query that a sentence spells out, as in `"1 l r" — reverse a segment`.
    fn kinds(&mut self, sentence: &Sentence) -> bool {
        let spelled = regex!(r#"["“«`]+([^"”»`]+)["”»`]+|^((?:\d |[-+?] )?(?:\$[^$]*\$ ?)+)[-—–:(]"#);
        let formats = spelled.captures_iter(&sentence.text).filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str().trim()));
        let mut kinds = formats.filter_map(rows::parse).collect_vec();
        for row in &mut kinds {
            // In "A x y" the capital is a keyword.
            if let [first @ Cell::One(Expr::Name(..)), _, ..] = &mut row[..]
                && let Some(word) = first.name().filter(|word| word.chars().all(|letter| letter.is_ascii_uppercase()))
            {
                *first = Cell::One(Expr::Text(word.to_owned()));
            }
        }
        kinds.retain(|row| rows::keyword(row).is_some() && row[1..].iter().all(|cell| cell.name().is_some()));
        let is_listed = self.queries.is_some() && !sentence.continues_paragraph && !sentence.shape.starts_with(char::is_alphabetic);
        if !kinds.iter().any(|row| row.len() > 1) && (kinds.is_empty() || !is_listed) {
            return false;
        }
        if let Some((Subject::Lines(count), _)) = self.subject(sentence, &sentence.shape) {
            self.pending = Some(count);
        }
        if let Some(count) = self.pending.take() {
            self.queries = Some(self.model.open(self.block, Count::of(count)));
        }
        let Some(block) = self.queries else { return false };
        for row in kinds {
            let keyword = rows::keyword(&row).map(Item::Fixed);
            let is_known = self.model.blocks[block].parts.iter().flat_map(Part::lines).any(|items| items.first() == keyword.as_ref());
            if let Some(items) = (!is_known).then(|| rows::declare(&mut self.model, block, &row)).flatten() {
                self.model.add_kind(block, items);
            }
        }
        true
    }
}
