//! Writes a binding that was found as an adapter. It goes by reflection, which reaches what is private.

use crate::submission::{
    contract::found::{Form, Found, Outcome},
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
    let class = &found.owner.name;
    let mut lines = vec![format!("{class} game = {};", found.owner.code)];
    let convert = |change: &str| {
        format!("for (int[] row : board) Arrays.setAll(row, at -> row[at] == 0 ? 0 : {change});")
    };
    lines.extend(found.has_exponents.then(|| convert("Integer.numberOfTrailingZeros(row[at])")));
    let (of_type, cells) = match found.form {
        Form::Flat => ("int[]", "Arrays.stream(board).flatMapToInt(Arrays::stream).toArray()"),
        _ => ("int[][]", "board"),
    };
    lines.push(format!("{of_type} cells = {cells};"));
    let held = found.place.as_ref().map(|place| format!("field(\"{}\")", place.path));
    if let (Some(place), Some(held)) = (&found.place, &held) {
        lines.push(match place.size {
            0 => format!("{held}.set(game, cells);"),
            _ => format!("System.arraycopy(cells, 0, {held}.get(game), 0, cells.length);"),
        });
    }
    lines.push("Object result = null;".into());
    for (way, function, arguments) in found.written_calls("(Object) cells") {
        let types = String::from_iter(function.types.iter().map(|it| format!(", {it}.class")));
        let given =
            arguments.iter().zip(&function.types).map(|(code, of_type)| match of_type.as_str() {
                "char" if code.starts_with('"') => format!(", {}", code.replace('"', "'")),
                _ => format!(", {code}"),
            });
        let call = format!(
            "method(\"{}\"{types}).invoke(game{})",
            function.name,
            String::from_iter(given)
        );
        lines.push(format!("if (direction.equals(\"{way}\")) result = {call};"));
    }
    if found.is_plain {
        lines.push("return result;".into());
    } else {
        let held = held.map_or("cells".into(), |held| format!("({of_type}) {held}.get(game)"));
        lines.push(match found.outcome {
            Outcome::InPlace => format!("{of_type} after = {held};"),
            _ => format!("{of_type} after = result == null ? {held} : ({of_type}) result;"),
        });
        let row = match found.form {
            Form::Flat => "Arrays.copyOfRange(after, at * board.length, (at + 1) * board.length)",
            _ => "after[at].clone()",
        };
        lines.push(format!("Arrays.setAll(board, at -> {row});"));
        lines.extend(found.has_exponents.then(|| convert("1 << row[at]")));
        if found.place.as_ref().is_some_and(|place| place.size > 0) {
            lines.push("// The next game may begin on these very cells.".into());
            lines.push(match found.form {
                Form::Flat => "Arrays.fill(after, 0);".into(),
                _ => "for (int[] row : after) Arrays.fill(row, 0);".into(),
            });
        }
        lines.push("return board;".into());
    }
    let size = found
        .place
        .as_ref()
        .filter(|it| it.size > 0)
        .map(|it| format!("\"sizes\", java.util.List.of({}), ", it.size));
    let result = if found.is_plain { ", \"result\", \"detect\"" } else { "" };
    include_str!("found.template")
        .replace("CLASS", class)
        .replace(
            "DECLARATIONS",
            &format!("{}\"spawns_on_move\", \"detect\"{result}", size.unwrap_or_default()),
        )
        .replace("BINDING", &found.describe())
        .replace("BODY", &lines.join("\n        "))
}
