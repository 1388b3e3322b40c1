//! Tests of descriptions and readers.

mod agreement;
mod describing;
mod generating;
mod reading;
mod real_problems;
mod shrinking;

/// The descriptions in a file of several, each with the title above it.
fn sections(file: &str) -> impl Iterator<Item = (&str, &str)> {
    (file.split("\n## ").skip(1)).map(|section| section.split_once('\n').unwrap())
}

fn numbers(text: &str) -> Vec<i64> {
    (text
        .split_whitespace()
        .filter_map(|token| token.parse().ok()))
    .collect()
}
