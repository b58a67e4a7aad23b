//! `playtest`.

use super::{
    Exit,
    args::{self, PlaytestFormat},
    catch_interrupts,
    destination::{Destination, Inputs},
    output::{self, Meter},
};
use crate::{
    Error,
    playtest::{self, Options},
    report::{
        playtest::{Outcome, Playtest},
        text::Colour,
    },
    spec::Share,
    text::counted,
};
use std::path::Path;

pub(super) fn playtest(args: &args::Playtest) -> Result<Exit, Error> {
    let files =
        args.page.as_deref().into_iter().chain(args.command.iter().map(Path::new)).collect();
    let inputs = Inputs { files, work: args.page.as_deref(), ..Inputs::default() };
    let destination = Destination::choose(args.output.as_deref(), &inputs)?;
    catch_interrupts()?;
    let meter = Meter::new();
    meter.show(0, playtest::USUAL_KEYS as u64, || "looking for the keys and the board".into());
    let options = Options {
        keys: args.keys.clone(),
        opening: args.opening.as_ref().map(|text| text.replace("\\n", "\n")),
        seed: args.seed,
        fours: Share::new(args.fours).map_err(Error::Settings)?,
        wants_pictures: args.format == PlaytestFormat::Html && args.page.is_some(),
        progress: &mut |keys| {
            meter.show(keys as u64, playtest::USUAL_KEYS as u64, || counted(keys, "move"))
        },
    };
    let report = match &args.page {
        Some(page) => Playtest {
            name: page.display().to_string(),
            ..playtest::of_page(page, args.allow_network, options)?
        },
        None => {
            let words = Vec::from_iter(args.command.iter().map(|word| word.to_string_lossy()));
            Playtest {
                name: format!("{:.60}", words.join(" ")),
                ..playtest::of_command(args.command.clone(), options)?
            }
        }
    };
    drop(meter);
    let colour =
        if args.output.is_none() && output::wants_colour() { Colour::On } else { Colour::Off };
    destination.write(&match args.format {
        PlaytestFormat::Text => report.to_text(colour),
        PlaytestFormat::Json => report.to_json(),
        PlaytestFormat::Html => report.to_html(),
    })?;
    Ok(match report.status {
        Outcome::Pass => Exit::Conforms,
        Outcome::Fail => Exit::DoesNotConform,
        Outcome::Unreadable => Exit::Fault,
    })
}
