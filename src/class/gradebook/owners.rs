//! Finds whose rows in a gradebook a submission belongs to. In doubt, it belongs to nobody.

use super::export::{Export, Person};
use crate::class::{
    names::{Id, words},
    roster::Student,
    sheet::Sheet,
};
use std::collections::{BTreeMap, BTreeSet};

pub(super) enum Owners<'a> {
    /// One person, or all the members of a team.
    Found(Vec<&'a Person>),
    /// Canvas gives a group's file the id of one member.
    UnderAnotherName(&'a Person),
    /// The id is this person's, but a Moodle team's id can be the same number.
    OnlyTheId(&'a Person),
    Anonymous,
    Nobody,
}

type ByKey<'a, K> = BTreeMap<K, Vec<&'a Person>>;

/// One who has a key twice is there once.
fn insert<'a, K: Ord>(index: &mut ByKey<'a, K>, key: K, person: &'a Person) {
    let people = index.entry(key).or_default();
    if people.last().is_none_or(|last| last.row != person.row) {
        people.push(person);
    }
}

#[derive(Default)]
pub(super) struct Index<'a> {
    by_id: BTreeMap<&'a Id, &'a Person>,
    by_alias: ByKey<'a, String>,
    by_sorted_words: ByKey<'a, String>,
    by_team: ByKey<'a, String>,
    /// Moodle drops some characters from a team's name to make that of its folder.
    teams_by_letters: BTreeMap<String, BTreeSet<String>>,
}

impl<'a> Index<'a> {
    pub fn new(sheet: &Sheet, export: &'a Export) -> Index<'a> {
        let mut index = Index::default();
        for person in &export.people {
            index.by_id.insert(&person.id, person);
            for alias in person.aliases.iter().filter(|alias| !words(alias).is_empty()) {
                insert(&mut index.by_alias, alias.to_lowercase(), person);
                insert(&mut index.by_sorted_words, sorted_words(alias), person);
            }
            let teams = export.team_columns.iter().map(|&column| sheet.cell(person.row, column));
            for team in teams.filter(|team| !team.is_empty()) {
                index
                    .teams_by_letters
                    .entry(words(&team).concat())
                    .or_default()
                    .insert(team.clone());
                insert(&mut index.by_team, team, person);
            }
        }
        index
    }

    pub fn owners(&self, student: &Student) -> Owners<'a> {
        let label = &student.label;
        let Some(id) = &student.id else {
            return self
                .named(&student.name)
                .or_else(|| self.team(label))
                .unwrap_or(Owners::Nobody);
        };
        match (id, self.by_id.get(id)) {
            (Id::CanvasAnonymous, _) => Owners::Anonymous,
            (Id::Canvas(_), None) => Owners::Nobody,
            (Id::Canvas(_), Some(person)) if resembles(person, label) => {
                Owners::Found(vec![person])
            }
            (Id::Canvas(_), Some(person)) => Owners::UnderAnotherName(person),
            (Id::Moodle(_) | Id::MoodleDefaultGroup, person) => {
                self.team(label).unwrap_or(match person {
                    Some(person) if is_named_in(person, label) => Owners::Found(vec![person]),
                    Some(person) => Owners::OnlyTheId(person),
                    None => Owners::Nobody,
                })
            }
        }
    }

    /// The one person who is called exactly this; or else, with the words in any order.
    fn named(&self, name: &str) -> Option<Owners<'a>> {
        let exactly = self.by_alias.get(&name.to_lowercase());
        let people = exactly.or_else(|| self.by_sorted_words.get(&sorted_words(name)))?;
        if people.len() > 1 {
            return Some(Owners::Nobody);
        }
        Some(Owners::Found(people.clone()))
    }

    fn team(&self, label: &str) -> Option<Owners<'a>> {
        let letters = words(label).concat();
        let teams = self.teams_by_letters.get(&letters)?;
        let team =
            if teams.len() == 1 && !letters.is_empty() { teams.first() } else { teams.get(label) };
        Some(match team {
            Some(team) => Owners::Found(self.by_team[team].clone()),
            None => Owners::Nobody,
        })
    }
}

/// `Doé, Jane` is `Jane_Doe`.
fn sorted_words(name: &str) -> String {
    let mut words = words(name);
    words.sort();
    words.join(" ")
}

/// Whether a label has some part of a person's name or login. Canvas runs the words together.
fn resembles(person: &Person, label: &str) -> bool {
    let letters = words(label).concat();
    let mut own = person.aliases.iter().flat_map(|alias| words(alias));
    own.any(|word| word.contains(char::is_alphabetic) && letters.contains(&word))
}

/// Whether a label has all of a person's name, or only words of it. Under anonymous grading it is
/// the word of their identifier: `Participant` for `Participant 7`, `Teilnehmerin` for `Teilnehmer/in7`.
fn is_named_in(person: &Person, label: &str) -> bool {
    let label = words(label);
    let name = words(&person.name);
    if label.is_empty() || name.is_empty() {
        return false;
    }
    let is_within = |some: &[String], all: &[String]| some.iter().all(|word| all.contains(word));
    let is_identifier = |alias: &String| matches!(&person.id, Id::Moodle(id) if words(alias).concat() == label.concat() + id);
    // Moodle drops the apostrophe of `O'Brien`.
    label.concat() == name.concat()
        || is_within(&name, &label)
        || person.aliases.iter().any(is_identifier)
        || person.aliases.iter().any(|alias| is_within(&label, &words(alias)))
}
