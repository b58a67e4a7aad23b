//! Writes the code that joins a submission's functions and constants to the runner.
//!
//! Each piece is included just after its item, under the same conditions, so nothing need be `pub`
//! and the compiler decides which exist. It adds a method to `Tilecheck` at the crate's root, which
//! hides the one of that name that does nothing.

use super::outline::{self, Types};
use crate::{
    Error,
    engine::Direction,
    submission::{
        contract::{self, Function, Parameter},
        language::{interface::BuildRequest, syntax::Node},
    },
};

/// The files of the pieces start with this.
pub(super) const GLUE: &str = "tilecheck_glue";
const CONSTANT: &str = "TILECHECK_";

/// Gives the text with the pieces in it, and how many they are. No line moves. `host` is the
/// adapter or else the submission's file, and `files` are all of the crate's.
pub(super) fn insert(
    request: &BuildRequest<'_>,
    host: &str,
    files: &[&str],
) -> Result<(String, usize), Error> {
    let trees: Vec<_> = files.iter().chain([&host]).map(|text| outline::parse(text)).collect();
    let types = Types::new(trees.iter().map(|tree| tree.root()));
    let root = trees[files.len()].root();
    let items = outline::items(root, "function_item");
    let mut functions: Vec<_> = items.iter().map(|&item| types.function(item)).collect();
    for (number, function) in functions.iter_mut().enumerate() {
        function.key = number.to_string();
        // With the whole crate in view, a type that is still unknown is no board.
        if let [first @ Parameter::Named(_)] = &mut function.parameters[..] {
            *first = Parameter::Other;
        }
    }
    let usable = contract::usable(&functions, request.profile);
    let mut pieces = Vec::new();
    for (&item, function) in items.iter().zip(&functions) {
        if let Some((_, arguments)) = usable.iter().find(|(it, _)| it.key == function.key) {
            pieces.push((item, for_function(item, function, arguments, &types, request.sizes)));
        }
    }
    for item in outline::items(root, "const_item") {
        let name = item.text_of("name");
        if let Some(key) = name.strip_prefix(CONSTANT) {
            pieces.push((item, format!("tilecheck.declare({:?}, &{name});", key.to_lowercase())));
        }
    }
    pieces.sort_by_key(|(item, _)| item.range().end);
    let mut text = host.to_string();
    for (number, (item, body)) in pieces.iter().enumerate().rev() {
        let piece = format!(
            "impl crate::Tilecheck {{\n\
             pub fn piece_{number}(tilecheck: &mut ::tilecheck_runner::Exchange) {{\n{body}\n}}\n}}\n"
        );
        let path = request.scratch.write(format!("{GLUE}_{number}.rs"), piece)?;
        let conditions = outline::conditions(*item).concat().replace('\n', " ");
        text.insert_str(item.range().end, &format!(" {conditions} ::std::include!({path:?});"));
    }
    Ok((text, pieces.len()))
}

/// The program: it offers each request to every piece.
pub(super) fn main(pieces: usize) -> String {
    let each =
        |text: &str| String::from_iter((0..pieces).map(|it| text.replace('N', &it.to_string())));
    format!(
        "use submission::Tilecheck;\nuse tilecheck_runner::Exchange;\n\
         trait Absent {{ {} }}\nimpl Absent for Tilecheck {{}}\n\
         fn main() {{ tilecheck_runner::serve(|it| {{ {} }}) }}\n",
        each("fn piece_N(_: &mut Exchange) {}"),
        each("Tilecheck::piece_N(it);"),
    )
}

fn for_function<'t>(
    item: Node<'t>,
    function: &Function,
    arguments: &[Parameter],
    types: &Types<'t>,
    sizes: &[usize],
) -> String {
    let mut board_type = None;
    let mut given = Vec::new();
    for (parameter, argument) in item.children_of("parameters").into_iter().zip(arguments) {
        let written = parameter.field("type").unwrap_or(parameter);
        let is_mutable = !written.find(&["mutable_specifier"]).is_empty();
        let (borrow, owned) =
            match written.field("type").filter(|_| written.kind() == "reference_type") {
                Some(inner) => (if is_mutable { "&mut " } else { "&" }, inner),
                None => ("", written),
            };
        if *argument == Parameter::Direction {
            given.push(format!("{borrow}{}", direction(owned, types)));
            continue;
        }
        // A slice of rows is lent from a vector.
        board_type = Some(match (owned.field("element"), owned.field("length")) {
            (Some(row), None) => format!("::std::vec::Vec<{}>", row.text()),
            _ => owned.text().into(),
        });
        given.push(if borrow.is_empty() {
            "board.clone()".into()
        } else {
            format!("{borrow}board")
        });
    }
    let (read, board) = match &board_type {
        Some(owned) => (
            format!("let Some(mut board) = tilecheck.read::<{owned}>() else {{ return }};"),
            "board",
        ),
        None => (String::new(), "()"),
    };
    let call = format!(
        "{read}\nlet result = self::{}({});\ntilecheck.set({}, &{board});",
        item.text_of("name"),
        given.join(", "),
        result(item, types),
    );
    let generics =
        item.field("type_parameters").map(|it| it.find(&["const_parameter"])).unwrap_or_default();
    let mut size =
        board_type.map_or("0".into(), |it| format!("<{it} as ::tilecheck_runner::Cells>::SIZE"));
    let mut arms = format!("_ => {{ {call} }}");
    if !generics.is_empty() {
        let arm = |size| {
            let constant =
                |it: &Node<'_>| format!("const {}: usize = {size}; ", it.text_of("name"));
            format!("{size} => {{ {}{call} }}\n", String::from_iter(generics.iter().map(constant)))
        };
        arms = String::from_iter(sizes.iter().map(arm)) + "_ => {}";
        size = "0".into();
    }
    format!(
        "use ::std::option::Option::Some;\nuse ::tilecheck_runner::{{Known as _, Unknown as _}};\n\
         tilecheck.list({:?}, {size});\nif tilecheck.key == {:?} {{ match tilecheck.size {{\n{arms} }} }}",
        function.to_json(),
        function.key,
    )
}

/// An expression for the request's direction, in this type.
fn direction<'t>(owned: Node<'t>, types: &Types<'t>) -> String {
    let mut arms = String::new();
    for direction in Direction::ALL {
        let name = direction.name();
        let value = match (owned.text(), types.variant(owned, direction)) {
            ("str" | "String", _) => format!("::std::string::String::from({name:?})"),
            (written, Some(variant)) => format!("<{written}>::{variant}"),
            (written, None) => format!("<{written}>::{direction:?}"),
        };
        arms += &format!("{name:?} => {value}, ");
    }
    format!("match tilecheck.direction {{ {arms}_ => return }}")
}

/// An expression for the result as the runner can write it. A struct is given as its fields.
fn result<'t>(item: Node<'t>, types: &Types<'t>) -> String {
    let value = |place: &str| format!("(&::tilecheck_runner::Returned(&{place})).value()");
    let returned = item.field("return_type").and_then(|it| types.definition(it));
    let mut fields = String::new();
    for field in returned
        .iter()
        .filter(|it| it.kind() == "struct_item")
        .flat_map(|it| it.find(&["field_declaration"]))
    {
        let name = field.text_of("name");
        fields += &format!("({name:?}, {}), ", value(&format!("result.{name}")));
    }
    if fields.is_empty() {
        value("result")
    } else {
        format!("&::tilecheck_runner::Record(&[{fields}])")
    }
}
