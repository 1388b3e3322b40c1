//! Validating, generating, listing and shrinking agree on which inputs there are.

use std::cmp::Ordering;
use std::collections::HashSet;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{sections, text_of};
use gridjudge_spec::Strictness;
use gridjudge_spec::description::{Keep, ShrinkCursor, ShrinkEffort, Size, Spec};
use gridjudge_spec::numbers::seeded_runner;

const CONSTRUCTS: &str = include_str!("constructs.spec");
const MOST: u64 = 4000;

/// Holds the other three to the list. `slips` say which tokens to change, and into which.
fn hold_to_each_other(description: &str, seed: u64, slips: &[[Index; 3]]) -> Option<u64> {
    let spec = Spec::parse(description).unwrap_or_else(|error| panic!("{error} in\n{description}"));
    let total = spec.count(MOST, u64::MAX)?;
    let listed = spec.list(Keep::Values, u64::MAX).collect_vec();
    let texts: HashSet<&str> = listed.iter().map(text_of).collect();
    assert_eq!(
        [listed.len(), texts.len()],
        [total as usize; 2],
        "{description}"
    );
    assert!(
        listed
            .iter()
            .tuple_windows()
            .all(|(a, b)| a.compare(b) == Ordering::Less),
        "{description}"
    );
    let read = |text: &str| spec.read(text.as_bytes(), Strictness::Strict, Keep::Values);
    for text in &texts {
        assert_eq!(
            read(text).as_ref().map(text_of).ok(),
            Some(*text),
            "{:?} in\n{description}",
            read(text)
        );
    }

    let sizes = [
        Size::UpTo(1),
        Size::UpTo(5),
        Size::Full {
            variant: 0,
            ceiling: 9,
        },
        Size::Full {
            variant: 1,
            ceiling: u64::MAX,
        },
    ];
    for (round, size) in (0..12).zip(sizes.into_iter().cycle()) {
        let input = spec
            .generate(&spec.plan(seed, round, size), Keep::Values)
            .unwrap_or_else(|error| panic!("{error} in\n{description}"));
        assert!(
            texts.contains(text_of(&input)),
            "{:?} from\n{description}",
            text_of(&input)
        );
        let shrinker = spec.shrinker(
            &input,
            ShrinkEffort {
                sweep: 10,
                is_coarse: false,
            },
        );
        for simpler in shrinker
            .steps(ShrinkCursor::default())
            .filter_map(|step| shrinker.attempt(&step))
        {
            assert!(
                texts.contains(text_of(&simpler)),
                "{:?} from\n{description}",
                text_of(&simpler)
            );
        }
    }

    // A text that is one token away from a listed one is valid just if it is listed too.
    let tokens = listed
        .iter()
        .flat_map(|input| text_of(input).split_whitespace())
        .chain(["0", "-1", "7", "ba"])
        .unique()
        .collect_vec();
    for [input, at, token] in slips {
        let text = text_of(input.get(&listed));
        let pieces = text.split_inclusive([' ', '\n']).collect_vec();
        let Some(piece) = pieces
            .get(at.index(pieces.len().max(1)))
            .filter(|piece| piece.len() > 1)
        else {
            continue;
        };
        let start = piece.as_ptr() as usize - text.as_ptr() as usize;
        let changed = [
            &text[..start],
            tokens[token.index(tokens.len())],
            &text[start + piece.len() - 1..],
        ]
        .concat();
        assert_eq!(
            read(&changed).is_ok(),
            texts.contains(&*changed),
            "{changed:?} in\n{description}"
        );
    }
    Some(total)
}

fn slips() -> impl Strategy<Value = Vec<[Index; 3]>> {
    prop::collection::vec(any::<[Index; 3]>(), 60)
}

#[test]
fn each_construct_has_just_the_inputs_that_were_counted() {
    let slips = proptest::strategy::ValueTree::current(
        &slips().new_tree(&mut seeded_runner(1, 0)).unwrap(),
    );
    for (count, description) in sections(CONSTRUCTS) {
        assert_eq!(
            hold_to_each_other(description, 1, &slips),
            count.parse().ok(),
            "{description}"
        );
    }
}

#[test]
fn constructs_agree_in_a_row_and_within_blocks() {
    // What ends with the file, or with a line that may be empty, can only stand last.
    let can_be_followed =
        |text: &&str| !text.contains("repeat 0..") && !text.contains("string(0..");
    let parts = sections(CONSTRUCTS)
        .map(|section| section.1)
        .filter(can_be_followed)
        .collect_vec();
    let indented = |part: &str| part.lines().map(|line| format!("  {line}\n")).join("");
    let combined =
        (select(parts.clone()), select(parts), 0..4).prop_map(|(first, second, how)| match how {
            0 => format!("{first}\n{second}"),
            1 => format!("cases in 1..2\nrepeat cases:\n{}", indented(first)),
            2 => format!(
                "which in 0..1\nif which:\n{}else:\n{}",
                indented(first),
                indented(second)
            ),
            _ => format!("either 1\n{}or 2\n{}", indented(first), indented(second)),
        });
    let held = std::cell::Cell::new(0);
    let result = seeded_runner(2, 0).run(
        &(combined, any::<u64>(), slips()),
        |(description, seed, slips)| {
            held.set(
                held.get() + u32::from(hold_to_each_other(&description, seed, &slips).is_some()),
            );
            Ok(())
        },
    );
    assert!(
        result.is_ok() && held.get() > 200,
        "{:?} after {held:?}",
        result.map_err(|error| error.to_string().chars().take(900).join(""))
    );
}

#[test]
fn a_list_keeps_within_its_size_and_a_count_knows_when_to_stop() {
    let spec = Spec::parse("n in 1..2e5\na[n] in 1..9").unwrap();
    assert_eq!(spec.count(1_000_000_000, 10_000), None);
    assert_eq!(
        spec.clone()
            .limited_to(Some(9))
            .count(1_000_000_000, 10_000),
        Some(435_848_049)
    );
    let tenth = spec.list(Keep::Text, 10_000).nth(9).unwrap();
    assert_eq!(text_of(&tenth), "2\n1 1\n");
    let hard = Spec::parse("n in 1..1e18 where n * n % 999999937 == 5").unwrap();
    assert_eq!(
        (
            hard.count(10, 10_000),
            hard.list(Keep::Text, 10_000).count()
        ),
        (None, 0)
    );
}
