//! The colours, strokes and fonts of pictures.

pub type Point = (f32, f32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

impl Colour {
    pub const fn rgb(hex: u32) -> Colour {
        let [_, red, green, blue] = hex.to_be_bytes();
        Colour {
            rgb: [red, green, blue],
            alpha: u8::MAX,
        }
    }

    pub const fn with_alpha(self, alpha: u8) -> Colour {
        Colour { alpha, ..self }
    }

    /// Half way to white.
    pub fn paler(self) -> Colour {
        let rgb = self.rgb.map(|channel| channel.midpoint(u8::MAX));
        Colour { rgb, ..self }
    }
}

pub const WHITE: Colour = Colour::rgb(0xFFFFFF);
pub const INK: Colour = Colour::rgb(0x22262E);
pub const GREY: Colour = Colour::rgb(0x6B7280);
pub const LIGHT_GREY: Colour = Colour::rgb(0xD9DCE1);
/// Darker than every tile, so that a fault stands out without its hue.
pub const FAULT: Colour = Colour::rgb(0xC0231C);

#[derive(Clone, Copy, Default)]
pub struct Paint {
    pub fill: Option<Colour>,
    /// With its width.
    pub stroke: Option<(Colour, f32)>,
}

impl Paint {
    pub fn fill(colour: Colour) -> Paint {
        Paint {
            fill: Some(colour),
            stroke: None,
        }
    }

    pub fn stroke(colour: Colour, width: f32) -> Paint {
        Paint::default().outlined(colour, width)
    }

    pub fn outlined(self, colour: Colour, width: f32) -> Paint {
        let stroke = Some((colour, width));
        Paint { stroke, ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// The width of an average character, as a share of the font's size.
pub const CHARACTER_WIDTH: f32 = 0.64;

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f32,
    pub colour: Colour,
    pub anchor: Anchor,
}

impl Font {
    pub fn new(size: f32, colour: Colour, anchor: Anchor) -> Font {
        Font {
            size,
            colour,
            anchor,
        }
    }
}

pub fn corners((x, y): Point, (width, height): Point) -> Vec<Point> {
    vec![
        (x, y),
        (x + width, y),
        (x + width, y + height),
        (x, y + height),
    ]
}
