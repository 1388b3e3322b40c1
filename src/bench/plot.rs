//! A benchmark as a log-log plot.

use super::{Benchmark, stats};
use crate::picture::canvas::{
    Anchor, Canvas, Colour, Drawing, Font, GREY, INK, LIGHT_GREY, Paint, Point, WHITE,
};

/// From Okabe and Ito's palette for colour-blind readers.
const COLOURS: [u32; 6] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9];
const CORNER: Point = (76.0, 52.0);
const AREA: Point = (600.0, 340.0);
const LEGEND_LINE: f32 = 22.0;

struct Series {
    label: String,
    colour: Colour,
    /// Base-ten logarithms of work and seconds.
    points: Vec<Point>,
}

pub struct Plot {
    title: String,
    unit: &'static str,
    series: Vec<Series>,
    /// The first and last power of ten on each axis.
    decades: [(i32, i32); 2],
}

fn logarithms(curve: impl IntoIterator<Item = (f64, f64)>) -> Vec<Point> {
    let log = |value: f64, least: f64| value.max(least).log10() as f32;
    curve
        .into_iter()
        .map(|(work, time)| (log(work, 1.0), log(time, 1e-6)))
        .collect()
}

impl Plot {
    pub fn new(benchmark: &Benchmark) -> Plot {
        let writing = benchmark.rungs.iter().filter_map(|rung| {
            Some((
                rung.work as f64,
                rung.writing.as_ref()?.1.median().as_secs_f64(),
            ))
        });
        let mut series = vec![Series {
            label: "only writing the output".into(),
            colour: GREY,
            points: logarithms(writing),
        }];
        for (entrant, colour) in benchmark.entrants.iter().zip(COLOURS.into_iter().cycle()) {
            let curve = benchmark.curve(entrant);
            let mut label: String = entrant.name.chars().take(44).collect();
            label.extend(stats::growth(&curve).map(|power| format!(", slope {power:.2}")));
            label.extend(entrant.failure.as_ref().map(|failure| {
                format!(
                    ", {} at size {}",
                    failure.verdict,
                    benchmark.rungs[curve.len()].name
                )
            }));
            series.push(Series {
                label,
                colour: Colour::rgb(colour),
                points: logarithms(curve),
            });
        }
        let decades = |axis: fn(&Point) -> f32| {
            let values = || series.iter().flat_map(|series| &series.points).map(axis);
            let low = values().reduce(f32::min).unwrap_or(0.0).floor() as i32;
            (
                low,
                (values().reduce(f32::max).unwrap_or(0.0).ceil() as i32).max(low + 1),
            )
        };
        Plot {
            title: format!("{}: median CPU time", benchmark.problem),
            unit: benchmark.unit,
            decades: [decades(|point| point.0), decades(|point| point.1)],
            series,
        }
    }

    fn place(&self, (work, time): Point) -> Point {
        let share =
            |value: f32, (low, high): (i32, i32)| (value - low as f32) / (high - low) as f32;
        let [across, up] = [share(work, self.decades[0]), share(time, self.decades[1])];
        (CORNER.0 + across * AREA.0, CORNER.1 + (1.0 - up) * AREA.1)
    }

    fn draw_axes(&self, canvas: &mut dyn Canvas) {
        let [(left, right), (bottom, top)] = self.decades;
        let at = |work: i32, time: i32| self.place((work as f32, time as f32));
        let named = |power: i32, units: &[&str]| {
            let step = (power as usize / 3).min(units.len() - 1);
            format!(
                "{}{}",
                10u64.pow((power as usize - 3 * step) as u32),
                units[step]
            )
        };
        for power in left..=right {
            let (x, y) = at(power, bottom);
            canvas.line(&[(x, y), at(power, top)], LIGHT_GREY, 1.0);
            canvas.text(
                (x, y + 14.0),
                &named(power, &["", "k", "M", "G"]),
                Font::new(12.0, GREY, Anchor::Middle),
            );
        }
        for power in bottom..=top {
            let (x, y) = at(left, power);
            canvas.line(&[(x, y), at(right, power)], LIGHT_GREY, 1.0);
            let name = named((power + 6).max(0), &[" µs", " ms", " s"]);
            canvas.text((x - 8.0, y), &name, Font::new(12.0, GREY, Anchor::End));
        }
        let under = (CORNER.0 + AREA.0 / 2.0, CORNER.1 + AREA.1 + 36.0);
        canvas.text(under, self.unit, Font::new(13.0, INK, Anchor::Middle));
    }
}

impl Drawing for Plot {
    fn size(&self) -> Point {
        let legend = LEGEND_LINE * self.series.len() as f32;
        (CORNER.0 + AREA.0 + 32.0, CORNER.1 + AREA.1 + 64.0 + legend)
    }

    fn description(&self) -> String {
        format!("{} against {}, on logarithmic axes", self.title, self.unit)
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        canvas.text(
            (CORNER.0, 26.0),
            &self.title,
            Font::new(16.0, INK, Anchor::Start),
        );
        self.draw_axes(canvas);
        for (index, series) in self.series.iter().enumerate() {
            let (x, y) = (
                CORNER.0,
                CORNER.1 + AREA.1 + 62.0 + LEGEND_LINE * index as f32,
            );
            let points: Vec<_> = series
                .points
                .iter()
                .map(|&point| self.place(point))
                .collect();
            let width = if index == 0 { 1.2 } else { 2.2 };
            for line in [&points[..], &[(x, y), (x + 28.0, y)]]
                .into_iter()
                .filter(|line| line.len() > 1)
            {
                canvas.line(line, series.colour, width);
            }
            for &point in points.iter().chain([&(x + 14.0, y)]) {
                canvas.circle(
                    point,
                    1.8 + width,
                    Paint::fill(series.colour).outlined(WHITE, 1.0),
                );
            }
            canvas.text(
                (x + 38.0, y),
                &series.label,
                Font::new(13.0, INK, Anchor::Start),
            );
        }
    }
}
