//! Finds the loops over regions that need to see only one region of each kind.

use crate::description::model::*;

/// That is so if a round changes nothing, and cannot tell where its region lies. The first region to
/// break a rule is the first of its kind, so a fault is reported as before.
pub fn loop_over_kinds(grammar: &mut Grammar, id: BlockId) {
    let block = &grammar.blocks[id];
    let Some(Statement::Assign(region, _, Expr::Call(Function::Nth, parts), _)) =
        block.body.first()
    else {
        return;
    };
    let (region, list) = (Expr::List(*region), parts[0].clone());
    let effects = grammar.effects(id);
    let mut claims = grammar.claims.iter();
    if !effects.has_independent_rounds
        || effects.has_items
        || claims.any(|claim| grammar.is_within(claim.block, id))
        || grammar
            .expressions()
            .iter()
            .any(|it| it.may_locate(&region))
    {
        return;
    }
    let parent = block.parent;
    for statement in &mut grammar.blocks[parent].body {
        if let Statement::Assign(slot, _, Expr::Call(function @ Function::Regions, _), _) =
            statement
            && list == Expr::List(*slot)
        {
            *function = Function::RegionKinds;
        }
    }
}
