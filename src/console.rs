//! The terminal: results on stdout, everything else on stderr.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use gridjudge_checker::text::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// Styles are always written, and taken out on the way to a pipe or under NO_COLOR.
pub fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A reader that closes the pipe has all that it wants, and the exit status still tells the verdict.
pub fn unless_pipe_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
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

pub fn print_json(value: &serde_json::Value) -> Result<()> {
    print_raw(format!("{value}\n"))
}

/// Text from outside, safe to print, with its lines kept.
pub fn inert(text: &str) -> String {
    let lines = text
        .lines()
        .map(|line| printable(&line.replace('\t', "    ")));
    lines.format("\n").to_string()
}

pub fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", inert(text));
}

/// For our own text, which may hold styles.
pub fn styled_note(text: &str) {
    let _ = write!(anstream::stderr(), "{text}");
}

pub fn error(text: &str) {
    let _ = writeln!(
        anstream::stderr(),
        "{} {}",
        styled(BAD, "error:"),
        inert(text)
    );
}

/// The terminal's width in columns, if one is known.
pub fn width() -> Option<usize> {
    let set = std::env::var("COLUMNS")
        .ok()
        .and_then(|text| text.parse().ok());
    let asked = || terminal_size::terminal_size_of(io::stdout()).map(|size| usize::from(size.0.0));
    set.or_else(asked).map(|width| width.clamp(20, 1000))
}

/// A bar on stderr that shows only on a terminal, and is gone once dropped.
pub fn progress(task: &str, total: Option<u64>, unit: Unit) -> ProgressBar {
    let count = match (unit, total) {
        (Unit::Items, Some(_)) => "{wide_bar} {human_pos}/{human_len}",
        (Unit::Items, None) => "{human_pos}",
        (Unit::Bytes, Some(_)) => "{wide_bar} {bytes}/{total_bytes}",
        (Unit::Bytes, None) => "{bytes}",
        (Unit::Nothing, _) => "",
    };
    let style = ProgressStyle::with_template(&format!("{{spinner}} {{msg}} {count} {{elapsed}}"));
    let bar = total.map_or_else(ProgressBar::new_spinner, ProgressBar::new);
    let bar = bar.with_style(style.expect("the template is well formed"));
    let bar = bar.with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.set_message(printable(task));
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}

#[derive(Clone, Copy)]
pub enum Unit {
    Items,
    Bytes,
    Nothing,
}
