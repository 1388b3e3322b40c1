//! A benchmark as a table or as JSON.

use std::fmt::Write;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Benchmark, Entrant, Timing, stats};
use crate::console::{FAINT, styled};
use crate::report::table::table;
use crate::units::{self, MB};

/// What is derived from a timing.
struct Figures {
    megabytes_per_second: f64,
    limit_share: f64,
    ratio: Option<f64>,
}

fn figures(benchmark: &Benchmark, rung: usize, timing: &Timing) -> Figures {
    let seconds = |timing: &Timing| timing.times.median().as_secs_f64().max(1e-6);
    let reference = benchmark.entrants[0].timings.get(rung);
    Figures {
        megabytes_per_second: timing.output_bytes as f64 / MB as f64 / seconds(timing),
        limit_share: seconds(timing) / benchmark.rungs[rung].time_limit.as_secs_f64(),
        ratio: reference.map(|reference| seconds(timing) / seconds(reference)),
    }
}

fn precise(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

pub fn text(benchmark: &Benchmark) -> String {
    let mut rows = Vec::new();
    let time = |time: Duration| format!("{:.2} ms", precise(time));
    for (index, rung) in benchmark.rungs.iter().enumerate() {
        let mut lead = [rung.name.clone(), units::grouped(rung.work)];
        let mut add =
            |cells: Vec<String>| rows.push([std::mem::take(&mut lead).to_vec(), cells].concat());
        for entrant in &benchmark.entrants {
            match (entrant.timings.get(index), &entrant.failure) {
                (Some(timing), _) => {
                    let figures = figures(benchmark, index, timing);
                    add(vec![
                        entrant.name.clone(),
                        time(timing.times.median()),
                        format!("±{:.2}", precise(timing.times.spread())),
                        units::memory(timing.memory_kb),
                        format!("{:.1}", figures.megabytes_per_second),
                        format!("{:.1}%", 100.0 * figures.limit_share),
                        figures
                            .ratio
                            .map_or("-".into(), |ratio| format!("{ratio:.2}x")),
                    ]);
                }
                (None, Some(failure)) if entrant.timings.len() == index => {
                    add(vec![entrant.name.clone(), failure.verdict.coloured()]);
                }
                _ => {}
            }
        }
        if let Some((bytes, times)) = &rung.writing {
            let cells = [
                format!("writing {}", units::bytes(*bytes)),
                time(times.median()),
            ];
            add(cells.map(|cell| styled(FAINT, cell)).to_vec());
        }
    }
    let header = [
        "size",
        benchmark.unit,
        "program",
        "CPU time",
        "spread",
        "memory",
        "MB/s",
        "of limit",
        "ratio",
    ];
    let mut text = table(&header, "rrlrrrrrr", rows) + "\n";
    for entrant in &benchmark.entrants {
        let growth = match stats::growth(&benchmark.curve(entrant)) {
            Some(power) => Some(format!("time grows as {}^{power:.2}", benchmark.unit)),
            None if entrant.failure.is_some() => None,
            None => Some("start-up hides its growth at these sizes".to_owned()),
        };
        let failure = entrant.failure.as_ref().map(|failure| {
            let size = &benchmark.rungs[entrant.timings.len()].name;
            format!(
                "{} at size {size}: {}",
                failure.verdict.coloured(),
                failure.message
            )
        });
        let _ = writeln!(
            text,
            "{}: {}",
            entrant.name,
            itertools::join(growth.into_iter().chain(failure), "; ")
        );
    }
    text
}

pub fn json(benchmark: &Benchmark) -> Value {
    let program = |entrant: &Entrant| {
        let result = |(index, timing): (usize, &Timing)| {
            let (figures, [least, most]) =
                (figures(benchmark, index, timing), timing.times.extremes());
            json!({
                "name": benchmark.rungs[index].name,
                "size": benchmark.rungs[index].size,
                "runs": timing.times.len(),
                "median_ms": precise(timing.times.median()),
                "spread_ms": precise(timing.times.spread()),
                "min_ms": precise(least),
                "max_ms": precise(most),
                "memory_kb": timing.memory_kb,
                "output_bytes": timing.output_bytes,
                "mb_per_s": figures.megabytes_per_second,
                "limit_share": figures.limit_share,
                "ratio": figures.ratio,
            })
        };
        let failure = entrant.failure.as_ref();
        json!({
            "name": entrant.name,
            "verdict": failure.map_or("AC", |failure| failure.verdict.code()),
            "failed_at": failure.map(|_| &benchmark.rungs[entrant.timings.len()].name),
            "message": failure.map(|failure| &failure.message),
            "growth": stats::growth(&benchmark.curve(entrant)),
            "results": entrant.timings.iter().enumerate().map(result).collect::<Vec<_>>(),
        })
    };
    let sizes = benchmark.rungs.iter().map(|rung| {
        json!({
            "name": rung.name,
            "size": rung.size,
            "work": rung.work,
            "time_limit_ms": precise(rung.time_limit),
            "writing_ms": rung.writing.as_ref().map(|writing| precise(writing.1.median())),
        })
    });
    json!({
        "verdict": benchmark.verdict().code(),
        "problem": benchmark.problem,
        "unit": benchmark.unit,
        "sizes": sizes.collect::<Vec<_>>(),
        "programs": benchmark.entrants.iter().map(program).collect::<Vec<_>>(),
    })
}
