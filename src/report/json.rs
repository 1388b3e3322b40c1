//! Results for programs. Fields are only ever added.

use gridjudge_checker::Rejection;
use gridjudge_judge::judge::Suite;
use gridjudge_judge::{CompileError, Grade, Grades, QualifiedVerdict, Ruling, Verdict, units};
use itertools::Itertools;
use serde_json::{Value, json};

use super::judge;
use crate::wording;

/// One object with the fields of both. Null has none.
pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}

/// `object`, with the verdict spelt without its question mark.
pub fn with_verdict(qualified: QualifiedVerdict, object: Value) -> Value {
    let verdict = json!({ "verdict": qualified.verdict.code(), "certain": qualified.is_certain });
    merged(object, verdict)
}

/// A run that never began. It has the fields of `judge` and of `fuzz`.
pub fn unrun(verdict: Verdict, message: &str) -> Value {
    let fields = json!({ "message": message, "tests": [], "cases": 0, "seed": null });
    with_verdict(verdict.into(), fields)
}

pub fn compile_error(error: &CompileError) -> Value {
    let mut json = unrun(Verdict::CompileError, &error.diagnostics);
    if let Some(cause) = &error.cause {
        json["warning"] = wording::cause(cause).into();
    }
    json
}

fn rejection(rejection: &Rejection) -> Value {
    json!({
        "case": rejection.case,
        "rule": rejection.rule.id(),
        "expected": rejection.expected,
        "found": rejection.found,
        "cells": rejection.cells.iter().map(|it| [it.row, it.col]).collect_vec(),
        "line": rejection.place.line,
        "column": rejection.place.column,
    })
}

pub fn ruling(ruling: &Ruling) -> Value {
    let fields = json!({
        "message": ruling.message,
        "warning": wording::remarks(ruling),
        "rejection": ruling.rejection.as_deref().map(rejection),
    });
    with_verdict(ruling.qualified(), fields)
}

/// Null for a problem with no scores.
pub fn grades(grades: Option<&Grades>) -> Value {
    let Some(grades) = grades else {
        return Value::Null;
    };
    // A sum of equal shares must come to the whole.
    let score =
        |it: &Grade| json!({ "score": (it.score * 1e9).round() / 1e9, "max_score": it.most });
    let group = |it: &Grade| {
        with_verdict(
            it.qualified(),
            merged(json!({ "name": it.name }), score(it)),
        )
    };
    let groups = grades.groups.iter().map(group).collect_vec();
    merged(score(&grades.whole), json!({ "groups": groups }))
}

pub fn suites(suites: &[Suite]) -> Value {
    let tests = judge::named_tests(suites).map(|(name, suite, test)| {
        let fields = json!({
            "name": name,
            "problem": suite.problem,
            "time_ms": units::milliseconds(test.usage.time),
            "memory_kb": test.usage.memory_kb,
            "stderr": test.stderr,
            "checked": !test.ruling.is_unchecked(),
        });
        merged(fields, ruling(&test.ruling))
    });
    let mut json = json!({ "message": judge::summary(suites), "tests": tests.collect_vec() });
    let warnings = Vec::from_iter(suites.iter().flat_map(|suite| &suite.compiler_warnings));
    if !warnings.is_empty() {
        json["compiler_warnings"] = json!(warnings);
    }
    let scores = grades(suites.iter().find_map(|suite| suite.grades.as_ref()));
    with_verdict(judge::overall(suites), merged(json, scores))
}
