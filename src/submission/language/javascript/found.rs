//! Writes a binding that was found as an adapter.

use crate::submission::contract::found::{Form, Found, Outcome};

pub(super) fn adapter(found: &Found) -> String {
    let sizes =
        found.place.iter().filter(|it| it.size > 0).map(|it| format!("sizes: [{}], ", it.size));
    let result = if found.is_plain { ", result: \"detect\"" } else { "" };
    let mut lines = vec![format!("const game = {};", found.owner.code)];
    lines.extend(found.owner.flags.iter().map(|(flag, value)| format!("game.{flag} = {value};")));
    let blank = found.place.as_ref().and_then(|it| it.blank.as_deref());
    let mut cells = String::from(if found.form == Form::Flat { "board.flat()" } else { "board" });
    let each = |change: String| match found.form {
        Form::Flat => format!(".map((tile) => {change})"),
        _ => format!(".map((row) => row.map((tile) => {change}))"),
    };
    let is_respelt = found.has_exponents || blank.is_some();
    if is_respelt {
        let cell = if found.has_exponents { "Math.log2(tile)" } else { "tile" };
        cells += &each(format!("(tile ? {cell} : {})", blank.unwrap_or("0")));
    }
    let held = found.place.as_ref().map_or("cells".into(), |place| format!("game.{}", place.path));
    lines.push(match &found.place {
        // It may be a constant.
        Some(place) if place.size > 0 => format!("{held}.splice(0, Infinity, ...{cells});"),
        Some(_) => format!("{held} = {cells};"),
        None => format!("const cells = {cells};"),
    });
    lines.push("const calls = {".into());
    for (way, function, arguments) in found.written_calls(&held) {
        lines.push(format!("  {way}: () => game.{}({}),", function.name, arguments.join(", ")));
    }
    lines.push("};".into());
    let kept =
        if found.is_plain || found.outcome != Outcome::InPlace { "const result = " } else { "" };
    lines.push(format!("{kept}await calls[direction]();"));
    let mut after = match &found.outcome {
        _ if found.is_plain => "result".into(),
        Outcome::InPlace => held,
        Outcome::Result => format!("(Array.isArray(result) ? result : {held})"),
        Outcome::PartOfResult(key) => format!("result[{key}]"),
    };
    if is_respelt {
        after += &each(format!(
            "(tile ? {} : 0)",
            if found.has_exponents { "2 ** tile" } else { "tile" }
        ));
    }
    lines.push(match found.form {
        Form::Flat => format!(
            "return board.map((row, at) => {after}.slice(at * row.length, (at + 1) * row.length));"
        ),
        _ => format!("return {after};"),
    });
    format!(
        "// A tilecheck adapter: {}\n\nexport const TILECHECK = {{ {}spawns_on_move: \"detect\"{result} }};\n\n\
         export async function move(board, direction) {{\n{}}}\n",
        found.describe(),
        String::from_iter(sizes),
        String::from_iter(lines.iter().map(|line| format!("  {line}\n")))
    )
}
