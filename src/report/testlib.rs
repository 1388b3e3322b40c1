//! A ruling as a testlib checker gives it: one line, a status, and perhaps a file.

use gridjudge_judge::check::without_testlib_prefix;
use gridjudge_judge::{Ruling, Verdict};

use crate::picture::svg::escaped;
use crate::status;

const XML_START: &str = "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"";

pub struct TestlibOutcome {
    prefix: &'static str,
    in_xml: &'static str,
    pub status: u8,
}

const OUTCOMES: [TestlibOutcome; 4] = [
    TestlibOutcome {
        prefix: "ok",
        in_xml: "accepted",
        status: 0,
    },
    TestlibOutcome {
        prefix: "wrong answer",
        in_xml: "wrong-answer",
        status: status::REJECTED,
    },
    TestlibOutcome {
        prefix: "wrong output format",
        in_xml: "presentation-error",
        status: 2,
    },
    TestlibOutcome {
        prefix: "FAIL",
        in_xml: "fail",
        status: status::FAULT,
    },
];

pub fn outcome(ruling: &Ruling) -> &'static TestlibOutcome {
    &OUTCOMES[match ruling.verdict {
        Verdict::Accepted if !ruling.is_unchecked() => 0,
        Verdict::Accepted => 3,
        _ if !ruling.qualified().is_certain => 3,
        Verdict::Malformed => 2,
        Verdict::Fault => 3,
        _ => 1,
    }]
}

/// A user's checker has put its own prefix in front already.
fn message(ruling: &Ruling) -> &str {
    match without_testlib_prefix(&ruling.message) {
        "" if ruling.is_accepted() => "the output is accepted",
        message => message,
    }
}

pub fn line(ruling: &Ruling) -> String {
    format!("{} {}", outcome(ruling).prefix, message(ruling))
}

/// What `-appes` asks for. It is all ASCII, so the encoding that testlib declares is true.
pub fn xml(ruling: &Ruling) -> String {
    let in_ascii = |c: char| {
        if c.is_ascii() {
            c.to_string()
        } else {
            format!("&#{};", u32::from(c))
        }
    };
    let text: String = escaped(message(ruling)).chars().map(in_ascii).collect();
    format!("{XML_START}{}\">{text}</result>", outcome(ruling).in_xml)
}

/// Whether a file's start shows it to be an earlier report.
pub fn is_report(text: &str) -> bool {
    let has_prefix = OUTCOMES
        .iter()
        .any(|outcome| text.starts_with(&format!("{} ", outcome.prefix)));
    has_prefix && text.lines().count() == 1 || text.starts_with(XML_START)
}
