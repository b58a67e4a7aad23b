//! Writes a binding that was found as an adapter. It goes by reflection, which reaches what is private.

use crate::submission::{
    contract::found::{Form, Found, Outcome, Place},
    language::Outline,
};

pub(super) fn explorer(outline: &Outline) -> String {
    let mut names = outline.names();
    names.retain(|name| name.starts_with(char::is_alphabetic));
    names.sort();
    names.dedup();
    include_str!("Explorer.java").replace("NAMES", &names.join(","))
}

pub(super) fn adapter(found: &Found) -> String {
    let declared = found.declarations().map(|(name, value)| {
        format!("{name:?}, {}", value.replace('[', "List.of(").replace(']', ")"))
    });
    let mut layout = found.place.blank.clone().unwrap_or("0".into());
    layout.extend(found.tile_fields().map(|fields| format!(", {fields}")));
    include_str!("found.template")
        .replace("DECLARATIONS", &Vec::from_iter(declared).join(", "))
        .replace("LAYOUT", &layout)
        .replace("BINDING", &found.describe())
        .replace("BODY", &body(found).join("\n        "))
}

fn body(found: &Found) -> Vec<String> {
    let Place { path, form, .. } = &found.place;
    let convert = |change: &str| {
        format!("for (int[] row : board) Arrays.setAll(row, at -> row[at] == 0 ? 0 : {change});")
    };
    let mut lines = vec![format!("Object game = {};", found.owner.code)];
    lines.extend(found.set_up.iter().map(|name| format!("Reach.call(game, {name:?});")));
    if found.has_exponents {
        lines.push(convert("Integer.numberOfTrailingZeros(row[at])"));
    }
    let cells = if !found.place.is_passed() {
        format!("Reach.board(game, {path:?}, board.length)")
    } else if *form == Form::Flat {
        "new int[board.length * board.length]".into()
    } else {
        "board".into()
    };
    lines.push(format!("Object cells = {cells};"));
    if cells != "board" {
        lines.push("CELLS.put(board, cells);".into());
    }
    lines.push("Object result = null;".into());
    for (way, function, arguments) in found.written_calls("cells") {
        let given = String::from_iter(arguments.iter().map(|code| format!(", {code}")));
        let call = format!("Reach.call(game, {:?}{given})", function.name);
        lines.push(format!("if (direction.equals({way:?})) result = {call};"));
    }
    if found.is_plain {
        lines.push("return result;".into());
        return lines;
    }
    if !found.place.is_passed() {
        lines.push(format!("cells = Reach.field(game, {path:?});"));
    }
    let after = match found.outcome {
        Outcome::InPlace => "cells",
        _ => "result == null ? cells : result",
    };
    lines.push(format!("board = CELLS.read({after}, board.length);"));
    if found.has_exponents {
        lines.push(convert("1 << row[at]"));
    }
    if found.place.size > 0 {
        lines.push("// The next game may begin on these very cells.".into());
        lines.push("CELLS.put(new int[board.length][board.length], cells);".into());
    }
    lines.push("return board;".into());
    lines
}
