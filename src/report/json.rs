//! Results for programs. Fields are only ever added.

use serde_json::{Value, json};

use crate::judging::suite::{Suite, TestResult};
use crate::judging::{CompileError, Ruling, Verdict};
use crate::units;

/// Adds the fields of `more` to the object `value`.
pub fn merged(mut value: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (value.as_object_mut(), more) {
        fields.extend(more);
    }
    value
}

/// For a run that never began. It has the fields of `judge` and of `fuzz`.
fn without_run(verdict: Verdict, message: &str) -> Value {
    json!({"verdict": verdict.code(), "message": message, "tests": [], "cases": 0, "seed": null})
}

pub fn fault(message: &str) -> Value {
    without_run(Verdict::Fault, message)
}

pub fn compile_error(error: &CompileError) -> Value {
    without_run(Verdict::CompileError, &error.0)
}

pub fn ruling(ruling: &Ruling) -> Value {
    let rejection = ruling.rejection.as_ref().map(|rejection| {
        let cells: Vec<_> = rejection
            .cells
            .iter()
            .map(|cell| [cell.row, cell.col])
            .collect();
        json!({
            "case": rejection.case,
            "rule": rejection.rule.id(),
            "expected": rejection.expected,
            "found": rejection.found,
            "cells": cells,
            "line": rejection.place.line,
            "column": rejection.place.column,
        })
    });
    json!({
        "verdict": ruling.verdict.code(),
        "message": ruling.message,
        "warning": ruling.warning,
        "rejection": rejection,
    })
}

/// With several problems, each test's name starts with its problem's.
pub fn suites(suites: &[Suite]) -> Value {
    let test = |suite: &Suite, test: &TestResult| {
        let name = match suites {
            [_] => test.name.clone(),
            _ => format!("{}/{}", suite.problem, test.name),
        };
        let figures = json!({
            "name": name,
            "problem": suite.problem,
            "time_ms": units::milliseconds(test.usage.time),
            "memory_kb": test.usage.memory_kb,
            "stderr": test.stderr,
        });
        merged(figures, ruling(&test.ruling))
    };
    let tests = suites
        .iter()
        .flat_map(|suite| suite.tests.iter().map(move |t| test(suite, t)));
    json!({
        "verdict": Verdict::overall(suites.iter().map(Suite::verdict)).code(),
        "tests": tests.collect::<Vec<_>>(),
    })
}
