//! Writes the case file format.

use super::{Case, Claim};
use crate::text::yaml;

impl Case {
    pub(crate) const YAML_HEADER: &str = "format: 1\ncases:\n";

    /// A case file that holds this case alone. From `- name:` on, it can be added to another.
    pub fn to_yaml(&self) -> String {
        Case::all_to_yaml(std::slice::from_ref(self))
    }

    /// A case file that holds these cases, whose names must differ.
    pub fn all_to_yaml(cases: &[Case]) -> String {
        let entries: Vec<_> = cases.iter().map(Case::yaml_entry).collect();
        format!("{}{}", Case::YAML_HEADER, entries.join("\n"))
    }

    /// It can be added at the end of a case file.
    pub(crate) fn yaml_entry(&self) -> String {
        let mut text = format!("  - name: {}\n", yaml::quote(&self.name));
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
            Claim::Game(script) => {
                text += &format!("    start: |\n{}    steps: {script}\n", self.block(&self.board));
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
