//! Writing new weights into a game file, with its comments and layout kept.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

use crate::game::{Game, same_name};
use crate::input_file::{FileError, Source};

/// Changes a number, and keeps the spaces and comments around it.
fn set(item: &mut Item, weight: u64) {
    let mut value = Value::from(weight as i64);
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = Item::Value(value);
}

/// `weights` has a table for each reel, then one for stage 1.
pub fn rewrite(source: &Source, game: &Game, weights: &[Vec<u64>]) -> Result<String, FileError> {
    let mut file: DocumentMut = source.text.parse().map_err(|error| FileError::whole(&source.name, error))?;
    let (standard, stage) = (&weights[..weights.len() - 1], &weights[weights.len() - 1]);
    if game.base.faces.is_some() {
        rewrite_faces(&mut file["faces"], game, standard);
    } else if file.contains_key("weights") {
        for (reel, weights) in standard.iter().enumerate() {
            weights
                .iter()
                .enumerate()
                .for_each(|(stop, &weight)| set(&mut file["weights"][reel][stop], weight));
        }
    } else {
        file["weights"] = toml_edit::value(laid_out(standard));
    }
    if let (Some(_), [entries @ .., standard]) = (&game.presets, &stage[..]) {
        set(&mut file["stages"]["standard_outcome"], *standard);
        for (entry, &weight) in entries.iter().enumerate() {
            set(&mut file["stages"]["outcomes"][entry]["weight"], weight);
        }
    }
    Ok(file.to_string())
}

/// Tuned reels may differ, so each gets a table of its own.
fn rewrite_faces(faces: &mut Item, game: &Game, reels: &[Vec<u64>]) {
    let Some(faces) = faces.as_table_like_mut() else { return };
    if let Some(tables) = faces.get_mut("reel_weights") {
        for (reel, weights) in reels.iter().enumerate() {
            for (key, item) in tables[reel].as_table_like_mut().into_iter().flat_map(|table| table.iter_mut())
            {
                let symbol = game.symbols().iter().position(|name| same_name(name, &key));
                set(item, symbol.map_or(0, |symbol| weights[symbol]));
            }
        }
        return;
    }
    let table = |weights: &Vec<u64>| {
        let named = game.symbols().iter().zip(weights).filter(|(_, weight)| **weight > 0);
        named.map(|(name, &weight)| (name, weight as i64)).collect::<InlineTable>().into()
    };
    let shared = ["weights", "logarithmic"];
    let comment = shared.iter().find_map(|&key| Some(faces.key(key)?.leaf_decor().clone()));
    shared.iter().for_each(|key| drop(faces.remove(key)));
    faces.insert("reel_weights", toml_edit::value(broken(reels.iter().map(table).collect(), 1, "")));
    if let (Some(mut key), Some(comment)) = (faces.key_mut("reel_weights"), comment) {
        *key.leaf_decor_mut() = comment;
    }
}

/// A reel to a paragraph, ten stops to a line.
fn laid_out(reels: &[Vec<u64>]) -> Array {
    let reel = |stops: &Vec<u64>| {
        broken(stops.iter().map(|&weight| (weight as i64).into()).collect(), 10, "  ").into()
    };
    broken(reels.iter().map(reel).collect(), 1, "")
}

fn broken(values: Vec<Value>, per_line: usize, indent: &str) -> Array {
    let mut array = Array::new();
    for (at, value) in values.into_iter().enumerate() {
        let before = if at % per_line == 0 { format!("\n{indent}  ") } else { " ".into() };
        array.push_formatted(value.decorated(before, ""));
    }
    array.set_trailing_comma(true);
    array.set_trailing(format!("\n{indent}"));
    array
}
