//! The terminal: results on stdout, everything else on stderr.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use gridjudge_judge::files::unless_pipe_closed;
use gridjudge_judge::{Counter, Monitor, Note, Observer, Unit};
use gridjudge_runner::interrupt;
use gridjudge_spec::text::printable;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use serde_json::Value;

use crate::wording;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// Styles are always written, and taken out on the way to a pipe or under NO_COLOR.
pub fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn print(text: &str) -> Result<()> {
    write_all(anstream::stdout().lock(), text.as_bytes())
}

/// For data: nothing is taken out.
pub fn print_raw(data: impl AsRef<[u8]>) -> Result<()> {
    write_all(io::stdout().lock(), data.as_ref())
}

fn write_all(mut out: impl Write, bytes: &[u8]) -> Result<()> {
    let written = out.write_all(bytes).and_then(|()| out.flush());
    unless_pipe_closed(written).context("cannot write to standard output")
}

/// One line, with the fields in alphabetical order.
pub fn print_json(value: &Value) -> Result<()> {
    print_raw(format!("{value}\n"))
}

/// Text from outside, safe to print, with its lines kept.
fn safe_lines(text: &str) -> String {
    let lines = text
        .lines()
        .map(|line| printable(&line.replace('\t', "    ")));
    lines.format("\n").to_string()
}

pub fn note(text: &str) {
    say(&format!("note: {text}"));
}

pub fn warning(text: &str) {
    say_styled(&format!(
        "{} {}\n",
        styled(WARNING, "warning:"),
        safe_lines(text)
    ));
}

/// Asks for text on the terminal, and says how to end it.
pub fn prompt(request: &str) {
    let key = if cfg!(windows) {
        "Ctrl-Z and Enter"
    } else {
        "Ctrl-D"
    };
    let line = format!("{}, and end with {key} on a new line.", safe_lines(request));
    say_styled(&format!("{}\n", styled(FAINT, line)));
}

pub fn say(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", safe_lines(text));
}

/// For our own text, which may hold styles.
pub fn say_styled(text: &str) {
    let _ = write!(anstream::stderr(), "{text}");
}

pub fn error(error: &anyhow::Error) {
    let text = safe_lines(&wording::error(error));
    say_styled(&format!("{} {text}\n", styled(BAD, "error:")));
}

/// The terminal's width in columns, if one is known.
pub fn width() -> Option<usize> {
    let set = std::env::var("COLUMNS")
        .ok()
        .and_then(|text| text.parse().ok());
    let asked = || terminal_size::terminal_size_of(io::stdout()).map(|size| usize::from(size.0.0));
    set.or_else(asked).map(|width| width.clamp(20, 1000))
}

/// Shows each note once, and on a terminal its progress. Ctrl-C cancels its work.
pub fn monitor() -> Monitor {
    Monitor {
        observer: Arc::new(Screen::default()),
        line_width: width().unwrap_or(100),
    }
}

#[derive(Default)]
struct Screen {
    bars: MultiProgress,
    noted: Mutex<HashSet<String>>,
}

impl Observer for Screen {
    fn note(&self, data: Note) {
        let text = wording::note(&data);
        let is_new = (self.noted.lock()).is_ok_and(|mut all| all.insert(text.clone()));
        if is_new {
            self.bars.suspend(|| note(&text));
        }
    }

    fn begin(&self, doing: &str, total: Option<u64>, unit: Unit) -> Counter {
        if self.bars.is_hidden() {
            return Box::new(|_| {});
        }
        let bar = bar(&self.bars, doing, total, unit);
        Box::new(move |by| bar.inc(by))
    }

    fn is_cancelled(&self) -> bool {
        interrupt::is_stopping()
    }
}

/// It is gone from the screen once dropped.
fn bar(screen: &MultiProgress, doing: &str, total: Option<u64>, unit: Unit) -> ProgressBar {
    let count = match (unit, total) {
        (Unit::Items, Some(_)) => "{wide_bar} {human_pos}/{human_len}",
        (Unit::Items, None) => "{human_pos}",
        (Unit::Bytes, Some(_)) => "{wide_bar} {bytes}/{total_bytes}",
        (Unit::Bytes, None) => "{bytes}",
        (Unit::Nothing, _) => "",
    };
    let style = ProgressStyle::with_template(&format!("{{spinner}} {{msg}} {count} {{elapsed}}"));
    let mut style = style.expect("the template is well formed");
    if cfg!(windows) {
        // The fonts of its older console have no Braille, which the usual spinner is made of.
        style = style.tick_chars(r"-\|/ ");
    }
    let bar = screen.add(total.map_or_else(ProgressBar::new_spinner, ProgressBar::new));
    let bar = bar.with_style(style);
    let bar = bar
        .with_finish(ProgressFinish::AndClear)
        .with_message(printable(doing));
    bar.enable_steady_tick(Duration::from_millis(120));
    bar
}
