//! How well a candidate slides when one crash has cost it most of the sliding marks. A crash ends
//! its group, so the run itself cannot say.

use super::models::spread;
use crate::{
    Error,
    generate::Plan,
    grade::{examiner::Examiner, selection::Selection},
    report::{Finding, RightShare},
    spec::Section,
};

/// Each of these may cost a restart.
const BOARDS: usize = 200;

pub(in crate::grade) fn measure_sliding(
    examiner: &mut Examiner<'_>,
    plan: &Plan<'_>,
    selection: &Selection,
    findings: &mut [Finding],
) -> Result<(), Error> {
    // After a hang, any of these boards might bring another.
    if examiner.runaways > 0 {
        return Ok(());
    }
    let sliding = selection.weights.keys().filter(|group| group.section() == Section::Slide);
    let sliding: Vec<_> = sliding.map(ToString::to_string).collect();
    let cost_most = |finding: &&mut Finding| {
        let lost = finding.groups.iter().filter(|id| sliding.contains(id));
        finding.failure.is_some() && 2 * lost.count() > sliding.len()
    };
    let Some(crash) = findings.iter_mut().find(cost_most) else { return Ok(()) };

    let mut moves = Vec::new();
    for lane in plan.lanes().into_iter().filter(|lane| lane.section == Section::Slide) {
        moves.extend(plan.basic_items(lane).into_iter().map(|item| (item.board, lane.direction)));
    }
    let mut share = RightShare { right: 0, asked: 0 };
    for (board, direction) in spread(moves, BOARDS) {
        let seen = examiner.observe(board, direction)?;
        share.asked += 1;
        share.right += u64::from(seen.right);
        if seen.is_runaway() {
            break;
        }
    }
    crash.sliding = Some(share);
    Ok(())
}
