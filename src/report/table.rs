//! Columns for the terminal.

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use crate::console::{HEADING, styled};

/// `alignment` has an `l` or an `r` for each column. Cells may be styled.
pub fn table(header: &[&str], alignment: &str, rows: Vec<Vec<String>>) -> String {
    let header = header.iter().map(|title| styled(HEADING, title)).collect();
    let rows: Vec<Vec<String>> = std::iter::once(header).chain(rows).collect();
    let width = |cell: &String| strip_str(cell).map(str::width).sum::<usize>();
    let widest = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(width)
            .max()
    };
    let widths: Vec<_> = (0..alignment.len())
        .map(|column| widest(column).unwrap_or(0))
        .collect();
    let mut text = String::new();
    for row in &rows {
        let filled = row
            .iter()
            .rposition(|cell| width(cell) > 0)
            .map_or(0, |last| last + 1);
        let mut line = String::new();
        for (cell, column_width, side) in
            itertools::izip!(&row[..filled], &widths, alignment.chars())
        {
            let padding = " ".repeat(column_width - width(cell));
            line += &if side == 'r' {
                format!("{padding}{cell}  ")
            } else {
                format!("{cell}{padding}  ")
            };
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}
