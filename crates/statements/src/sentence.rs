//! Sentences, reduced to a *template* that regular expressions can match.
//!
//! A template is lower-case words and punctuation with single spaces between them. Each formula is
//! a sign and the number of its fragment: `@` for a term, `&` for a sequence, `%` for a relation and
//! `~` for a literal. So "Then $n$ lines follow." becomes `then @0 lines follow`.

use itertools::Itertools;
use regex::Captures;

use crate::formula::{self, Chain, Fragment};
use crate::math::Math;
use crate::pattern::regex;
use crate::phrases::reworded;
use crate::words::{self, Token};

/// A longer sentence is reported unread, as the rules take more than linear time.
const MAX_SENTENCE_BYTES: usize = 2000;
/// Each from 0 on.
const NUMBER_WORDS: [&str; 3] = [
    "zero one two three four five six seven eight nine ten",
    "zeroth first second third fourth fifth sixth seventh eighth",
    "never once twice",
];

#[derive(Clone)]
pub struct Sentence {
    /// As written, for quoting.
    pub text: String,
    pub template: String,
    /// The relations that stood in parentheses, which the template leaves out.
    pub asides: Vec<Fragment>,
    pub continues_paragraph: bool,
    fragments: Vec<Fragment>,
}

/// The text of each sentence of a paragraph.
pub fn split(paragraph: &str) -> Vec<&str> {
    let ends = regex!(r"\$[^$]*\$|`[^`]*`|\b(?:[ie]\. ?[eg]|Mr|Mrs|Dr)\.|\.\.+|([.!?] )[A-Z$]");
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut at = 0;
    while let Some(found) = ends.captures_at(paragraph, at) {
        at = found.get(1).unwrap_or(found.get_match()).end();
        if found.get(1).is_some() {
            sentences.push(paragraph[start..at].trim_end());
            start = at;
        }
    }
    sentences.push(&paragraph[start..]);
    sentences
}

impl Sentence {
    pub fn all_in(paragraph: &str) -> impl Iterator<Item = Sentence> {
        let texts = split(paragraph).into_iter().enumerate();
        texts.map(|(at, text)| Sentence {
            continues_paragraph: at > 0,
            ..Sentence::new(text)
        })
    }

    pub fn new(text: &str) -> Sentence {
        let mut sentence = Sentence {
            text: text.to_owned(),
            template: String::new(),
            asides: Vec::new(),
            continues_paragraph: false,
            fragments: Vec::new(),
        };
        if text.len() > MAX_SENTENCE_BYTES {
            sentence.template = sentence.mark(Fragment::UnknownRelation);
            return sentence;
        }
        let mut words = Vec::new();
        for token in words::tokens(text) {
            match token {
                Token::Word(word) => words.push(word),
                Token::Literal(text) => words.push(sentence.mark(Fragment::Literal(text))),
                Token::Formula(tex) => words.extend(
                    formula::fragments(&tex)
                        .into_iter()
                        .map(|fragment| sentence.mark(fragment)),
                ),
            }
        }
        sentence.template = sentence.without_asides(&words.join(" "));
        sentence
    }

    /// Adds a fragment, and gives the words for it.
    pub fn mark(&mut self, fragment: Fragment) -> String {
        let mark = match fragment {
            Fragment::Word(sign) => return sign.to_owned(),
            Fragment::UnknownTerm => return "formula".to_owned(),
            Fragment::Span(first, last) => {
                return format!(
                    "{} through {}",
                    self.mark(Fragment::Term(first)),
                    self.mark(Fragment::Term(last))
                );
            }
            Fragment::Term(_) => '@',
            Fragment::Sequence(_) => '&',
            Fragment::Relation(_) | Fragment::UnknownRelation => '%',
            Fragment::Literal(_) => '~',
        };
        self.fragments.push(fragment);
        format!("{mark}{}", self.fragments.len() - 1)
    }

    fn without_asides(&mut self, template: &str) -> String {
        let template = regex!(r"\( ([^()]*) \)").replace_all(template, |found: &Captures| {
            let is_plain = |part: &&str| {
                regex!(r"^(?:(?:%\d+|and|for|all|each|every|any|where|here|also|such|that|,) ?)*$")
                    .is_match(part)
            };
            let is_conditional =
                regex!(r"\b(?:if|or|when|means|ie|otherwise)\b").is_match(&found[1]);
            let parts = regex!(" [,;] ").split(&found[1]);
            let (plain, others): (Vec<_>, Vec<_>) =
                parts.partition(|part| is_plain(part) && !is_conditional);
            let relations = plain
                .iter()
                .flat_map(|part| self.fragments_in(part))
                .cloned()
                .collect_vec();
            self.asides.extend(relations);
            if others.is_empty() {
                String::new()
            } else {
                format!("( {} )", others.join(" , "))
            }
        });
        let template = reworded("wordings", &template);
        template
            .split_whitespace()
            .join(" ")
            .trim_end_matches([' ', '.', ';', ','])
            .to_owned()
    }

    /// What a mark such as `@3` stands for.
    pub fn fragment(&self, mark: &str) -> Option<&Fragment> {
        self.fragments.get(
            mark.strip_prefix(['@', '&', '%', '~'])?
                .parse::<usize>()
                .ok()?,
        )
    }

    pub fn fragments_in<'a>(&'a self, part: &'a str) -> impl Iterator<Item = &'a Fragment> {
        part.split(' ').filter_map(|mark| self.fragment(mark))
    }

    /// What a term's mark, or a number in words, stands for.
    pub fn term(&self, word: &str) -> Option<Math> {
        match self.fragment(word) {
            Some(Fragment::Term(term)) => Some(term.clone()),
            Some(_) => None,
            None => NUMBER_WORDS
                .iter()
                .find_map(|words| words.split(' ').position(|number| number == word))
                .map(|number| Math::Number(number as i128)),
        }
    }

    pub fn terms(&self) -> impl Iterator<Item = &Math> {
        self.fragments.iter().filter_map(|fragment| match fragment {
            Fragment::Term(term) => Some(term),
            _ => None,
        })
    }

    /// Every relation, in parentheses or not.
    pub fn relations(&self) -> impl Iterator<Item = &Chain> {
        self.fragments.iter().filter_map(Fragment::as_chain)
    }

    /// The terms, whether they stand alone or in a relation.
    pub fn expressions(&self) -> impl Iterator<Item = &Math> {
        self.relations()
            .flat_map(Chain::expressions)
            .chain(self.terms())
    }
}
