//! Writes a binding that was found as an adapter.

use crate::submission::contract::found::{Form, Found, Outcome};

pub(super) fn adapter(found: &Found) -> String {
    let owner = if found.owner.is_made { "game" } else { "submission" };
    let mut new_game = Vec::new();
    if found.owner.is_made {
        new_game.push(format!("game = {}", found.owner.code));
    }
    for (flag, value) in &found.owner.flags {
        new_game.push(format!("{owner}.{flag} = {}", if *value { "True" } else { "False" }));
    }
    new_game.extend(found.set_up.iter().map(|name| format!("{owner}.{name}()")));

    let mut text = head(found);
    if let Some(fields) = found.tile_fields() {
        text.extend(new_game.iter().map(|line| format!("{line}\n")));
        text += &format!("TILES = Tiles({owner}.{}, {fields})\n", found.place.path);
    }
    text += "\n\ndef move(board, direction):\n";
    text.extend(new_game.iter().chain(&body(found, owner)).map(|line| format!("    {line}\n")));
    text
}

fn head(found: &Found) -> String {
    let mut text = format!("# A tilecheck adapter: {}\n\nimport time\n\n", found.describe());
    for (is_needed, line) in [
        (found.place.form == Form::Array, "import numpy\n"),
        (found.owner.code.contains("StandIn"), "from tilecheck_stand_ins import StandIn\n"),
        (found.place.value.is_some(), "from tilecheck_tiles import Tiles\n"),
        (true, "import submission\n"),
    ] {
        if is_needed {
            text += line;
        }
    }
    let declared = found.declarations().map(|(name, value)| format!("{name:?}: {value}"));
    text += &format!("\nTILECHECK = {{{}}}\n", Vec::from_iter(declared).join(", "));
    text + "time.sleep = lambda seconds: None  # Animation takes no time.\n"
}

fn body(found: &Found, owner: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let cells = cells(found);
    let held = if !found.place.is_passed() {
        format!("{owner}.{}", found.place.path)
    } else if cells == "board" {
        "board".into()
    } else {
        "cells".into()
    };
    if held != cells {
        lines.push(format!("{held} = {cells}"));
    }
    let mut calls = Vec::new();
    for (number, (way, function, arguments)) in found.written_calls(&held).enumerate() {
        calls.push(format!("{} direction == \"{way}\":", if number == 0 { "if" } else { "elif" }));
        let kept = if found.needs_the_result() { "result = " } else { "" };
        calls.push(format!("    {kept}{owner}.{}({})", function.name, arguments.join(", ")));
    }
    if found.needs_the_result() {
        lines.extend(calls);
    } else {
        lines.push("try:".into());
        lines.extend(calls.iter().map(|line| format!("    {line}")));
        lines.push("except (SystemExit, EOFError):".into());
        lines.push("    pass  # The game has ended, or asks the player what to do.".into());
    }
    let after = match &found.outcome {
        _ if found.is_plain => "result".into(),
        _ if found.place.value.is_some() => format!("TILES.numbers({held})"),
        Outcome::InPlace => held,
        Outcome::Result => format!("(result if hasattr(result, \"__len__\") else {held})"),
        Outcome::PartOfResult(key) => format!("result[{key}]"),
    };
    let mut tile =
        String::from(if found.has_exponents { "2 ** int(cell) if cell else 0" } else { "cell" });
    if let Some(blank) = &found.place.blank {
        tile = format!("0 if cell in (0, {blank}) else {tile}");
    }
    if found.place.form == Form::Flat {
        lines.push(format!("tiles = [{tile} for cell in {after}]"));
        lines.push(
            "return [tiles[at : at + len(board)] for at in range(0, len(tiles), len(board))]"
                .into(),
        );
    } else if tile == "cell" {
        lines.push(format!("return {after}"));
    } else {
        lines.push(format!("return [[{tile} for cell in row] for row in {after}]"));
    }
    lines
}

/// The board as the submission holds it.
fn cells(found: &Found) -> String {
    let mut cell =
        String::from(if found.has_exponents { "max(tile.bit_length() - 1, 0)" } else { "tile" });
    cell.extend(found.place.blank.iter().map(|blank| format!(" or {blank}")));
    let rows = if cell == "tile" {
        "board".into()
    } else {
        format!("[[{cell} for tile in row] for row in board]")
    };
    let numbers = match found.place.form {
        Form::Rows => rows,
        Form::Flat => format!("[{cell} for row in board for tile in row]"),
        Form::Array => format!("numpy.array({rows})"),
    };
    if found.place.value.is_some() { format!("TILES.made_of({numbers})") } else { numbers }
}
