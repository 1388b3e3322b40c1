//! Drawings as PNG, with a built-in font so that they look the same everywhere.

use ab_glyph::{Font as _, FontRef, OutlineCurve};
use anyhow::{Context, Result};
use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, Transform};

use super::canvas::{Anchor, Canvas, Colour, Drawing, Font, Paint, Point, corners};
use crate::files::MARKER;

/// Smaller pictures are drawn at twice their size, for dense screens.
const DOUBLE_BELOW: f32 = 1400.0;

struct Raster {
    pixels: Pixmap,
    scale: f32,
    font: FontRef<'static>,
}

pub fn render(drawing: &impl Drawing) -> Result<Vec<u8>> {
    let (width, height) = drawing.size();
    let scale = if width.max(height) < DOUBLE_BELOW {
        2.0
    } else {
        1.0
    };
    let (width, height) = ((width * scale) as u32, (height * scale) as u32);
    let mut raster = Raster {
        pixels: Pixmap::new(width, height).context("the picture is too large")?,
        scale,
        font: FontRef::try_from_slice(dejavu::sans::regular())?,
    };
    raster.pixels.fill(tiny_skia::Color::WHITE);
    drawing.draw(&mut raster);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Comment".into(), MARKER.into())?;
    let mut writer = encoder.write_header()?;
    // The ground is opaque, so premultiplied colours are the plain ones.
    writer.write_image_data(raster.pixels.data())?;
    writer.finish()?;
    Ok(file)
}

fn ink(
    Colour {
        rgb: [red, green, blue],
        alpha,
    }: Colour,
) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn trace(path: &mut PathBuilder, points: &[Point]) {
    for (index, &(x, y)) in points.iter().enumerate() {
        if index == 0 {
            path.move_to(x, y)
        } else {
            path.line_to(x, y)
        }
    }
}

impl Raster {
    fn paint(&mut self, path: PathBuilder, paint: Paint, rule: FillRule) {
        let Some(path) = path.finish() else { return };
        let scaling = Transform::from_scale(self.scale, self.scale);
        if let Some(colour) = paint.fill {
            self.pixels
                .fill_path(&path, &ink(colour), rule, scaling, None);
        }
        if let Some((colour, width)) = paint.stroke {
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            self.pixels
                .stroke_path(&path, &ink(colour), &stroke, scaling, None);
        }
    }
}

impl Canvas for Raster {
    fn polygon(&mut self, rings: &[Vec<Point>], paint: Paint) {
        let mut path = PathBuilder::new();
        for ring in rings {
            trace(&mut path, ring);
            path.close();
        }
        self.paint(path, paint, FillRule::EvenOdd);
    }

    fn line(&mut self, points: &[Point], colour: Colour, width: f32) {
        let mut path = PathBuilder::new();
        trace(&mut path, points);
        self.paint(path, Paint::stroke(colour, width), FillRule::Winding);
    }

    fn circle(&mut self, (x, y): Point, radius: f32, paint: Paint) {
        let mut path = PathBuilder::new();
        path.push_circle(x, y, radius);
        self.paint(path, paint, FillRule::Winding);
    }

    fn text(&mut self, (x, y): Point, text: &str, font: Font) {
        let unit = font.size / self.font.units_per_em().unwrap_or(2048.0);
        let glyphs: Vec<_> = text
            .chars()
            .map(|character| self.font.glyph_id(character))
            .collect();
        let advance = |glyph| unit * self.font.h_advance_unscaled(glyph);
        let width: f32 = glyphs.iter().copied().map(advance).sum();
        let mut pen = match font.anchor {
            Anchor::Start => x,
            Anchor::Middle => x - width / 2.0,
            Anchor::End => x - width,
        };
        let mut path = PathBuilder::new();
        for glyph in glyphs {
            let place =
                |p: ab_glyph::Point| (pen + unit * p.x, y + font.baseline_drop() - unit * p.y);
            let mut last = None;
            for curve in self
                .font
                .outline(glyph)
                .into_iter()
                .flat_map(|outline| outline.curves)
            {
                let (start, control, end) = match curve {
                    OutlineCurve::Line(start, end) => (start, end, end),
                    // A TrueType font has no cubic curves.
                    OutlineCurve::Quad(start, control, end)
                    | OutlineCurve::Cubic(start, control, _, end) => (start, control, end),
                };
                if last.replace(end) != Some(start) {
                    trace(&mut path, &[place(start)]);
                }
                let (control, end) = (place(control), place(end));
                path.quad_to(control.0, control.1, end.0, end.1);
            }
            pen += advance(glyph);
        }
        self.paint(path, Paint::fill(font.colour), FillRule::Winding);
    }

    fn rectangle(&mut self, corner: Point, size: Point, paint: Paint) {
        let Paint {
            fill:
                Some(Colour {
                    rgb: [red, green, blue],
                    alpha: u8::MAX,
                }),
            stroke: None,
        } = paint
        else {
            return self.polygon(&[corners(corner, size)], paint);
        };
        // A large board is a million of these, so they go straight into the pixels.
        let pixel = |at: f32| (at * self.scale).round() as usize;
        let (columns, stride) = (
            pixel(corner.0)..pixel(corner.0 + size.0),
            self.pixels.width(),
        );
        let rows = pixel(corner.1)..pixel(corner.1 + size.1);
        let pixels = self.pixels.data_mut().as_chunks_mut::<4>().0;
        for row in pixels
            .chunks_mut(stride as usize)
            .skip(rows.start)
            .take(rows.len())
        {
            row.get_mut(columns.clone())
                .unwrap_or_default()
                .fill([red, green, blue, u8::MAX]);
        }
    }
}
