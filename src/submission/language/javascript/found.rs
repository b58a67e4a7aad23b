//! Writes a binding that was found as an adapter.

use crate::submission::contract::found::{Form, Found, Outcome};

pub(super) fn adapter(found: &Found) -> String {
    let mut new_game = vec![format!("const game = {};", found.owner.code)];
    for (flag, value) in &found.owner.flags {
        new_game.push(format!("game.{flag} = {value};"));
    }
    new_game.extend(found.set_up.iter().map(|name| format!("game.{name}();")));

    let declared = found.declarations().map(|(name, value)| format!("{name}: {value}"));
    let mut text = format!(
        "// A tilecheck adapter: {}\n\nexport const TILECHECK = {{ {} }};\n\n",
        found.describe(),
        Vec::from_iter(declared).join(", ")
    );
    if let Some(fields) = found.tile_fields() {
        text.extend(new_game.iter().map(|line| format!("{line}\n")));
        let board = &found.place.path;
        text += &format!("const TILES = new tilecheck.Tiles(game.{board}, {fields});\n\n");
    }
    text += "export async function move(board, direction) {\n";
    text.extend(new_game.iter().chain(&body(found)).map(|line| format!("  {line}\n")));
    text + "}\n"
}

fn body(found: &Found) -> Vec<String> {
    let place = &found.place;
    let is_flat = place.form == Form::Flat;
    let each = |change: String| match is_flat {
        true => format!(".map((tile) => {change})"),
        false => format!(".map((row) => row.map((tile) => {change}))"),
    };
    let is_respelt = found.has_exponents || place.blank.is_some();
    let mut cells = String::from(if is_flat { "board.flat()" } else { "board" });
    if is_respelt {
        let cell = if found.has_exponents { "Math.log2(tile)" } else { "tile" };
        cells += &each(format!("(tile ? {cell} : {})", place.blank.as_deref().unwrap_or("0")));
    }
    if place.value.is_some() {
        cells = format!("TILES.madeOf({cells})");
    }
    let held = if place.is_passed() { "cells".into() } else { format!("game.{}", place.path) };
    let mut lines = vec![if place.is_passed() {
        format!("const cells = {cells};")
    } else if place.size > 0 {
        // It may be a constant.
        format!("{held}.splice(0, Infinity, ...{cells});")
    } else {
        format!("{held} = {cells};")
    }];
    lines.push("const calls = {".into());
    for (way, function, arguments) in found.written_calls(&held) {
        lines.push(format!("  {way}: () => game.{}({}),", function.name, arguments.join(", ")));
    }
    lines.push("};".into());
    let kept = if found.needs_the_result() { "const result = " } else { "" };
    lines.push(format!("{kept}await calls[direction]();"));
    let mut after = match &found.outcome {
        _ if found.is_plain => "result".into(),
        _ if place.value.is_some() => format!("TILES.numbers({held})"),
        Outcome::InPlace => held,
        Outcome::Result => format!("(Array.isArray(result) ? result : {held})"),
        Outcome::PartOfResult(key) => format!("result[{key}]"),
    };
    if is_respelt {
        let tile = if found.has_exponents { "2 ** tile" } else { "tile" };
        after += &each(format!("(tile > 0 ? {tile} : 0)"));
    }
    if is_flat {
        after = format!(
            "board.map((row, at) => {after}.slice(at * row.length, (at + 1) * row.length))"
        );
    }
    lines.push(format!("return {after};"));
    lines
}
