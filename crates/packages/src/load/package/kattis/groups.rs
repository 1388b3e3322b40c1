//! How the folders of `data/` are scored, by the legacy rules or by the newer ones.

use anyhow::{Result, bail};
use gridjudge_judge::scoring::{Group, GroupVerdict, Member, Total};
use gridjudge_spec::text::quote;

use super::format::KattisFormat;
use crate::load::package::yaml::Yaml;

pub enum GroupNode {
    Test(usize),
    Folder(Folder),
}

pub struct Folder {
    pub name: String,
    /// With those that it inherits.
    pub settings: Yaml,
    pub has_settings: bool,
    pub children: Vec<GroupNode>,
}

impl Folder {
    /// Drafts of the newer format kept the legacy keys.
    fn has_legacy_keys(&self) -> bool {
        let keys = ["grader_flags", "accept_score", "on_reject"];
        let in_child =
            |child: &GroupNode| matches!(child, GroupNode::Folder(it) if it.has_legacy_keys());
        keys.iter().any(|key| self.settings.has(key)) || self.children.iter().any(in_child)
    }
}

impl GroupNode {
    fn tests(&self) -> Vec<usize> {
        match self {
            GroupNode::Test(index) => vec![*index],
            GroupNode::Folder(folder) => {
                folder.children.iter().flat_map(GroupNode::tests).collect()
            }
        }
    }
}

pub fn read(data: &Folder, format: KattisFormat) -> Result<Group> {
    if format.is_legacy || data.has_legacy_keys() {
        return legacy(data);
    }
    let whole = newer(data, 0)?;
    let groups = whole.groups();
    for needed in groups.iter().flat_map(|group| &group.needs) {
        if needed != "sample" && !groups.iter().any(|group| group.name == *needed) {
            bail!(
                "require_pass names {}, which is no group",
                quote(needed.as_bytes())
            );
        }
    }
    Ok(whole)
}

fn legacy(folder: &Folder) -> Result<Group> {
    let settings = &folder.settings;
    let mut members = Vec::new();
    for child in &folder.children {
        members.push(match child {
            GroupNode::Folder(inner) => Member::Group(legacy(inner)?),
            GroupNode::Test(index) => Member::Test {
                index: *index,
                worth: settings.number("accept_score")?.unwrap_or(1.0),
                if_failed: settings.number("reject_score")?.unwrap_or(0.0),
            },
        });
    }
    let mut group = Group {
        name: folder.name.clone(),
        members,
        verdict: GroupVerdict::Worst,
        stops_at_failure: settings
            .text("on_reject")?
            .is_none_or(|it| it != "continue"),
        most: settings
            .numbers("range")?
            .get(1)
            .copied()
            .filter(|it| it.is_finite()),
        ..Group::default()
    };
    let flags = settings.words("grader_flags")?;
    if settings.text("grading")?.is_some_and(|it| it == "custom") {
        group.grader_args = Some(flags);
        return Ok(group);
    }
    for flag in &flags {
        match flag.as_str() {
            "sum" => group.total = Total::Sum,
            "avg" => group.total = Total::Mean,
            "min" => group.total = Total::Least,
            "max" => group.total = Total::Greatest,
            "worst_error" | "no_errors" => group.verdict = GroupVerdict::Worst,
            "first_error" => group.verdict = GroupVerdict::First,
            "always_accept" => group.verdict = GroupVerdict::AlwaysAccepted,
            "ignore_sample" => group.ignores_sample = true,
            "accept_if_any_accepted" => group.needs_only_one = true,
            _ => return Err(settings.unsupported("grader_flags", flag)),
        }
    }
    Ok(group)
}

/// `data` has depth 0, `secret` 1, and a group 2.
fn newer(folder: &Folder, depth: usize) -> Result<Group> {
    let Folder { name, settings, .. } = folder;
    let draft = settings.map("scoring")?;
    let stated = settings.text("max_score")?.or(draft.text("score")?);
    let most = match stated.as_deref() {
        Some("unbounded") => None,
        Some(text) => Some(
            text.parse()
                .map_err(|_| settings.mistake("max_score", "expected a number or `unbounded`"))?,
        ),
        None => (name == "secret").then_some(100.0),
    };
    let total = match settings
        .text("score_aggregation")?
        .or(draft.text("aggregation")?)
        .as_deref()
    {
        Some("pass-fail") => Total::AllOrNothing,
        None if depth > 1 || name == "sample" => Total::AllOrNothing,
        Some("sum") | None => Total::Sum,
        Some("min") => Total::Least,
        Some(other) => return Err(settings.unsupported("score_aggregation", other)),
    };
    let mut members = Vec::new();
    let mut own_tests = 0;
    for child in &folder.children {
        match child {
            GroupNode::Folder(inner) if depth == 0 || depth == 1 && inner.has_settings => {
                members.push(Member::Group(newer(inner, depth + 1)?));
            }
            _ => {
                let tests = child.tests();
                own_tests += tests.len();
                members.extend(
                    tests
                        .iter()
                        .map(|&it| Member::test(it, most.unwrap_or(0.0))),
                );
            }
        }
    }
    // Under `sum`, the tests share the group's score.
    for member in &mut members {
        if let (Total::Sum, Member::Test { worth, .. }) = (total, member) {
            *worth /= own_tests as f64;
        }
    }
    let secret = members.iter().find_map(|member| match member {
        Member::Group(group) if group.name == "secret" => group.most,
        _ => None,
    });
    let needs = settings.words("require_pass")?;
    Ok(Group {
        name: name.clone(),
        members,
        total,
        needs,
        most: most.or(secret),
        ..Group::default()
    })
}
