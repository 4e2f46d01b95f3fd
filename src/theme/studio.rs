//! Turning a page's jobs into pixels, from the cache where it can.

use std::sync::{Arc, Mutex, mpsc};
use std::{iter, thread};

use resvg::tiny_skia::Pixmap;
use sha2::{Digest, Sha256};

use super::apart::seconds_allowed;
use super::art::{Art, Choice, Cut};
use super::atlas::{Job, Recipe};
use super::cache::Cache;
use super::decode::Flaw;
use super::glyph::Stencil;
use super::pixels::Pixels;
use crate::heap;
use crate::input_file::FileError;

/// Each painter holds a picture or two, so more of them would only cost memory.
const MAX_PAINTERS: usize = 8;
/// So many are painted sooner than threads can be started.
const FEW_GLYPHS: usize = 8;
/// The code that decides a picture's pixels, so that no cache outlives a change to it.
const METHOD: [&str; 6] = [
    include_str!("art.rs"),
    include_str!("caption.rs"),
    include_str!("decode.rs"),
    include_str!("glyph.rs"),
    include_str!("pixels.rs"),
    env!("CARGO_PKG_VERSION"),
];

/// The index of a picture's first job, its versions, and whether the cache grew.
type Painted = (usize, (Vec<Pixels>, bool));

/// Makes each job's pixels, border included. They are handed to `take` on this thread
/// as they come, with the job's index, so that few are in memory at once.
pub fn paint<E>(
    jobs: &[Job],
    cache: &Cache,
    mut take: impl FnMut(usize, Pixels) -> Result<(), E>,
) -> Result<(), E> {
    let has_art = jobs.iter().any(|job| matches!(job.recipe, Recipe::Art(..)));
    let mut grown = false;
    let hand_over = |(first, (versions, stored)): Painted| {
        grown |= stored;
        (first..).zip(versions).try_for_each(|(index, pixels)| take(index, pixels))
    };
    if has_art || jobs.len() > FEW_GLYPHS {
        on_every_core(jobs, cache, hand_over)?;
    } else {
        jobs.chunks(1).map(|glyph| paint_versions(glyph, cache)).enumerate().try_for_each(hand_over)?;
    }
    if grown {
        cache.trim();
    }
    if has_art {
        heap::give_back();
    }
    Ok(())
}

fn on_every_core<E>(
    jobs: &[Job],
    cache: &Cache,
    take: impl FnMut(Painted) -> Result<(), E>,
) -> Result<(), E> {
    let (finished, results) = mpsc::sync_channel(2);
    let queue = Mutex::new(jobs.chunk_by(same_art).scan(0, |next, versions| {
        *next += versions.len();
        Some((*next - versions.len(), versions))
    }));
    let cores = thread::available_parallelism().map_or(1, usize::from).min(MAX_PAINTERS);
    thread::scope(|scope| {
        for finished in vec![finished; cores.min(jobs.len()).max(1)] {
            let next = || queue.lock().ok()?.next();
            let mut work =
                iter::from_fn(next).map(|(first, versions)| (first, paint_versions(versions, cache)));
            scope.spawn(move || work.try_for_each(|result| finished.send(result).ok()));
        }
        results.into_iter().try_for_each(take)
    })
}

/// Fills the cache on this one thread, until `wanted` says to stop or the cache proves unwritable.
pub fn warm(jobs: &[Job], cache: &Cache, wanted: impl Fn() -> bool) {
    for versions in jobs.chunk_by(same_art).take_while(|_| wanted()) {
        let Recipe::Art(art, cut) = &versions[0].recipe else { continue };
        let Some(choice) = art.choices.first() else { continue };
        let missing = read(choice).is_ok_and(|bytes| !cache.has(&key(art, choice, &bytes, *cut)));
        if missing && matches!(from_choice(art, choice, versions, cache), Ok((_, false))) {
            break;
        }
        if missing {
            heap::give_back();
        }
    }
    cache.trim();
}

fn same_art(a: &Job, b: &Job) -> bool {
    matches!((&a.recipe, &b.recipe), (Recipe::Art(a, _), Recipe::Art(b, _)) if Arc::ptr_eq(a, b))
}

/// The versions of one picture, and whether the cache grew.
fn paint_versions(versions: &[Job], cache: &Cache) -> (Vec<Pixels>, bool) {
    let painted = match &versions[0].recipe {
        Recipe::Glyph(stencil) => from_stencil(stencil, &versions[0], cache),
        Recipe::Art(art, _) => art.choices.iter().find_map(|choice| {
            let warn = |error: &FileError| tracing::warn!("{error}; using the default");
            from_choice(art, choice, versions, cache).inspect_err(warn).ok()
        }),
    };
    painted.unwrap_or_else(|| (versions.iter().map(|job| Pixels::clear(bordered(job))).collect(), false))
}

fn from_stencil(stencil: &Stencil, job: &Job, cache: &Cache) -> Option<(Vec<Pixels>, bool)> {
    let key = stencil.recipe().map(|recipe| digest(&recipe, &[]));
    if let Some(pixels) = key.as_ref().and_then(|key| cache.get(key, bordered(job))) {
        return Some((vec![pixels], false));
    }
    let pixels = Pixels::bordered(&stencil.paint()?);
    let stored = key.is_some_and(|key| cache.put(&key, &pixels));
    Some((vec![pixels], stored))
}

fn from_choice(
    art: &Art,
    choice: &Choice,
    versions: &[Job],
    cache: &Cache,
) -> Result<(Vec<Pixels>, bool), FileError> {
    let bytes = read(choice)?;
    let (mut whole, mut painted, mut stored) = (None::<Pixmap>, Vec::new(), false);
    for job in versions {
        let Recipe::Art(_, cut) = job.recipe else { continue };
        let key = key(art, choice, &bytes, cut);
        if let Some(pixels) = cache.get(&key, bordered(job)) {
            painted.push(pixels);
            continue;
        }
        let whole = match &whole {
            Some(whole) => whole,
            None => whole.insert(rasterise(art, choice, &bytes, cache)?),
        };
        let pixels = Pixels::bordered(cut.apply(whole).as_ref().unwrap_or(whole));
        stored |= cache.put(&key, &pixels);
        painted.push(pixels);
    }
    Ok((painted, stored))
}

/// A file that was too slow is marked in the cache, or it would hold up the cabinet each time it is shown.
fn rasterise(art: &Art, choice: &Choice, bytes: &[u8], cache: &Cache) -> Result<Pixmap, FileError> {
    let mark = format!("{}-slow", key(art, choice, bytes, Cut::Whole));
    let drawn = match cache.has(&mark) {
        true => Err(Flaw::Slow(seconds_allowed(art.canvas))),
        false => art.rasterise(choice, bytes),
    };
    drawn.map_err(|flaw| {
        if matches!(flaw, Flaw::Slow(_)) {
            cache.put(&mark, &Pixels::clear((1, 1)));
        }
        flaw.of(choice.file.as_ref().expect("only a file can be flawed"))
    })
}

fn bordered(job: &Job) -> (u32, u32) {
    (job.size.0 + 2, job.size.1 + 2)
}

fn read(choice: &Choice) -> Result<std::borrow::Cow<'static, [u8]>, FileError> {
    choice.file.as_ref().map_or(Ok(Default::default()), |file| file.read())
}

fn key(art: &Art, choice: &Choice, bytes: &[u8], cut: Cut) -> String {
    digest(&format!("{:?}", (art.canvas, art.fonts.digest, choice.tint, &choice.caption, cut)), bytes)
}

fn digest(recipe: &str, bytes: &[u8]) -> String {
    let method = METHOD.map(|text| crc32fast::hash(text.as_bytes()).to_le_bytes());
    let digest =
        Sha256::new().chain_update(method.as_flattened()).chain_update(recipe).chain_update(bytes).finalize();
    digest[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
