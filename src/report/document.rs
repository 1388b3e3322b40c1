//! The report model: what a command has to say, as blocks that `terminal` and `html` both render.
//!
//! Every text in it is printable already. It holds no markup and no escape codes.

use gridjudge_judge::excerpt::Excerpt;
use gridjudge_judge::{QualifiedVerdict, Ruling, Verdict};

use crate::picture::Figure;

pub struct Document {
    pub label: Label,
    /// The heading of the page. A terminal needs none, as the command stands above the report.
    pub title: String,
    pub blocks: Vec<Block>,
    /// The result in one line: last in a terminal, where it stays in view, and first on a page.
    pub summary: Option<String>,
}

pub enum Block {
    /// An empty line in a terminal.
    Gap,
    Line(Vec<Span>),
    /// Starts a section, to which a [`Span::Link`] with the same number leads.
    Heading(Option<usize>, Vec<Span>),
    Table(Table),
    /// Preformatted text under a heading, which may be empty.
    Listing(String, String),
    /// Numbered lines under a heading.
    Excerpt(String, Excerpt),
    /// An output and the answer, where they first differ.
    Difference([Excerpt; 2]),
    Board(Box<Figure>),
    /// A command to copy, with what it is for.
    Command(&'static str, String),
    /// Explains the marks of tests.
    Legend,
    /// Detail that a page has room for, and that would flood a terminal.
    PageOnly(Vec<Block>),
}

impl Block {
    pub fn text(text: impl Into<String>) -> Block {
        Block::Line(vec![Span::text(text)])
    }

    /// A line such as `warning: ...`.
    pub fn tagged(tone: Tone, tag: &str, text: &str) -> Block {
        Block::Line(vec![
            Span::Toned(tone, tag.to_owned()),
            Span::text(format!(" {text}")),
        ])
    }
}

pub enum Span {
    Text(String),
    Toned(Tone, String),
    Label(Label),
    Link(usize, String),
    /// A terminal shows the short text, and a page the full one.
    Abridged {
        short: String,
        full: String,
    },
    /// A time, and its share of the limit, which a page draws as a bar.
    Share(String, f64),
    /// One mark for each test. In a table they get the room that the other columns leave.
    Marks(Vec<TestMark>),
}

impl Span {
    pub fn text(text: impl Into<String>) -> Span {
        Span::Text(text.into())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    Warning,
    Faint,
    Strong,
}

/// A verdict as it is shown.
#[derive(Clone, Copy)]
pub struct Label {
    pub text: &'static str,
    pub tone: Tone,
}

impl From<QualifiedVerdict> for Label {
    fn from(qualified: QualifiedVerdict) -> Label {
        let tone = match (qualified.verdict, qualified.is_certain) {
            (Verdict::Fault, _) | (_, false) => Tone::Warning,
            (Verdict::Accepted, true) => Tone::Good,
            (_, true) => Tone::Bad,
        };
        Label {
            text: qualified.code(),
            tone,
        }
    }
}

impl From<Verdict> for Label {
    fn from(verdict: Verdict) -> Label {
        QualifiedVerdict::from(verdict).into()
    }
}

impl From<&Ruling> for Label {
    fn from(ruling: &Ruling) -> Label {
        ruling.qualified().into()
    }
}

pub struct TestMark {
    /// `None` if the test was not run.
    pub verdict: Option<Verdict>,
    /// With its group before the last slash.
    pub name: String,
    pub result: String,
}

pub struct Table {
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<Vec<Span>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

impl Table {
    pub fn new(columns: &[(&str, Align)], rows: Vec<Vec<Span>>) -> Table {
        let columns = columns
            .iter()
            .map(|&(title, align)| (title.to_owned(), align))
            .collect();
        Table { columns, rows }
    }

    /// The number of marks in a row, if its last column has them.
    pub fn marks(&self) -> Option<usize> {
        match self.rows.first()?.last()? {
            Span::Marks(marks) => Some(marks.len()),
            _ => None,
        }
    }
}
