//! Writes a binding that was found as an adapter.

use crate::submission::contract::found::{Form, Found, Outcome};
use std::fmt::Write;

pub(super) fn adapter(found: &Found) -> String {
    let owner = if found.owner.is_made { "game" } else { "submission" };
    let mut text = format!("# A tilecheck adapter: {}\n\nimport time\n\n", found.describe());
    text += if found.form == Form::Array {
        "import numpy\nimport submission\n\n"
    } else {
        "import submission\n\n"
    };
    let sizes =
        found.place.iter().filter(|it| it.size > 0).map(|it| format!("\"sizes\": [{}], ", it.size));
    let result = if found.is_plain { ", \"result\": \"detect\"" } else { "" };
    let _ = writeln!(
        text,
        "TILECHECK = {{{}\"spawns_on_move\": \"detect\"{result}}}",
        String::from_iter(sizes)
    );
    text += "time.sleep = lambda seconds: None  # Animation takes no time.\n\n\ndef move(board, direction):\n";
    let mut lines = Vec::new();
    if found.owner.is_made {
        lines.push(format!("game = {}", found.owner.code));
    }
    for (flag, value) in &found.owner.flags {
        lines.push(format!("{owner}.{flag} = {}", if *value { "True" } else { "False" }));
    }
    let blank = found.place.as_ref().and_then(|it| it.blank.as_deref());
    let cell = if found.has_exponents { "max(tile.bit_length() - 1, 0)" } else { "tile" };
    let cell = blank.map_or(cell.into(), |blank| format!("{cell} or {blank}"));
    let rows = if cell == "tile" {
        "board".into()
    } else {
        format!("[[{cell} for tile in row] for row in board]")
    };
    let cells = match found.form {
        Form::Rows => rows,
        Form::Flat => format!("[{cell} for row in board for tile in row]"),
        Form::Array => format!("numpy.array({rows})"),
    };
    let held = match &found.place {
        Some(place) => format!("{owner}.{}", place.path),
        None if cells == "board" => "board".into(),
        None => "cells".into(),
    };
    if held != cells {
        lines.push(format!("{held} = {cells}"));
    }
    for (number, (way, function, arguments)) in found.written_calls(&held).enumerate() {
        lines.push(format!("{} direction == \"{way}\":", if number == 0 { "if" } else { "elif" }));
        let kept =
            if found.is_plain || found.outcome != Outcome::InPlace { "result = " } else { "" };
        lines.push(format!("    {kept}{owner}.{}({})", function.name, arguments.join(", ")));
    }
    let after = match &found.outcome {
        _ if found.is_plain => "result".into(),
        Outcome::InPlace => held,
        Outcome::Result => format!("result if hasattr(result, \"__len__\") else {held}"),
        Outcome::PartOfResult(key) => format!("result[{key}]"),
    };
    let tile = if found.has_exponents { "2 ** int(cell) if cell else 0" } else { "cell or 0" };
    if found.form == Form::Flat {
        lines.push(format!("tiles = [{tile} for cell in ({after})]"));
        lines.push(
            "return [tiles[at : at + len(board)] for at in range(0, len(tiles), len(board))]"
                .into(),
        );
    } else if found.has_exponents || blank.is_some() {
        lines.push(format!("return [[{tile} for cell in row] for row in ({after})]"));
    } else {
        lines.push(format!("return {after}"));
    }
    text + &String::from_iter(lines.iter().map(|line| format!("    {line}\n")))
}
