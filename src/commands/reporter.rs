//! Where the result of `judge`, `fuzz` or `verify` goes.

use anyhow::Result;
use gridjudge_judge::files::Destination;
use gridjudge_judge::{CompileError, Verdict};
use gridjudge_runner::interrupt;
use serde_json::Value;

use crate::cli::ReportArgs;
use crate::report::document::Document;
use crate::report::{html, json, judge, terminal};
use crate::{console, status, wording};

pub struct Reporter {
    json: bool,
    page: Option<Destination>,
}

impl Reporter {
    pub fn new(args: &ReportArgs) -> Result<Reporter> {
        let page = args
            .page
            .as_deref()
            .map(|path| Destination::new(path, args.force));
        Ok(Reporter {
            json: args.json,
            page: page.transpose()?,
        })
    }

    /// Returns the exit status. Each of the two is tried, whatever becomes of the other.
    pub fn publish(&self, status: u8, document: &Document, json: &Value) -> u8 {
        // A save has overtaken this run.
        if interrupt::is_cancelled() {
            return status;
        }
        let printed = if self.json {
            console::print_json(json)
        } else {
            console::print(&terminal::document(document))
        };
        let status = status::after_writing(status, printed);
        let written = self
            .page
            .as_ref()
            .map(|destination| destination.write(html::document(document).as_bytes()));
        status::after_writing(status, written.unwrap_or(Ok(())))
    }

    pub fn compile_error(&self, error: &CompileError) -> u8 {
        let (document, json) = (judge::compile_error(error), json::compile_error(error));
        self.publish(status::of(Verdict::CompileError), &document, &json)
    }
}

/// For a command that ended with an error, in the place of its JSON result.
pub fn print_error_as_json(error: &anyhow::Error) {
    let _ = console::print_json(&json::unrun(Verdict::Fault, &wording::error(error)));
}
