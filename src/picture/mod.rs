//! Boards drawn for the terminal, or as SVG, PNG or HTML.

pub mod canvas;
mod figure;
mod goban;
mod grid;
pub mod paint;
mod png;
mod raster;
mod sheet;
pub mod svg;
pub mod terminal;
mod tiles;

use std::path::Path;

use anyhow::{Result, bail};
use gridjudge_judge::files::{self, Destination};

use crate::cli::OutputArgs;
use canvas::Drawing;
pub use figure::{Figure, GoMarks};

const PAGE_STYLE: &str = ":root { color-scheme: light dark; }\n\
    svg { border-radius: 6px; display: block; height: auto; margin: 2rem auto; max-width: 100%; }\n";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
    Html,
}

/// The picture that `-o` asks for, if any. A bad name fails here, before any long work.
pub fn destination(args: &OutputArgs) -> Result<Option<(Format, Destination)>> {
    let named = |path| Ok((Format::of(path)?, Destination::new(path, args.force)?));
    args.file.as_deref().map(named).transpose()
}

impl Format {
    fn of(path: &Path) -> Result<Format> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("svg") => Ok(Format::Svg),
            Some("png") => Ok(Format::Png),
            Some("html" | "htm") => Ok(Format::Html),
            _ => bail!(
                "{}: a picture's name must end in .svg, .png or .html",
                files::name_of(path)
            ),
        }
    }

    /// The longest side that is drawn uncropped.
    pub fn max_side(self) -> usize {
        match self {
            Format::Png => 1024,
            Format::Svg | Format::Html => 256,
        }
    }

    pub fn render(self, title: &str, drawing: &impl Drawing) -> Result<Vec<u8>> {
        Ok(match self {
            Format::Png => png::render(drawing)?,
            Format::Svg => svg::render(drawing).into(),
            Format::Html => svg::page(title, PAGE_STYLE, &svg::render(drawing)).into(),
        })
    }
}
