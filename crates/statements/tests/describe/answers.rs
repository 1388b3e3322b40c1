use gridjudge_statements::answer_rules;

#[test]
fn only_phrases_that_allow_any_answer_or_case_count() {
    for (text, several, any_case) in [
        ("If there are several,\nprint any.", true, false),
        ("You may output <b>any</b> of them", true, false),
        ("Print the pairs in any order.", true, false),
        ("Do not print anything.", false, false),
        ("don't print any of the spaces", false, false),
        ("You can print any letter in any case", false, true),
        ("Answer in any case (upper or lower).", false, true),
        ("The frog jumps in any case.", false, false),
    ] {
        let rules = answer_rules(text);
        let found = (rules.allows_several, rules.ignores_case);
        assert_eq!(found, (several, any_case), "{text}");
    }
}
