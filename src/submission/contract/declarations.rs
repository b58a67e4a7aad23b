//! What an engine, or its adapter, says about itself.

use crate::{
    candidate::{Offer, protocol},
    text::suggest,
};
use serde_json::{Map, Value};

const KEYS: [&str; 8] =
    ["sizes", "max_tile", "spawns_on_move", "goal", "ends_at_win", "fours", "game", "result"];
/// The value that leaves a matter to be found out, from a few moves.
const DETECT: &str = "detect";

#[derive(Default)]
pub(crate) struct Declarations {
    pub offer: Offer,
    pub has_game: bool,
    /// Whether the move adds the new tile is to be found out.
    pub detects_spawning: bool,
    /// So is what its result means.
    pub detects_result: bool,
}

impl Declarations {
    pub fn read(declared: &Value) -> Result<Declarations, String> {
        match declared {
            Value::Null => Ok(Declarations::default()),
            Value::Object(fields) => {
                Declarations::of(fields).map_err(|why| format!("TILECHECK: {why}"))
            }
            _ => Err(format!("TILECHECK must be a map, with keys among {}", KEYS.join(", "))),
        }
    }

    fn of(fields: &Map<String, Value>) -> Result<Declarations, String> {
        if let Some(key) = fields.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(format!("it has no {key:.40}; {}", suggest(key, &KEYS)));
        }
        let yes = |key, expected, wanted: Value| {
            let found = protocol::field(fields, key, expected, |it| (*it == wanted).then_some(()));
            found.map(|it| it.is_some())
        };
        let mut declarations = Declarations {
            offer: protocol::read_limits(fields)?,
            has_game: yes(
                "game",
                "a class or function that makes a game from a board",
                true.into(),
            )?,
            detects_spawning: fields.get("spawns_on_move").is_some_and(|it| it == DETECT),
            detects_result: yes("result", "\"detect\"", DETECT.into())?,
        };
        if !declarations.detects_spawning {
            let said = protocol::field(fields, "spawns_on_move", protocol::TRUTH, protocol::truth)?;
            declarations.offer.spawns_on_move = said == Some(true);
        }
        Ok(declarations)
    }
}
