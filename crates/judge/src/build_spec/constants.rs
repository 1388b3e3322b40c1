//! A package's `{{name}}`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

static NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\{\{([\w.]+)\}\}").expect("it is well formed"));

/// One that names no constant stays as it is.
pub fn substituted(text: &[u8], constants: &BTreeMap<String, String>) -> Vec<u8> {
    let value = |found: &Captures| {
        let value = constants.get(&*String::from_utf8_lossy(&found[1]));
        value.map_or(&found[0], String::as_bytes).to_vec()
    };
    NAME.replace_all(text, value).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_names_are_replaced_even_inside_braces() {
        let constants = BTreeMap::from([("n".to_owned(), "5".to_owned())]);
        assert_eq!(
            substituted(b"{{{n}}} {{m}} {{n} {{1,2}} {{", &constants),
            b"{5} {{m}} {{n} {{1,2}} {{"
        );
    }
}
