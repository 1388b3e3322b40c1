//! The likely causes of a failure or a compile error.

use gridjudge_judge::cause::{Cause, LostFlag, SourceLine, Standard, TestPart};
use gridjudge_judge::files::SETTINGS_FILE;
use gridjudge_judge::units;
use gridjudge_runner::Language;
use gridjudge_spec::Place;

const REPLACED: &str = "naming a compiler replaces the default flags";

pub fn cause(cause: &Cause) -> String {
    match cause {
        Cause::OnlyWhiteSpaceDiffers => {
            "only the white space differs, which counts under --compare exact".into()
        }
        Cause::OnlyCaseDiffers => {
            "only the case of letters differs; if the statement allows any, add --compare case-blind"
                .into()
        }
        Cause::NumbersAgreeWithin(tolerance) => format!(
            "the numbers agree within {tolerance:e}, but are compared as text; \
             if the statement allows an error, give it with --tolerance"
        ),
        Cause::TokensInAnotherOrder => "the output has the answer's tokens in another order; \
             if several answers are valid, write an output.spec or name a --checker"
            .into(),
        Cause::MayAllowSeveralAnswers => {
            "if several answers are valid, write their rules in output.spec".into()
        }

        Cause::CrashedAt(line) => format!("it crashed at {}", place(line)),
        Cause::RecursionTooDeep {
            at,
            language,
            stack,
        } => recursion(at.as_ref(), *language, *stack),
        Cause::FillsStack(stack) => format!(
            "it fills the stack of {}, as too deep a recursion does",
            units::bytes(*stack)
        ),
        Cause::NeedsLargerStack(stack) => format!(
            "it does not crash with a stack larger than {}, so a local array may be too large",
            units::bytes(*stack)
        ),
        Cause::OverflowsJudgesStack(stack) => {
            format!("it overflowed the judge's stack of {}", units::bytes(*stack))
        }
        Cause::SanitizersFind(finding) => {
            format!("a second run, with the sanitizers, finds {finding}")
        }
        Cause::ReadsUninitialisedMemory => "it probably reads an uninitialised variable: the normal \
             build passes this test, and the sanitized one differs in filling unset memory with junk"
            .into(),

        Cause::FloodsStandardError(bytes) => format!(
            "it wrote {} to standard error, which takes time; a switch such as -DLOCAL belongs in \
             debug_flags, which timed runs leave out",
            units::bytes(*bytes)
        ),

        Cause::NeverFlushes(call) => format!(
            "both sides are waiting, and the solution never flushes its output: \
             call {call} after each line"
        ),
        Cause::BothSidesWait => "both sides are waiting: if the solution has printed a line that is \
             not in the transcript, a flush is missing; if not, it reads more than is sent"
            .into(),

        Cause::OutputFileNotWritten(name) => {
            format!("the output must go to the file {name}, and nothing was written there")
        }
        Cause::WritesFile(name) => format!(
            "it prints nothing, and opens the file {name} for writing: use standard output, \
             or if the problem wants that file, set output_file = \"{name}\" in {SETTINGS_FILE}"
        ),
        Cause::ReadsFile { at, name } => format!(
            "{} reads the file {name}, not standard input: remove the redirect, \
             or if the problem wants that file, set input_file = \"{name}\" in {SETTINGS_FILE}",
            at.as_ref().map_or("it".to_owned(), place)
        ),
        Cause::RedirectsInput(line) => format!(
            "{} redirects standard input, so the test is never read",
            place(line)
        ),

        Cause::OddByte(part, Place { line, column }, byte) => {
            let part = match part {
                TestPart::Input => "input",
                TestPart::Answer => "answer",
            };
            format!(
                "line {line}, column {column} of the {part} has the byte 0x{byte:02X}, \
                 which is not plain ASCII text"
            )
        }

        Cause::NotOptimised(flag) => format!("it was built without optimisation: {}", lost(flag)),
        Cause::OnlineJudgeUndefined(flag) => format!(
            "the source asks for ONLINE_JUDGE, which is not defined: {}",
            lost(flag)
        ),
        Cause::MathsLibraryNotLinked => {
            format!("the maths library is not linked: {REPLACED}, so add -lm to it")
        }
        Cause::OutsideCargoPackage => "only a program of a Cargo package, such as src/main.rs or \
             src/bin/a.rs, gets its dependencies, and only if no compiler is named"
            .into(),
        Cause::CompilesUnder(Standard { name, value }) => {
            format!("it compiles as {name}; if the judge offers {name}, add --flags=-std={value}")
        }
    }
}

/// `a.cpp:4`
fn place(SourceLine { file, line }: &SourceLine) -> String {
    format!("{file}:{line}")
}

fn recursion(at: Option<&SourceLine>, language: Language, stack: Option<u64>) -> String {
    let mut text = at.map(|line| place(line) + ": ").unwrap_or_default();
    text += "the recursion is too deep for ";
    text += match language {
        Language::Python => "Python's limit, which sys.setrecursionlimit raises",
        _ => "the stack",
    };
    if let Some(bytes) = stack {
        text += &format!(" of {}", units::bytes(bytes));
    }
    if language == Language::Rust {
        text += ", or a local array too large";
    }
    text
}

fn lost(flag: &LostFlag) -> String {
    match &flag.overridden_by {
        Some(users) => format!("{users} overrides the default {}", flag.default),
        None => format!("{REPLACED}, so add {} to it", flag.default),
    }
}
