//! What a statement says of its input outside the input section.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::matcher::Matcher;
use super::passes::{read, read_asides, read_structure};
use super::{graphs, strings};
use crate::math::VarId;
use crate::mention::{Mention, SentenceRole};
use crate::model::{Model, Variable};
use crate::page::{Page, Paragraph};
use crate::pattern::regex;
use crate::phrases::says;
use crate::sentence::{self, Sentence};

/// A story seldom describes the input after this many sentences.
const OPENING: usize = 12;
const MAX_GUARANTEES: usize = 50;

fn sentences(paragraphs: &[Paragraph]) -> impl Iterator<Item = &str> {
    paragraphs
        .iter()
        .flat_map(|paragraph| sentence::split(&paragraph.text))
}

fn quoted_letters(text: &str) -> impl Iterator<Item = char> {
    let quoted = regex!(r#"[`'"]([!#-&(-_a-~])[`'"]|\\(?:texttt|mathtt|text)\{\\?([!-~])\}"#)
        .captures_iter(text);
    quoted.filter_map(|found| found.get(1).or(found.get(2))?.as_str().chars().next())
}

/// Marks every graph as directed if the statement speaks of one that is.
pub fn detect_direction(model: &mut Model, statement: &str) {
    let directed = regex!(
        r"(?i-u)\b(?:directed|oriented|one-way|unidirectional|one-directional)\b",
        r"|(?u:有向|一方通行)"
    )
    .find(statement);
    let undirected = regex!(
        r"(?i-u)\b(?:undirected|bidirectional\w*|bi-directional|two-way",
        r"|non-(?:oriented|directed)|both directions)\b|(?u:無向|双方向)"
    )
    .find(statement);
    let is_directed = directed.is_some_and(|directed| {
        undirected.is_none_or(|undirected| directed.start() < undirected.start())
    });
    for block in model.blocks.iter_mut() {
        block.graph.directed = is_directed;
    }
}

/// Reads the guarantees of the story and of the output section, and gives those that it cannot.
pub fn read_guarantees(
    model: &mut Model,
    page: &Page,
    is_acceptable: &dyn Fn(&Model) -> bool,
) -> Vec<String> {
    // Where the constraints have a section of their own, a remark on the answer follows from them.
    let is_guarantee = |text: &&str| {
        let is_remark = !page.constraints.is_empty()
            && says("about the answer", text)
            && !text.contains("exist");
        says("guarantee", text) && !says("consequence", text) && !is_remark
    };
    let guarantees = sentences(&page.legend)
        .chain(sentences(&page.remarks))
        .filter(is_guarantee)
        .unique();
    let unread = guarantees.take(MAX_GUARANTEES).filter(|text| {
        let mention = Mention::new(Sentence::new(text), model, SentenceRole::Constraint);
        let mut tried = model.clone();
        let is_read = read_asides(&mut tried, &mention)
            && read(&mut tried, &mention)
            && is_acceptable(&tried);
        if is_read {
            *model = tried;
        }
        !is_read
    });
    unread.map(str::to_owned).collect()
}

/// Reads properties from the sentences that present the data, as in "You are given a connected
/// graph". A story may be about anything, so a property is kept only if the samples have it.
pub fn read_story(
    model: &mut Model,
    page: &Page,
    fits_samples: &dyn Fn(&Model) -> bool,
) -> Vec<String> {
    let property = regex!(
        r"(?i-u)distinct|different|unique|permutation|sorted|creasing|connected|simple",
        r"|loop|multi|itself|reach|any other|at most one|more than one|acyclic|no two"
    );
    let presents =
        regex!(r"\b(?:given|there (?:is|are)|ha(?:s|ve)|got|gave|received|found|consists|known)\b");
    let mut unread = Vec::new();
    for text in sentences(&page.legend)
        .take(OPENING)
        .filter(|text| property.is_match(text))
    {
        let mention = Mention::new(Sentence::new(text), model, SentenceRole::Story);
        let sentence = &mention.sentence;
        if says("task", &sentence.template) {
            continue;
        }
        let mut tried = model.clone();
        let mut matcher = Matcher::new(&mut tried, &mention);
        matcher.apply("harmless");
        matcher.apply("explanations");
        let is_settled = model.variables.iter().any(Variable::is_distinct_or_ordered);
        let is_presented = presents.is_match(&sentence.template)
            || regex!("^(?:all|no two) ").is_match(&sentence.template);
        if is_presented && !is_settled {
            read_structure(&mut matcher);
        } else {
            graphs::read(&mut matcher);
        }
        let has_fact = matcher.has_fact;
        let property = regex!(r"\b(?:distinct|permutation|no two|sorted)\b");
        let is_left = property.is_match(&matcher.rest) && property.is_match(&sentence.template);
        if has_fact && fits_samples(&tried) {
            *model = tried;
        }
        if is_presented
            && !is_settled
            && is_left
            && model.ids().any(|id| may_be_distinct(model, id))
        {
            unread.push(text.to_owned());
        }
    }
    unread
}

/// A Japanese story is not read, so its sentences that name a property are reported.
pub fn unread_japanese(model: &Model, page: &Page) -> Vec<String> {
    let lacks_distinct = !model.variables.iter().any(Variable::is_distinct_or_ordered)
        && model.ids().any(|id| may_be_distinct(model, id));
    let has_bare_edges = (0..model.blocks.len())
        .any(|block| model.vertices(block).is_some() && model.blocks[block].graph.is_bare());
    let is_unread = |text: &&str| {
        text.contains("保証")
            || lacks_distinct && regex!("順列|相異な|並[びべ]替えた").is_match(text)
            || has_bare_edges && regex!("単純|連結|閉路").is_match(text)
    };
    page.legend
        .iter()
        .flat_map(|paragraph| paragraph.text.split_inclusive('。'))
        .filter(is_unread)
        .take(MAX_GUARANTEES)
        .map(str::to_owned)
        .collect()
}

/// Whether no sample has a value of this column twice, or the rest of its line may tell those apart.
fn may_be_distinct(model: &Model, id: VarId) -> bool {
    let variable = &model.variables[id];
    let is_in_tuple = variable.count.is_none() && variable.line != id;
    model.column(id).is_some()
        && !model.blocks[variable.block].graph.tree
        && (is_in_tuple || variable.seen.are_distinct())
}

/// Gives each string with no alphabet the one that the story names, if the samples agree.
pub fn read_alphabets(model: &mut Model, story: &str) {
    let mut open = model
        .variables
        .iter_mut()
        .filter(|variable| {
            variable.is_text() && variable.alphabet.is_empty() && variable.choices.is_empty()
        })
        .peekable();
    if open.peek().is_none() {
        return;
    }
    let quoted: BTreeSet<char> = quoted_letters(story).collect();
    let is_mentioned = |letter: &char| {
        quoted.contains(letter)
            || !letter.is_lowercase() && story.contains(&format!("${letter}$"))
            || story.contains(&format!("= {letter}$"))
    };
    let lower = story.to_lowercase().replace('-', " ");
    let classes = strings::class_pattern()
        .find_iter(&lower)
        .map(|words| strings::class(words.as_str()))
        .collect_vec();
    for variable in open {
        let seen: BTreeSet<char> = variable.seen.values().flat_map(str::chars).collect();
        let named = classes
            .iter()
            .filter(|class| class.is_superset(&seen))
            .min_by_key(|class| class.len());
        let listed = Some(&seen).filter(|seen| {
            seen.is_superset(&quoted)
                && seen.iter().all(is_mentioned)
                && (quoted == **seen || seen.len() == 2)
        });
        variable.alphabet = listed
            .filter(|_| named.is_none_or(|named| named.len() < 26))
            .or(named)
            .filter(|_| !seen.is_empty())
            .cloned()
            .unwrap_or_default();
    }
}
