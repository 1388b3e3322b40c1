//! A test that was saved or pasted oddly fails any solution, and looks right in an editor.

use std::io::Read;

use gridjudge_spec::Place;

use crate::cause::{Cause, TestPart};
use crate::test::{Test, Text};

/// The first byte of the test that is not plain ASCII text.
pub fn odd_bytes(test: &Test) -> Option<Cause> {
    first_in(TestPart::Input, &test.input)
        .or_else(|| first_in(TestPart::Answer, test.answer.as_ref()?))
}

fn first_in(part: TestPart, text: &Text) -> Option<Cause> {
    let mut place = Place::START;
    for byte in text.reader().bytes().map_while(Result::ok) {
        if !matches!(byte, b'\n' | b'\t' | b' '..=b'~') {
            return Some(Cause::OddByte(part, place, byte));
        }
        place.pass(&[byte]);
    }
    None
}
