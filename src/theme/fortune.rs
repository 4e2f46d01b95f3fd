//! The fortune table's pictures, from `assets/fortune/art`. They are the same under every theme.

use std::rc::Rc;

use super::atlas::{Atlas, Page, Picture};
use super::set::{Set, alone};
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
        let set = Set::new("fortune");
        let add = |atlas: &mut Atlas, name: &str, size, sharpness| {
            set.add(atlas, name, size, sharpness, size == CARD)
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
        let mut pages = Vec::new();
        let face = |name: &str| alone(&mut pages, |atlas| add(atlas, &name.replace(' ', "-"), CARD, 1.0));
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
