//! `reelhouse check`

use std::io::{self, Write};

use super::{ConfigArgs, Failure};
use crate::{audio, theme};

pub fn run(args: &ConfigArgs) -> Result<(), Failure> {
    let config = args.load()?;
    let games = config.load_with(&Default::default(), &[])?.games;
    let faults: Vec<String> = games
        .iter()
        .flat_map(|game| [theme::check, audio::check].map(|check| check(&game.theme())))
        .flatten()
        .map(|fault| fault.to_string())
        .collect();
    if !faults.is_empty() {
        return Err(Failure::BadInput(faults.join("\n")));
    }
    for package in theme::missing_font_packages() {
        tracing::warn!("the font package {package} is not installed, so some lettering will be plainer");
    }
    let mut out = io::stdout().lock();
    for game in &games {
        for symbol in theme::unpictured(&theme::Needs::of(&game.rules, game.path.as_deref())) {
            tracing::warn!("{}: `{symbol}` has no picture in its theme, so it is lettered", game.terms.id);
        }
        let range = game.terms.range(|odds| odds.rtp);
        writeln!(out, "{}: returns {range}", game.terms.id)?;
    }
    Ok(writeln!(out, "{} is valid, in {} mode", config.source.name, config.mode())?)
}
