//! The four keys of a game.

use super::driver::Key;
use crate::Direction;
use std::fmt;

/// The order in which people list keys, as in "wasd".
const ORDER: [Direction; 4] = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
/// Vi's are known as "hjkl".
const USUAL: [&str; 6] = ["arrows", "wasd", "hjkl", "uldr", "8426", "WASD"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Keys {
    name: String,
    typed: [Vec<Key>; 4],
    has_enter: bool,
}

impl Keys {
    pub(super) fn usual() -> Vec<Keys> {
        USUAL.iter().flat_map(|name| Keys::parse(name)).collect()
    }

    pub fn parse(text: &str) -> Result<Keys, &'static str> {
        let typed = match text {
            "arrows" => ORDER.map(|direction| vec![Key::Arrow(direction)]).into(),
            "hjkl" => Keys::parse("khjl")?.typed.into(),
            _ if text.contains(',') => {
                text.split(',').map(|word| Key::typing(word.trim())).collect()
            }
            _ => Vec::from_iter(text.chars().map(|letter| vec![Key::Letter(letter)])),
        };
        let typed = <[Vec<Key>; 4]>::try_from(typed).ok();
        let typed = typed.filter(|all| {
            all.iter()
                .all(|it| !it.is_empty() && all.iter().filter(|other| it == *other).count() == 1)
        });
        let expected = "expected four different keys, for up, left, down and right, such as wasd or up,left,down,right; or `arrows`";
        Ok(Keys { name: text.into(), typed: typed.ok_or(expected)?, has_enter: false })
    }

    pub(super) fn with_enter(&self, has_enter: bool) -> Keys {
        Keys { has_enter, ..self.clone() }
    }

    pub(super) fn toward(&self, direction: Direction) -> Vec<Key> {
        let mut keys =
            self.typed[ORDER.iter().position(|&it| it == direction).unwrap_or(0)].clone();
        keys.extend(self.has_enter.then_some(Key::Letter('\n')));
        keys
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, if self.has_enter { ", each with Enter" } else { "" })
    }
}

#[test]
fn keys_are_given_for_up_left_down_and_right() {
    let left = |text| Keys::parse(text).map(|keys| keys.toward(Direction::Left));
    assert_eq!(left("zqsd"), Ok(Key::typing("q")));
    assert_eq!(left("hjkl"), Ok(Key::typing("h")));
    assert_eq!(left("up, left,down,right"), Ok(Key::typing("left")));
    assert!(["was", "wwsd", "a,,b,c", ""].into_iter().all(|text| left(text).is_err()));
}
