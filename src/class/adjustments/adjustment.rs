//! What one decision does to a mark.

use crate::{report::html::Adjusted, submission::files::MendedCopy, text::one_line};

#[derive(Default)]
pub(in crate::class) struct Adjustment {
    pub mended: Option<Mended>,
    pub mark: Option<f64>,
    pub change: Option<Change>,
    pub note: String,
    /// Its row in the file.
    pub cells: Vec<String>,
}

pub(in crate::class) struct Mended {
    /// Without its folders, which are no business of the student's.
    pub name: String,
    pub copy: MendedCopy,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::class) enum Change {
    Marks(f64),
    /// Of the mark that it changes, not of the total.
    Percent(f64),
}

impl Adjustment {
    /// `graded` is the original's mark, and `current` that of the mended copy if there is one. The
    /// instructor's own mark replaces it, and the change comes last.
    pub fn apply(&self, graded: Option<f64>, current: Option<f64>, total: f64) -> Adjusted {
        let mut steps = Vec::new();
        let mut mark = current;
        if let Some(Mended { name, .. }) = &self.mended {
            steps.push(match current {
                Some(mark) => format!("the mended copy {name} gets {mark}"),
                None => format!("the mended copy {name} could not be graded"),
            });
        }
        if let Some(own) = self.mark {
            steps.push(format!("set to {own}"));
            mark = Some(own);
        }
        if let Some(change) = self.change {
            steps.push(match (change, mark) {
                (_, None) => "there is no mark to change".into(),
                (Change::Marks(marks), _) => format!("changed by {marks:+}"),
                (Change::Percent(percent), _) => format!("changed by {percent:+}%"),
            });
            mark = mark.map(|mark| change.applied_to(mark, total));
        }
        if !steps.is_empty() {
            steps.insert(0, graded.map_or("not graded".into(), |mark| format!("graded {mark}")));
        }
        Adjusted { mark, total, steps: one_line(&steps.join("; ")), note: self.note.clone() }
    }
}

impl Change {
    /// The result stays between 0 and the total.
    fn applied_to(self, mark: f64, total: f64) -> f64 {
        let changed = match self {
            Change::Marks(marks) => mark + marks,
            Change::Percent(percent) => mark + mark * percent / 100.0,
        };
        if changed <= 0.0 { 0.0 } else { rounded(changed, total).min(total) }
    }
}

/// To 0.01, or more finely where the total is small.
pub(super) fn rounded(mark: f64, total: f64) -> f64 {
    let steps_per_mark = if total >= 10.0 { 100.0 } else { 10_000.0 };
    (mark * steps_per_mark).round() / steps_per_mark
}
