//! Writes the case file format.

use super::{Case, Claim};
use crate::text::yaml;

impl Case {
    /// A case file that holds this case alone.
    pub(crate) fn to_yaml(&self) -> String {
        let mut text = format!("format: 1\ncases:\n  - name: {}\n", yaml::quote(&self.name));
        match &self.claim {
            Claim::Move { direction, after, rule, score } => {
                if let Some(rule) = rule {
                    text += &format!("    rule: {}\n", rule.name());
                }
                text += &format!("    move: {direction}\n");
                text += &format!("    before: |\n{}", self.block(&self.board));
                text += &format!("    after: |\n{}", self.block(after));
                if let Some(score) = score {
                    text += &format!("    score: {score}\n");
                }
            }
            Claim::State(answers) => {
                text += &format!("    board: |\n{}", self.block(&self.board));
                for (query, said) in answers {
                    text += &format!("    {}: {said}\n", query.name());
                }
            }
        }
        text
    }
}
