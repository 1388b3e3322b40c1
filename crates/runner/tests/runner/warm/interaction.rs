//! Both sides of an interaction.

use super::*;

#[test]
fn it_is_warm_only_where_a_fresh_one_ends_in_the_same_way() {
    let (program, mut runner) = (built(&fixture("misbehave.c")), Runner::new().unwrap());
    for (solution, interactor, is_warm) in [
        // `double` reads to the end of its input, which must come anew in each run.
        ("double", "ask 3", true),
        ("double", "ask 200", true),
        // What is left unread must not reach the next run.
        ("flood 1", "ask 1", true),
        ("double", "ask 2", true),
        ("double-unflushed", "ask 1", false),
        ("double", "ask 1", true),
        ("exit 3", "ask 1", false),
        ("assert", "ask 1", false),
        ("double", "assert", false),
        ("double", "ask 3", true),
    ] {
        let args = [words(solution), words(interactor)];
        let limits = if solution == "double-unflushed" {
            BRIEF
        } else {
            LIMITS
        };
        let jobs = [&args[0], &args[1]].map(|args| job(&program, args, limits));
        let warm = runner.interact_warm(&jobs[0], &jobs[1], <_>::default());
        assert_eq!(warm.is_some(), is_warm, "{solution}, {interactor}");
        let fresh = runner.interact(&jobs[0], &jobs[1], <_>::default()).unwrap();
        let seen = |talk: Interaction| {
            [talk.solution, talk.interactor].map(|side| (stdout(&side), side.ending))
        };
        if let Some(warm) = warm {
            assert_eq!(warm.interactor.warmth, Warmth::Persistent);
            assert_eq!(seen(warm), seen(fresh));
        }
    }
}
