//! Reads one statement from start to end: its layout, then its facts.

use std::rc::Rc;

use itertools::Itertools;

use crate::complete::{Guessing, completed};
use crate::facts::{self, legend};
use crate::layout::{draft, format_block, prose, repair};
use crate::mention::{Mention, SentenceRole};
use crate::model::Model;
use crate::page::{Page, Paragraph};
use crate::samples::{SampleInput, refusals};
use crate::sentence::Sentence;
use crate::write;

pub struct Understanding {
    pub model: Model,
    /// The sentences that may say more than the model does.
    pub unread: Vec<String>,
    /// Whether the layout comes from the samples alone.
    pub is_drafted: bool,
}

fn sentences<'a>(paragraphs: impl IntoIterator<Item = &'a Paragraph>) -> Vec<Sentence> {
    paragraphs
        .into_iter()
        .flat_map(|paragraph| Sentence::all_in(&paragraph.text))
        .collect()
}

fn mentions<'a>(
    paragraphs: impl IntoIterator<Item = &'a Paragraph>,
    model: &Model,
    role: SentenceRole,
) -> Vec<Mention> {
    let all = sentences(paragraphs).into_iter();
    all.map(|it| Mention::new(it, model, role)).collect()
}

/// The layout that the input section gives and the samples bear out, with its sentences.
fn layout(page: &Page, inputs: &[&str]) -> Option<(Model, Vec<Mention>)> {
    let fitted =
        |model: &Model| repair::fit(model, inputs).filter(|model| !model.variables.is_empty());
    let format = format_block::read(&page.input, &page.legend);
    let Some(model) = format.as_ref().and_then(fitted) else {
        return prose::read(sentences(&page.input), &page.legend, fitted);
    };
    let prose = page.input.iter().filter(|it| !format_block::is_row(it));
    let told = mentions(prose, &model, SentenceRole::Explanation);
    Some((model, told))
}

/// The items of a list under "Additional constraints:" are constraints themselves.
fn mark_listed_guarantees(mentions: &mut [Mention]) {
    let mut is_listed = false;
    for mention in mentions {
        let Sentence { text, template, .. } = &mention.sentence;
        is_listed &= mention.role == SentenceRole::Explanation;
        if is_listed {
            mention.role = SentenceRole::Constraint;
        }
        is_listed = is_listed && text.ends_with([';', ','])
            || text.ends_with(':') && facts::is_guarantee(template);
    }
}

fn inputs(samples: &[SampleInput]) -> Vec<&str> {
    samples.iter().map(|it| it.input.as_str()).collect()
}

pub fn understand(page: &Page, samples: &[SampleInput]) -> Option<Understanding> {
    let (mut model, mut told) = layout(page, &inputs(samples))?;
    mark_listed_guarantees(&mut told);
    let mut all = mentions(&page.constraints, &model, SentenceRole::Constraint);
    all.extend(told);
    all.retain(|it| it.role == SentenceRole::Layout || !facts::is_of_subtask(&it.sentence));
    let whole = page
        .legend
        .iter()
        .chain(&page.input)
        .chain(&page.constraints)
        .map(|paragraph| &paragraph.text)
        .join("\n");

    for mention in &all {
        facts::detect_strings(&mut model, mention);
    }
    let story = page
        .legend
        .iter()
        .flat_map(|it| it.text.split(|sign: char| !sign.is_alphabetic()));
    model.story_words = Rc::new(
        story
            .map(|word| word.to_lowercase().trim_end_matches('s').to_owned())
            .collect(),
    );
    legend::detect_direction(&mut model, &whole);
    facts::detect_trees(&mut model, &whole);
    let refused = |model: &Model| {
        let description = write::description(&completed(model, Guessing::Rounded));
        refusals(&description, samples).map(|refusals| refusals.len())
    };
    let bare = model.clone();
    let mut is_read = read_facts(&mut model, &all, &|_| Some(0));
    if refused(&model) != Some(0) {
        model = bare;
        is_read = read_facts(&mut model, &all, &refused);
    }
    let unread = all.iter().zip(is_read).filter(|(_, is_read)| !is_read);
    let mut unread = unread.map(|(it, _)| it.sentence.text.clone()).collect_vec();

    legend::read_alphabets(&mut model, &whole);
    let stated = model.clone();
    let fits_as_well = |model: &Model| {
        refused(model).is_some_and(|count| count == 0 || Some(count) <= refused(&stated))
    };
    unread.extend(legend::read_guarantees(&mut model, page, &fits_as_well));
    unread.extend(legend::unread_japanese(&model, page));
    unread.extend(legend::read_story(&mut model, page, &fits_as_well));
    Some(Understanding {
        model,
        unread: unread.into_iter().unique().collect(),
        is_drafted: false,
    })
}

/// Whether each sentence was understood. One is undone if the language cannot say it, or if its words
/// make more samples `refused`. A formula is seldom misread, so there the sample is reported instead.
fn read_facts(
    model: &mut Model,
    sentences: &[Mention],
    refused: &dyn Fn(&Model) -> Option<usize>,
) -> Vec<bool> {
    let mut is_read = vec![true; sentences.len()];
    for (at, mention) in sentences.iter().enumerate() {
        let mut tried = model.clone();
        is_read[at] = facts::read_asides(&mut tried, mention);
        if refused(&tried).is_some() {
            *model = tried;
        } else {
            is_read[at] = false;
        }
    }
    // Bare formulas go first, as phrases such as "the graph" rely on the bounds.
    let has_words = |at: &usize| !sentences[*at].sentence.template.starts_with('%');
    for at in (0..sentences.len()).sorted_by_key(has_words) {
        let mut tried = model.clone();
        is_read[at] &= facts::read(&mut tried, &sentences[at]);
        match refused(&tried) {
            Some(count) if !has_words(&at) || Some(count) <= refused(model) => *model = tried,
            _ => is_read[at] = false,
        }
    }
    is_read
}

/// A layout from the samples alone, for which all that was said of the input is unread.
pub fn drafted(page: &Page, samples: &[SampleInput]) -> Option<Understanding> {
    let model = draft::from_samples(&inputs(samples))?;
    let said = page
        .input
        .iter()
        .chain(&page.constraints)
        .flat_map(|paragraph| crate::sentence::split(&paragraph.text));
    Some(Understanding {
        model,
        unread: said.map(str::to_owned).unique().collect(),
        is_drafted: true,
    })
}
