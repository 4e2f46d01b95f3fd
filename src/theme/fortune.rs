//! The fortune table's pictures, from `assets/fortune/art`. They are the same under every theme.

use std::rc::Rc;

use super::art::{Art, Choice};
use super::atlas::{Atlas, Page, Picture};
use super::files::{Listing, Origin, Shelf};
use super::fonts::Fonts;
use super::sprite::Fit;
use crate::fortune::ARCANA;

const CARD: (f32, f32) = (360.0, 600.0);
/// Pixels to a unit, for parts that turn.
const JOINTED: f32 = 1.4;

/// A picture whose drawing has its origin at a joint.
#[derive(Clone, Copy)]
pub struct Part {
    pub picture: Picture,
    /// The top left of its `viewBox`.
    pub corner: (f32, f32),
}

pub struct FortuneArt {
    pub room: Picture,
    pub body: Part,
    pub head: Part,
    pub lids: Part,
    pub mouth: Part,
    pub arm: Part,
    pub forearm: Part,
    pub hand: Part,
    pub flame: Part,
    pub stand: Part,
    pub ball: Picture,
    pub shine: Picture,
    /// White, to be tinted.
    pub mist: Picture,
    pub bubble: Picture,
    pub tail: Picture,
    pub plaque: Picture,
    pub back: Picture,
    /// Three faces that stand for the deck, on the same page as the room.
    pub samples: [Picture; 3],
    /// By number.
    pub faces: Vec<Picture>,
    pub pages: Vec<Rc<Page>>,
}

impl FortuneArt {
    pub(super) fn new() -> Self {
        let origin = Origin::Stock("fortune".into());
        let (files, fonts) = (Listing::new(&origin, Shelf::Art), Fonts::of(&Origin::default()).0);
        let add = |atlas: &mut Atlas, name: &str, size: (f32, f32), sharpness: f32| {
            let choices = files.find(name).map(Choice::from).into_iter().collect();
            let art = Art::new(choices, (size.0 * sharpness, size.1 * sharpness), Fit::Stretch, &fonts);
            atlas.add(&art, size, size == CARD)
        };
        let mut shared = Atlas::default();
        let room = Picture { opaque: true, ..add(&mut shared, "room", (1920.0, 924.0), 1.0) };
        let back = add(&mut shared, "card-back", CARD, 1.0);
        let samples =
            ["the-star", "the-moon", "the-sun"].map(|name| add(&mut shared, name, (150.0, 250.0), JOINTED));
        let mut plain = |name, w, h| add(&mut shared, name, (w, h), 1.0);
        let (ball, shine) = (plain("ball", 300.0, 300.0), plain("ball-shine", 300.0, 300.0));
        let (mist, tail) = (plain("mist", 256.0, 256.0), plain("bubble-tail", 80.0, 64.0));
        let bubble = Picture { corner: 36.0, ..plain("bubble", 128.0, 128.0) };
        let plaque = Picture { corner: 32.0, ..plain("plaque", 128.0, 128.0) };
        let mut part = |name, [x, y, w, h]: [f32; 4]| Part {
            picture: add(&mut shared, name, (w, h), JOINTED),
            corner: (x, y),
        };
        // A page each, so that only the cards that are turned up are loaded.
        let mut pages = Vec::new();
        let face = |name: &str| {
            let mut alone = Atlas::default();
            let picture = add(&mut alone, &name.replace(' ', "-"), CARD, 1.0);
            pages.append(&mut alone.pages);
            picture
        };
        let art = Self {
            body: part("teller-body", [-180.0, -180.0, 360.0, 420.0]),
            head: part("teller-head", [-110.0, -180.0, 220.0, 280.0]),
            lids: part("teller-lids", [-70.0, -30.0, 140.0, 44.0]),
            mouth: part("teller-mouth", [-28.0, 38.0, 56.0, 36.0]),
            arm: part("teller-arm", [-40.0, -56.0, 250.0, 112.0]),
            forearm: part("teller-forearm", [-36.0, -44.0, 196.0, 88.0]),
            hand: part("teller-hand", [-14.0, -50.0, 136.0, 104.0]),
            flame: part("flame", [-16.0, -56.0, 32.0, 60.0]),
            stand: part("ball-stand", [-130.0, -50.0, 260.0, 140.0]),
            faces: ARCANA.iter().map(|arcanum| arcanum.name).map(face).collect(),
            pages: [shared.pages, pages].concat(),
            room,
            ball,
            shine,
            mist,
            bubble,
            tail,
            plaque,
            back,
            samples,
        };
        art.pages.iter().for_each(|page| page.transient.set(true));
        art
    }
}
