//! A benchmark as a log-log plot.

use gridjudge_judge::bench::{Benchmark, stats};
use itertools::Itertools;

use crate::picture::canvas::{Canvas, Drawing};
use crate::picture::paint::{Anchor, Font, GREY, INK, LIGHT_GREY, Paint, Rgba, Vec2};

/// From Okabe and Ito's palette for colour-blind readers.
const COLOURS: [u32; 6] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9];
/// The part above the legend.
const CHART: Vec2 = (708.0, 440.0);
/// The sides of the area between the axes.
const LEFT: f32 = 76.0;
const RIGHT: f32 = CHART.0 - 32.0;
const TOP: f32 = 52.0;
const BOTTOM: f32 = CHART.1 - 48.0;
const LEGEND_LINE: f32 = 22.0;

struct Series {
    label: String,
    colour: Rgba,
    /// Work and microseconds.
    points: Vec<(f64, f64)>,
}

impl Series {
    fn new(label: String, colour: Rgba, curve: Vec<(f64, f64)>) -> Series {
        // Zero has no place on a logarithmic axis.
        let point = |(work, seconds): (f64, f64)| (work.max(1.0), (seconds * 1e6).max(1.0));
        let points = curve.into_iter().map(point).collect();
        Series {
            label,
            colour,
            points,
        }
    }
}

pub struct Plot {
    title: String,
    unit: &'static str,
    series: Vec<Series>,
}

impl Plot {
    pub fn new(benchmark: &Benchmark) -> Plot {
        let writing = benchmark.inputs.iter().filter_map(|input| {
            Some((
                input.work as f64,
                input.writing.as_ref()?.1.median().as_secs_f64(),
            ))
        });
        let mut series = vec![Series::new(
            "only writing the output".into(),
            GREY,
            writing.collect(),
        )];
        for (program, colour) in benchmark.programs.iter().zip(COLOURS.into_iter().cycle()) {
            let curve = benchmark.curve(program);
            let mut label: String = program.name.chars().take(44).collect();
            label.extend(stats::growth(&curve).map(|power| format!(", slope {power:.2}")));
            label.extend(program.failure.as_ref().map(|failure| {
                format!(
                    ", {} at size {}",
                    failure.verdict,
                    benchmark.inputs[curve.len()].name
                )
            }));
            series.push(Series::new(label, Rgba::rgb(colour), curve));
        }
        Plot {
            title: format!("{}: median CPU time", benchmark.problem),
            unit: benchmark.unit,
            series,
        }
    }

    fn points(&self) -> impl Iterator<Item = &(f64, f64)> {
        self.series.iter().flat_map(|series| &series.points)
    }

    fn draw_axes(&self, work: &Axis, time: &Axis, canvas: &mut Canvas) {
        let font = |anchor| Font::new(12.0, GREY, anchor);
        for value in work.ticks() {
            let x = work.position(value);
            canvas.line(&[(x, TOP), (x, BOTTOM)], LIGHT_GREY, 1.0);
            let label = in_thousands(value, &["", "k", "M", "G"]);
            canvas.text((x, BOTTOM + 14.0), &label, font(Anchor::Middle));
        }
        for value in time.ticks() {
            let y = time.position(value);
            canvas.line(&[(LEFT, y), (RIGHT, y)], LIGHT_GREY, 1.0);
            let label = in_thousands(value, &[" µs", " ms", " s"]);
            canvas.text((LEFT - 8.0, y), &label, font(Anchor::End));
        }
        canvas.line(&[(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)], GREY, 1.0);
        let below = (LEFT.midpoint(RIGHT), BOTTOM + 36.0);
        canvas.text(below, self.unit, font(Anchor::Middle));
    }
}

/// A logarithmic axis over whole powers of ten.
struct Axis {
    powers: (i32, i32),
    /// Where those two lie in the picture.
    ends: (f32, f32),
}

impl Axis {
    fn over(values: impl Iterator<Item = f64>, ends: (f32, f32)) -> Axis {
        let (low, high) = values
            .map(f64::log10)
            .minmax()
            .into_option()
            .unwrap_or_default();
        let low = low.floor() as i32;
        let high = (high.ceil() as i32).max(low + 1);
        Axis {
            powers: (low, high),
            ends,
        }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.powers.0..=self.powers.1).map(|power| 10f64.powi(power))
    }

    fn position(&self, value: f64) -> f32 {
        let (low, high) = self.powers;
        let share = (value.log10() as f32 - low as f32) / (high - low) as f32;
        self.ends.0 + share * (self.ends.1 - self.ends.0)
    }
}

/// Each unit is a thousand of the one before.
fn in_thousands(value: f64, units: &[&str]) -> String {
    let step = ((value.round().log10() / 3.0) as usize).min(units.len() - 1);
    format!("{:.0}{}", value / 1000f64.powi(step as i32), units[step])
}

impl Drawing for Plot {
    fn size(&self) -> Vec2 {
        let legend = LEGEND_LINE * (self.series.len() as f32 + 1.0);
        (CHART.0, CHART.1 + legend)
    }

    fn description(&self) -> String {
        format!("{} against {}, on logarithmic axes", self.title, self.unit)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let work = Axis::over(self.points().map(|point| point.0), (LEFT, RIGHT));
        let time = Axis::over(self.points().map(|point| point.1), (BOTTOM, TOP));
        self.draw_axes(&work, &time, canvas);
        for series in &self.series {
            let place = |&(x, y): &(f64, f64)| (work.position(x), time.position(y));
            let curve = series.points.iter().map(place).collect_vec();
            if curve.len() > 1 {
                canvas.line(&curve, series.colour, 2.0);
            }
            for point in curve {
                canvas.circle(point, 4.0, Paint::fill(series.colour));
            }
        }
        canvas.text(
            (LEFT, 26.0),
            &self.title,
            Font::new(16.0, INK, Anchor::Start),
        );
        for (index, series) in self.series.iter().enumerate() {
            let y = CHART.1 + LEGEND_LINE * (index as f32 + 0.7);
            canvas.line(&[(LEFT, y), (LEFT + 28.0, y)], series.colour, 2.0);
            canvas.circle((LEFT + 14.0, y), 4.0, Paint::fill(series.colour));
            canvas.text(
                (LEFT + 38.0, y),
                &series.label,
                Font::new(13.0, INK, Anchor::Start),
            );
        }
    }
}
