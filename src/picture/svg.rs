//! Drawings as SVG, and the HTML page that holds them.

use gridjudge_judge::files::MARKER;
use itertools::Itertools;

use super::canvas::{Drawing, Shape};
use super::paint::{Anchor, Font, Paint, Rgba, Vec2};

const FONTS: &str = "DejaVu Sans, Verdana, sans-serif";

/// Text made safe for XML and HTML, in an element or a quoted attribute.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            '\n' => safe.push('\n'),
            '\u{fffe}' | '\u{ffff}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ if character.is_control() => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(character),
        }
    }
    safe
}

/// An HTML page with no script and nothing to fetch. `body` is markup; `title` is text.
pub fn page(title: &str, style: &str, body: &str) -> String {
    let title = escaped(title);
    format!(
        "<!doctype html>\n<!-- {MARKER} -->\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<body>\n{body}</body>\n</html>\n"
    )
}

pub fn render(drawing: &impl Drawing) -> String {
    let (width, height) = drawing.size();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" stroke-linejoin=\"round\" stroke-linecap=\"round\" \
         fill-rule=\"evenodd\" font-family=\"{FONTS}\">\n<!-- {MARKER} -->\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
        escaped(&drawing.description()),
    );
    svg.extend(drawing.shapes().iter().map(element));
    svg + "</svg>\n"
}

fn short(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

fn attribute(
    name: &str,
    Rgba {
        rgb: [red, green, blue],
        alpha,
    }: Rgba,
) -> String {
    let colour = format!(" {name}=\"#{red:02x}{green:02x}{blue:02x}\"");
    match alpha {
        u8::MAX => colour,
        _ => format!(
            "{colour} {name}-opacity=\"{:.2}\"",
            f32::from(alpha) / 255.0
        ),
    }
}

fn attributes(paint: Paint) -> String {
    let fill = paint
        .fill
        .map_or(" fill=\"none\"".into(), |colour| attribute("fill", colour));
    let stroke = |(colour, width)| {
        format!(
            "{} stroke-width=\"{}\"",
            attribute("stroke", colour),
            short(width)
        )
    };
    fill + &paint.stroke.map(stroke).unwrap_or_default()
}

fn path(points: &[Vec2]) -> String {
    let points = points
        .iter()
        .map(|&(x, y)| format!("{} {}", short(x), short(y)));
    format!("M{}", points.format("L"))
}

fn element(shape: &Shape) -> String {
    match shape {
        // A renderer takes far fewer elements than a large board has blocks, so they share paths.
        Shape::Blocks(blocks, colour) => blocks
            .chunks(1000)
            .map(|blocks| block_path(blocks, *colour))
            .collect(),
        Shape::Polygon(rings, paint) => {
            let outline = rings.iter().map(|ring| path(ring) + "Z").format("");
            format!("<path d=\"{outline}\"{}/>\n", attributes(*paint))
        }
        Shape::Line(points, paint) => {
            format!("<path d=\"{}\"{}/>\n", path(points), attributes(*paint))
        }
        &Shape::Circle((x, y), radius, paint) => {
            let [x, y, radius] = [x, y, radius].map(short);
            let paint = attributes(paint);
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"{paint}/>\n")
        }
        Shape::Text(at, text, font) => text_element(*at, text, *font),
    }
}

fn block_path(blocks: &[[u16; 4]], colour: Rgba) -> String {
    let outline = blocks
        .iter()
        .map(|[x, y, width, height]| format!("M{x} {y}h{width}v{height}H{x}"))
        .format("");
    let fill = attribute("fill", colour);
    format!("<path fill-rule=\"nonzero\" shape-rendering=\"crispEdges\" d=\"{outline}\"{fill}/>\n")
}

fn text_element((x, y): Vec2, text: &str, font: Font) -> String {
    let anchor = match font.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let [x, y, size] = [x, y, font.size].map(short);
    let (fill, text) = (attribute("fill", font.colour), escaped(text));
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" text-anchor=\"{anchor}\"{fill}>{text}</text>\n"
    )
}
