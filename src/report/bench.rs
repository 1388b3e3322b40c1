//! A benchmark as a table or as JSON.

use std::fmt::Write;
use std::time::Duration;

use gridjudge_judge::bench::{BenchInput, Benchmark, TimedProgram, Timing, stats};
use gridjudge_judge::units::{self, MB};
use serde::Serialize;
use serde_json::{Value, json};

use super::json::{merged, with_verdict};
use super::table::table;
use super::terminal::coloured;
use crate::console::{FAINT, styled};

/// What is derived from a timing.
#[derive(Serialize)]
struct Figures {
    mb_per_s: f64,
    limit_share: f64,
    ratio: Option<f64>,
}

fn figures(benchmark: &Benchmark, input: usize, timing: &Timing) -> Figures {
    let seconds = |timing: &Timing| timing.times.median().as_secs_f64().max(1e-6);
    let reference = benchmark.programs[0].timings.get(input);
    Figures {
        mb_per_s: timing.output_bytes as f64 / MB as f64 / seconds(timing),
        limit_share: seconds(timing) / benchmark.inputs[input].time_limit.as_secs_f64(),
        ratio: reference.map(|reference| seconds(timing) / seconds(reference)),
    }
}

fn precise(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

pub fn text(benchmark: &Benchmark) -> String {
    let mut rows = Vec::new();
    let time = |time: Duration| format!("{:.2} ms", precise(time));
    for (index, input) in benchmark.inputs.iter().enumerate() {
        let mut lead = [input.name.clone(), units::grouped(input.work)];
        let mut add =
            |cells: Vec<String>| rows.push([std::mem::take(&mut lead).to_vec(), cells].concat());
        for program in &benchmark.programs {
            match (program.timings.get(index), &program.failure) {
                (Some(timing), _) => {
                    let figures = figures(benchmark, index, timing);
                    add(vec![
                        program.name.clone(),
                        time(timing.times.median()),
                        format!("±{:.2}", precise(timing.times.spread())),
                        units::memory(timing.memory_kb),
                        format!("{:.1}", figures.mb_per_s),
                        format!("{:.1}%", 100.0 * figures.limit_share),
                        figures
                            .ratio
                            .map_or("-".into(), |ratio| format!("{ratio:.2}x")),
                    ]);
                }
                (None, Some(failure)) if program.timings.len() == index => {
                    add(vec![program.name.clone(), coloured(failure)]);
                }
                _ => {}
            }
        }
        if let Some((bytes, times)) = &input.writing {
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
    for program in &benchmark.programs {
        let growth = match stats::growth(&benchmark.curve(program)) {
            Some(power) => Some(format!("time grows as {}^{power:.2}", benchmark.unit)),
            None if program.failure.is_some() => None,
            None => Some("start-up hides its growth at these sizes".to_owned()),
        };
        let failure = program.failure.as_ref().map(|failure| {
            let size = &benchmark.inputs[program.timings.len()].name;
            format!("{} at size {size}: {}", coloured(failure), failure.message)
        });
        let _ = writeln!(
            text,
            "{}: {}",
            program.name,
            itertools::join(growth.into_iter().chain(failure), "; ")
        );
    }
    text
}

pub fn json(benchmark: &Benchmark) -> Value {
    let size = |input: &BenchInput| {
        json!({
            "name": input.name,
            "size": input.size,
            "work": input.work,
            "time_limit_ms": precise(input.time_limit),
            "writing_ms": input.writing.as_ref().map(|it| precise(it.1.median())),
        })
    };
    let result = |(index, timing): (usize, &Timing)| {
        let fields = json!({
            "name": benchmark.inputs[index].name,
            "size": benchmark.inputs[index].size,
            "runs": timing.times.runs(),
            "median_ms": precise(timing.times.median()),
            "spread_ms": precise(timing.times.spread()),
            "min_ms": precise(timing.times.extremes()[0]),
            "max_ms": precise(timing.times.extremes()[1]),
            "memory_kb": timing.memory_kb,
            "output_bytes": timing.output_bytes,
        });
        merged(fields, json!(figures(benchmark, index, timing)))
    };
    let program = |program: &TimedProgram| {
        let failure = program.failure.as_ref();
        let fields = json!({
            "name": program.name,
            "failed_at": failure.map(|_| &benchmark.inputs[program.timings.len()].name),
            "message": failure.map(|failure| &failure.message),
            "growth": stats::growth(&benchmark.curve(program)),
            "results": Value::from_iter(program.timings.iter().enumerate().map(result)),
        });
        with_verdict(program.verdict(), fields)
    };
    let fields = json!({
        "problem": benchmark.problem,
        "unit": benchmark.unit,
        "sizes": Value::from_iter(benchmark.inputs.iter().map(size)),
        "programs": Value::from_iter(benchmark.programs.iter().map(program)),
    });
    with_verdict(benchmark.verdict(), fields)
}
