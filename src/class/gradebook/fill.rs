//! Matches submissions with the people in a gradebook, and writes their marks.

use super::{Gradebook, Person, decimal_mark, number};
use crate::{class::summary::Row, text::one_line};
use std::collections::BTreeMap;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The words of a name, sorted, in lower case and without accents: `Doé, Jane` is `Jane_Doe`.
pub(super) fn words(name: &str) -> Vec<String> {
    let plain: String = name.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut words: Vec<_> = words.map(str::to_lowercase).collect();
    words.sort();
    words
}

impl Person {
    /// Whether a submission that has this person's id has some part of their name too.
    fn resembles(&self, submission: &str) -> bool {
        let (letters, own) = (words(submission).concat(), self.loose_aliases.iter().flatten());
        submission.starts_with("anon_")
            || own
                .filter(|word| word.contains(char::is_alphabetic))
                .any(|word| letters.contains(word))
    }
}

impl Gradebook {
    /// The one person whose submission this is.
    fn owner(&self, row: &Row) -> Option<&Person> {
        let (name, words) = (row.name.to_lowercase(), words(&row.name));
        let all = |test: &dyn Fn(&Person) -> bool| -> Vec<_> {
            self.people.iter().filter(|person| test(person)).collect()
        };
        let mut found = match &row.id {
            Some(id) => all(&|person| person.id == *id),
            None => all(&|person| person.aliases.contains(&name)),
        };
        if found.is_empty() && row.id.is_none() && !words.is_empty() {
            found = all(&|person| person.loose_aliases.contains(&words));
        }
        found.pop().filter(|_| found.is_empty())
    }

    /// The filled file, and notes on whatever the instructor must look at.
    pub(in crate::class) fn fill(&self, rows: &[Row], total: f64) -> (Vec<u8>, Vec<String>) {
        let maximum = self.maximum.as_deref().and_then(number);
        let written = self.maximum.as_deref().and_then(decimal_mark);
        let decimal_comma = written.map_or(self.sheet.delimiter == ';', |mark| mark == ',');
        let scaled = |mark: f64| match maximum.filter(|&maximum| maximum != total) {
            // Rounded down, so that a mark just short of the total stays short of it.
            Some(maximum) => (mark / total * maximum * 100.0 + 1e-6).floor() / 100.0,
            None => mark,
        };

        let mut claims = BTreeMap::<usize, Vec<&Row>>::new();
        let mut strangers = Vec::new();
        for row in rows {
            match self.owner(row) {
                Some(person) => claims.entry(person.row).or_default().push(row),
                None => strangers.push(row.name.clone()),
            }
        }
        let mut values = Vec::new();
        let [mut absent, mut unmarked, mut unlike, mut replaced] = <[Vec<_>; 4]>::default();
        for person in &self.people {
            let (name, old) = (&person.name, self.sheet.cell(person.row, self.column));
            match claims.get(&person.row).map_or(&[][..], Vec::as_slice) {
                [] => absent.push(name.clone()),
                _ if old.eq_ignore_ascii_case("EX") => unmarked.push(format!("{name} (excused)")),
                [row @ Row { mark: Some(mark), .. }] => {
                    let mark = scaled(*mark);
                    if row.id.is_some() && !person.resembles(&row.name) {
                        unlike.push(format!("{name} ({})", row.name));
                    }
                    if number(&old).is_some_and(|old| old != mark) {
                        replaced.push(format!("{name} (was {old})"));
                    }
                    let text = mark.to_string().replace('.', if decimal_comma { "," } else { "." });
                    values.push((person.row, text));
                }
                [only] => unmarked.push(format!("{name} ({})", only.status)),
                _ => unmarked.push(format!("{name} (several submissions)")),
            }
        }
        let lists = [
            ("submissions that match no one student in it", strangers),
            ("matched by id, but under another name", unlike),
            ("an earlier mark was replaced", replaced),
            ("left as they were, having no submission", absent),
            ("left as they were, having no mark", unmarked),
        ];
        let lists = lists.iter().filter(|(_, names)| !names.is_empty());
        let lists = lists.map(|(what, names)| format!("{what}: {}", names.join("; ")));
        let scale = match maximum {
            None => Some(format!("it gives no maximum, so marks are out of {total}")),
            Some(maximum) => (maximum != total)
                .then(|| format!("marks are scaled from {total} to its maximum of {maximum}")),
        };
        let notes = lists.chain(scale).map(|note| one_line(&format!("gradebook: {note}")));
        (self.sheet.with(self.column, &values), notes.collect())
    }
}
