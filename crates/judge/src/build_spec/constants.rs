//! A package's `{{name}}`.

use std::collections::BTreeMap;

/// One that names no constant stays as it is.
pub fn substituted(text: &str, constants: &BTreeMap<String, String>) -> String {
    let (mut done, mut rest) = (String::new(), text);
    while let Some(start) = rest.find("{{") {
        let inner = &rest[start + 2..];
        let length = inner
            .find(|it: char| !it.is_ascii_alphanumeric() && it != '_' && it != '.')
            .unwrap_or(inner.len());
        match constants
            .get(&inner[..length])
            .filter(|_| inner[length..].starts_with("}}"))
        {
            Some(value) => {
                done.extend([&rest[..start], value]);
                rest = &inner[length + 2..];
            }
            None => {
                done += &rest[..=start];
                rest = &rest[start + 1..];
            }
        }
    }
    done + rest
}

/// Bytes that are not UTF-8 stay as they are.
pub fn substituted_bytes(bytes: &[u8], constants: &BTreeMap<String, String>) -> Vec<u8> {
    let mut done = Vec::new();
    for chunk in bytes.utf8_chunks() {
        done.extend(substituted(chunk.valid(), constants).bytes());
        done.extend(chunk.invalid());
    }
    done
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_names_are_replaced_even_inside_braces() {
        let constants = BTreeMap::from([("n".to_owned(), "5".to_owned())]);
        assert_eq!(
            substituted("{{{n}}} {{m}} {{n} {{1,2}} {{", &constants),
            "{5} {{m}} {{n} {{1,2}} {{"
        );
    }
}
