//! Naming whatever a running cabinet would quietly replace with the default.

use rayon::prelude::*;
use strum::IntoEnumIterator;

use super::art::{Art, Choice};
use super::files::{Asset, Listing, Shelf};
use super::fonts::{Fonts, is_uninstalled};
use super::plan::{BLANK, POSTER, POSTER_SIZE};
use super::sprite::Fit;
use super::{Layout, Manifest, Needs, Origin, Rect, Sprite};
use crate::cue::{Cue, Music};
use crate::input_file::{FileError, unknown};

/// Every fault in a theme: in its manifest, or a file that is missing, misnamed, damaged or too large.
/// What is inside its sounds is for `audio::check`.
pub fn check(origin: &Origin) -> Vec<FileError> {
    let (fonts, mut faults) = Fonts::of(origin);
    let manifest = Manifest::read(origin).inspect_err(|error| faults.insert(0, error.clone()));
    faults.extend(manifest.iter().flat_map(|manifest| unmet_mentions(origin, manifest, &fonts)));
    let layout = manifest.unwrap_or_else(|_| Manifest::read_or_default(&Origin::default())).layout;
    let trial = |asset: &Asset, stem: &str| {
        let (size, fit) = trial_size(asset, stem, &layout);
        let art = Art::new(Vec::new(), size, fit, &fonts);
        art.rasterise(&Choice::from(asset.clone()), &asset.read()?).map_err(|flaw| flaw.of(asset))
    };
    for shelf in [Shelf::Art, Shelf::Symbols, Shelf::Sounds, Shelf::Music] {
        let (listing, names) = (Listing::new(origin, shelf), names(shelf));
        let fault = |asset: &Asset| {
            let name = asset.name();
            let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
            let [first, second] = shelf.extensions();
            let known = names.as_ref().map(|names| names.iter().any(|name| name == stem));
            if !shelf.extensions().contains(&extension) {
                // Artists keep their working files beside the finished ones.
                let meant = known == Some(true) && listing.find(stem).is_none();
                return meant.then(|| asset.error(format!("only .{first} and .{second} files are read")));
            }
            match (known, &names) {
                (Some(false), Some(names)) => Some(asset.error(unknown("name", stem, names))),
                _ if matches!(shelf, Shelf::Sounds | Shelf::Music) => None,
                _ => trial(asset, stem).err(),
            }
        };
        faults.par_extend(origin.list(shelf).par_iter().filter_map(fault));
    }
    faults
}

/// An owner's picture is tried at about the size that it is shown, which decides the time and memory it takes.
fn trial_size(asset: &Asset, stem: &str, layout: &Layout) -> ((f32, f32), Fit) {
    let reel = Rect { w: layout.window.w / 3.0, ..layout.window };
    match (asset, Sprite::iter().find(|sprite| sprite.to_string() == stem)) {
        (Asset::Stock(_), _) => ((32.0, 32.0), Fit::Stretch),
        (_, Some(sprite)) => {
            let spec = sprite.spec(layout, reel);
            (spec.size, spec.fit)
        }
        (_, None) if stem == POSTER => (POSTER_SIZE, Fit::Contain),
        (_, None) => ((256.0, 256.0), Fit::Contain),
    }
}

/// The symbols that a folder theme has no picture for, which are lettered instead.
pub fn unpictured(needs: &Needs) -> Vec<&str> {
    let (Origin::Folder(_), Ok(manifest)) = (&needs.theme, Manifest::read(&needs.theme)) else {
        return Vec::new();
    };
    let files = Listing::new(&needs.theme, Shelf::Symbols);
    let listed = |name: &str| {
        manifest.symbols.get(&name.trim().to_lowercase()).is_some_and(|entry| entry.art.is_some())
    };
    needs
        .symbols
        .iter()
        .map(String::as_str)
        .filter(|name| !listed(name) && files.find(name).is_none())
        .collect()
}

/// The names that a subfolder's files may have, unless the manifest chooses them.
fn names(shelf: Shelf) -> Option<Vec<String>> {
    match shelf {
        Shelf::Art => Some(
            Sprite::iter().map(|sprite| sprite.to_string()).chain([POSTER.into(), BLANK.into()]).collect(),
        ),
        Shelf::Sounds => Some(Cue::iter().map(|cue| cue.to_string()).collect()),
        Shelf::Music => Some(Music::iter().map(|music| music.to_string()).collect()),
        Shelf::Symbols | Shelf::Fonts => None,
    }
}

fn unmet_mentions(origin: &Origin, manifest: &Manifest, fonts: &Fonts) -> Vec<FileError> {
    let listings = [origin, &Origin::default()].map(|origin| Listing::new(origin, Shelf::Symbols));
    let present: Vec<String> = origin.list(Shelf::Symbols).iter().map(Asset::name).collect();
    let files = manifest.symbols.values().flat_map(|symbol| symbol.art.iter().chain(&symbol.frames));
    let files = files.filter_map(|file| match listings.iter().find_map(|listing| listing.find(&file.name)) {
        None => Some(file.error(unknown("file in symbols/", &file.name, &present))),
        Some(asset) if Shelf::Symbols.extensions().iter().any(|end| asset.name().ends_with(end)) => None,
        Some(_) => Some(file.error("only .png and .svg files are read".into())),
    });
    // A package that is not installed is the machine's fault, and is reported once for all themes.
    let families = manifest
        .fonts
        .iter()
        .filter(|font| fonts.find(&font.name, 400).is_none() && !is_uninstalled(&font.name));
    files.chain(families.map(|font| font.error(unknown("font", &font.name, fonts.families())))).collect()
}
