//! In words, what a run with no failure has covered, and what it has not.

use gridjudge_fuzz::{BruteForceReach, Coverage, Gap, PassReport, SourceKind, WeightUnit};
use gridjudge_judge::units::{self, counted, grouped};
use gridjudge_judge::{Build, Remark, Ruling};
use gridjudge_spec::description::CaseSize;
use itertools::{Itertools, chain};

use crate::wording;

/// The ruling whose message says what was covered, and whose warnings explain the gaps.
pub fn ruling(coverage: &Coverage, pass: &PassReport) -> Ruling {
    let uncertainties = pass.uncertainties.iter().cloned().map(Remark::from);
    let of_gaps = pass.gaps.iter().filter_map(|gap| warning(gap, coverage));
    let remarks = chain!(
        uncertainties,
        of_gaps.map(Remark::from),
        pass.warnings.clone()
    );
    let mut ruling = Ruling::accepted(covered(coverage));
    ruling.remarks.extend(remarks);
    ruling
}

fn covered(coverage: &Coverage) -> String {
    let tally = coverage.tally;
    let sanitized = coverage.sanitized_cases;
    let parts = [
        (tally.saved, counted(tally.saved, "saved failure")),
        (tally.tests, counted(tally.tests, "test")),
        (tally.listed, listed(coverage)),
        (tally.edges, counted(tally.edges, "edge case")),
        (tally.random, random(coverage)),
        (
            sanitized,
            format!("{} under the sanitizers", grouped(sanitized)),
        ),
    ];
    let parts = parts.into_iter().filter(|(count, _)| *count > 0);
    let mut text = match &parts.map(|(_, text)| text).collect_vec()[..] {
        [] => "nothing was tried".to_owned(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    };
    if coverage.has_default_max_size {
        text += "; --max-size goes further";
    }
    let proofs = coverage.proofs.unwrap_or_default();
    let unproved = proofs.smallest_unproved.filter(|_| coverage.unchecked > 0);
    if coverage.unchecked > 0 {
        let count = grouped(coverage.unchecked);
        text += &match coverage.brute_force_reach {
            Some(reach) => format!(
                "; checked only up to {}, past which the brute force is too slow, so {count} were only run",
                size(reach)
            ),
            None if unproved.is_some() => format!("; {count} with a claim that was not proved"),
            None => format!("; {count} not checked, so only run"),
        };
    }
    if let Some(proved) = proofs.largest_proved {
        let claims = counted(proofs.count, "claim");
        text += &format!(
            "; a search proved {claims}, on cases of up to {}",
            case_size(proved)
        );
    }
    text.extend(unproved.map(|it| format!("; the smallest unproved case has {}", case_size(it))));
    if coverage.refused > 0 {
        text += &format!("; the validator refused {} more", grouped(coverage.refused));
    }
    text
}

fn case_size(CaseSize { values, largest }: CaseSize) -> String {
    format!(
        "{} (none above {})",
        counted(values, "value"),
        grouped(largest)
    )
}

fn listed(coverage: &Coverage) -> String {
    let tally = coverage.tally;
    let text = match coverage.source {
        SourceKind::Boards => listed_boards(coverage),
        _ if !tally.listing.is_complete => {
            format!("the {}", counted(tally.listed, "smallest input"))
        }
        _ => match coverage.max_size {
            Some(size) => format!("every valid input of sizes up to {}", grouped(size)),
            None => "every valid input".to_owned(),
        },
    };
    let shard = coverage.shard;
    if !shard.is_whole() {
        format!("part {} of {} of {text}", shard.part, shard.count)
    } else if tally.listing.is_complete {
        format!("{text}, all {}", grouped(tally.listed))
    } else {
        text
    }
}

fn listed_boards(coverage: &Coverage) -> String {
    let listing = coverage.tally.listing;
    let cells = listing.up_to_weight;
    let side = cells.isqrt();
    if cells == 0 {
        counted(coverage.tally.listed, "small case")
    } else if listing.is_complete && coverage.max_size.is_none() {
        "every valid case".to_owned()
    } else if listing.is_complete || side * side == cells {
        format!("every case up to {side}x{side}")
    } else {
        format!("every case up to {side}x{side} (any shape of up to {cells} cells)")
    }
}

fn random(coverage: &Coverage) -> String {
    let tally = coverage.tally;
    let noun = match coverage.source {
        SourceKind::Generator => "generated input",
        SourceKind::MutatedTests => "changed test",
        SourceKind::Boards | SourceKind::Description => "random case",
    };
    let mut kinds = Vec::new();
    if tally.climbed > 0 {
        kinds.push(format!("{} from hill climbing", grouped(tally.climbed)));
    }
    if coverage.full_size > 0 {
        kinds.push(format!("{} at full size", grouped(coverage.full_size)));
    }
    counted(tally.random, noun) + &super::in_parentheses(&kinds.join(", "))
}

fn weight(amount: u64, unit: WeightUnit) -> String {
    match unit {
        WeightUnit::Cells => counted(amount, "cell"),
        WeightUnit::Values => counted(amount, "value"),
    }
}

/// A few words to follow "Not covered".
pub fn not_covered(gap: &Gap) -> String {
    match gap {
        Gap::Sanitizers(Build::SecondSanitized, _) => "checked iterators".into(),
        Gap::Sanitizers(..) => "the sanitizers".into(),
        Gap::Guessed(doubt) => format!("inputs unlike the samples ({doubt})"),
        Gap::ShortOfLimits(_) => "inputs at the limits".into(),
        Gap::NoOutput => "any output but the empty one".into(),
        Gap::UncheckedOutputs { count, .. } => {
            format!("{} that nothing checked", counted(*count, "output"))
        }
        Gap::LargeCases { ran, unit, .. } => format!("cases of over {}", weight(*ran, *unit)),
        Gap::SizesOver(size) => format!("sizes over {}", grouped(*size)),
        Gap::RestOfList => "the larger inputs".into(),
        Gap::LongerThanGenerated { bytes } => {
            format!(
                "inputs of over {}, the generator's longest",
                units::bytes(*bytes)
            )
        }
        Gap::GeneratorRepeats { different, .. } => {
            format!("anything but {}", counted(*different, "different input"))
        }
        Gap::FileLeftOut(text) => text.clone(),
        Gap::Unenforced(text) => text.to_string(),
    }
}

/// The cause and the remedy, where the few words are not enough.
fn warning(gap: &Gap, coverage: &Coverage) -> Option<String> {
    Some(match gap {
        Gap::Sanitizers(Build::Sanitized, why) => format!("no pass under the sanitizers: {why}"),
        Gap::ShortOfLimits(values) => format!(
            "the description's conditions kept most inputs below full size, and the largest input had {}",
            counted(*values, "value")
        ),
        Gap::NoOutput => "the solution printed nothing on any input".into(),
        Gap::UncheckedOutputs { why, .. } => wording::remark(why.as_ref()?),
        Gap::LargeCases { ran, allowed, unit } => {
            let remedy = match coverage.source {
                SourceKind::Generator => "the generator makes no larger ones",
                _ => "more --cases or --time go further",
            };
            let ran = weight(*ran, *unit);
            let allowed = grouped(*allowed);
            format!("the largest case had {ran}, and the limits allow {allowed}; {remedy}")
        }
        Gap::GeneratorRepeats { seeds, different } => format!(
            "{} seeds gave only {}; does the generator use the seed that it is given?",
            grouped(*seeds),
            counted(*different, "different input")
        ),
        _ => return None,
    })
}

fn size(reach: BruteForceReach) -> String {
    let values = reach
        .values
        .map(|count| format!("inputs of {}", counted(count, "value")));
    let digits = reach
        .digits
        .map(|count| format!("numbers of {}", counted(count, "digit")));
    values.into_iter().chain(digits).join(" and ")
}
