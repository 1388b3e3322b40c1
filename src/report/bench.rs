//! A benchmark as a table or as JSON.

use std::fmt::Write;
use std::time::Duration;

use gridjudge_judge::bench::{BenchInput, Benchmark, TimedProgram, Timing, stats};
use gridjudge_judge::units::{self, MB};
use serde::Serialize;

use super::json::VerdictJson;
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
            format!(
                "{} at size {size}: {}",
                coloured(failure),
                failure.message()
            )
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

#[derive(Serialize)]
pub struct BenchJson<'a> {
    #[serde(flatten)]
    verdict: VerdictJson,
    problem: &'a str,
    unit: &'a str,
    sizes: Vec<SizeJson<'a>>,
    programs: Vec<TimedProgramJson<'a>>,
}

#[derive(Serialize)]
struct SizeJson<'a> {
    name: &'a str,
    size: Option<u64>,
    work: u64,
    time_limit_ms: f64,
    writing_ms: Option<f64>,
}

#[derive(Serialize)]
struct TimedProgramJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    verdict: VerdictJson,
    failed_at: Option<&'a str>,
    message: Option<&'a str>,
    growth: Option<f64>,
    results: Vec<ResultJson<'a>>,
}

#[derive(Serialize)]
struct ResultJson<'a> {
    name: &'a str,
    size: Option<u64>,
    runs: usize,
    median_ms: f64,
    spread_ms: f64,
    min_ms: f64,
    max_ms: f64,
    memory_kb: Option<u64>,
    output_bytes: u64,
    #[serde(flatten)]
    figures: Figures,
}

pub fn json<'a>(benchmark: &'a Benchmark) -> BenchJson<'a> {
    let size = |input: &'a BenchInput| SizeJson {
        name: &input.name,
        size: input.size,
        work: input.work,
        time_limit_ms: precise(input.time_limit),
        writing_ms: input
            .writing
            .as_ref()
            .map(|writing| precise(writing.1.median())),
    };
    let result = |(index, timing): (usize, &Timing)| ResultJson {
        name: &benchmark.inputs[index].name,
        size: benchmark.inputs[index].size,
        runs: timing.times.runs(),
        median_ms: precise(timing.times.median()),
        spread_ms: precise(timing.times.spread()),
        min_ms: precise(timing.times.extremes()[0]),
        max_ms: precise(timing.times.extremes()[1]),
        memory_kb: timing.memory_kb,
        output_bytes: timing.output_bytes,
        figures: figures(benchmark, index, timing),
    };
    let program = |program: &'a TimedProgram| {
        let failure = program.failure.as_ref();
        TimedProgramJson {
            name: &program.name,
            verdict: program.verdict().into(),
            failed_at: failure.map(|_| benchmark.inputs[program.timings.len()].name.as_str()),
            message: failure.map(|failure| failure.message()),
            growth: stats::growth(&benchmark.curve(program)),
            results: program.timings.iter().enumerate().map(result).collect(),
        }
    };
    BenchJson {
        verdict: benchmark.verdict().into(),
        problem: &benchmark.problem,
        unit: benchmark.unit,
        sizes: benchmark.inputs.iter().map(size).collect(),
        programs: benchmark.programs.iter().map(program).collect(),
    }
}
