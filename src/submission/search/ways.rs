//! Goes through the ways in which a board may reach a file's functions.

use super::{
    explorer::{Explorer, Survey, Way},
    families,
    trying::{Candidate, Trying, USUAL_SIZE},
};
use crate::{
    Error,
    submission::contract::found::{Owner, Place},
};

/// In the name of a function that starts a game.
const SETTING_UP: [&str; 7] = ["init", "start", "reset", "new", "set", "create", "begin"];
const MOST_SET_UPS: usize = 4;
/// What a tile calls its two indices.
const INDICES: [[&str; 2]; 5] =
    [["row", "col"], ["row", "column"], ["y", "x"], ["i", "j"], ["r", "c"]];

/// A game is started first only if it does not work without that.
pub(super) fn candidates(
    explorer: &mut Explorer,
    survey: &Survey,
) -> Result<Vec<Candidate>, Error> {
    let as_it_is = after(explorer, survey, |_| vec![None])?;
    if as_it_is.iter().any(|it| it.merges_again) {
        return Ok(as_it_is);
    }
    let started = after(explorer, survey, set_ups)?;
    let is_better = as_it_is.is_empty() || started.iter().any(|it| it.merges_again);
    Ok(if is_better { started } else { as_it_is })
}

fn after(
    explorer: &mut Explorer,
    survey: &Survey,
    set_ups: fn(&Owner) -> Vec<Option<usize>>,
) -> Result<Vec<Candidate>, Error> {
    let families = families::of_arguments(&survey.constants);
    let mut all: Vec<Candidate> = Vec::new();
    for (number, owner) in survey.owners.iter().enumerate() {
        for set_up in set_ups(owner) {
            // A class is listed once for each way in which it might be made.
            let is_done = all.iter().any(|Candidate { found, .. }| {
                found.owner.name == owner.name && found.owner.is_made == owner.is_made
            });
            if is_done || owner.functions.is_empty() {
                break;
            }
            for (at, place) in explorer.places(number, set_up)?.iter().enumerate() {
                let size = place.size.max(USUAL_SIZE);
                for indices in indices_to_try(place) {
                    let way = Way { owner: number, set_up, place: at, indices, size };
                    all.extend(Trying::new(explorer, owner, place, way).candidates(&families)?);
                }
            }
        }
    }
    Ok(all)
}

fn set_ups(owner: &Owner) -> Vec<Option<usize>> {
    let mut found = Vec::new();
    for word in SETTING_UP {
        for (number, function) in owner.functions.iter().enumerate() {
            let is_named_so = function.name.to_lowercase().contains(word);
            if is_named_so && function.types.is_empty() && !found.contains(&Some(number)) {
                found.push(Some(number));
            }
        }
    }
    found.truncate(MOST_SET_UPS);
    found
}

/// Either field may be the first index. There is nothing to try if this can be no board.
fn indices_to_try(place: &Place) -> Vec<Option<[String; 2]>> {
    let is_called = |field: &str, name: &str| {
        field.rsplit('_').next().is_some_and(|last| last.eq_ignore_ascii_case(name))
    };
    let value = place.value.as_deref().unwrap_or_default();
    let is_an_index = INDICES.iter().flatten().any(|name| is_called(value, name));
    if is_an_index || !matches!(place.size, 0 | 4..=8) {
        return Vec::new();
    }
    for names in INDICES {
        let fields = names.map(|name| place.fields.iter().find(|it| is_called(it, name)).cloned());
        if let [Some(a), Some(b)] = fields {
            return vec![Some([a.clone(), b.clone()]), Some([b, a])];
        }
    }
    vec![None]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_is_told_its_indices_in_both_orders_and_they_are_not_its_value() {
        let fields = ["_Tile__X", "_Tile__y", "number"].map(String::from).to_vec();
        let place = |value: &str| Place { value: Some(value.into()), ..Place::default() };
        let tried = indices_to_try(&Place { fields: fields.clone(), ..place("number") });
        let [x, y] = [0, 1].map(|at| fields[at].clone());
        assert_eq!(tried, [Some([y.clone(), x.clone()]), Some([x, y])]);
        assert_eq!(indices_to_try(&place("number")), [None]);
        assert_eq!(indices_to_try(&place("_Tile__y")), []);
    }
}
