//! The hall's pictures, from `assets/hall/art`. They are the same under every theme.

use std::rc::Rc;

use super::atlas::{Atlas, Page, Picture};
use super::set::{Set, alone};
use crate::hall::FLOOR;

/// A person's sheet of parts, in the units of a figure that stands about 150 tall.
pub const SHEET: (f32, f32) = (396.0, 152.0);
/// Pixels to a unit. Limbs turn, so on the floor they get more pixels than they cover.
const ON_THE_FLOOR: f32 = 1.28;
const CLOSE_UP: f32 = 3.4;

pub struct HallArt {
    pub backdrop: Picture,
    pub cabinet: Picture,
    /// White, to be tinted, as are `ring` and `pointer`.
    pub cabinet_light: Picture,
    pub ledge: Picture,
    pub taxi: Picture,
    pub shadow: Picture,
    pub ring: Picture,
    pub pointer: Picture,
    pub badge: Picture,
    pub tag: Picture,
    pub player: Picture,
    /// These five are in the order of the floor plan.
    pub props: Vec<Picture>,
    pub visitors: Vec<Picture>,
    pub close_ups: Vec<Picture>,
    pub staff: Vec<Picture>,
    pub passers: Vec<Picture>,
    pub pages: Vec<Rc<Page>>,
}

impl HallArt {
    pub(super) fn new() -> Self {
        let set = Set::new("hall");
        let sheet = |atlas: &mut Atlas, name: &str, sharpness| {
            set.add(atlas, &format!("person-{name}"), SHEET, sharpness, false)
        };
        // People and furniture are drawn among each other, so they share one page.
        let (mut room, mut things) = (Atlas::default(), Atlas::default());
        let cabinet = set.add(&mut things, "cabinet", (240.0, 416.0), 1.0, true);
        let mut person = |name: &String| sheet(&mut things, name, ON_THE_FLOOR);
        let visitors = FLOOR.visitors.iter().map(|visitor| person(&visitor.name)).collect();
        let staff = FLOOR.staff.iter().map(|staff| person(&staff.name)).collect();
        let passers = FLOOR.passers.iter().map(|passer| person(&passer.name)).collect();
        let player = person(&"player".into());
        let mut thing = |name: &str, w, h| set.add(&mut things, name, (w, h), 1.0, false);
        let mut props: Vec<Picture> = Vec::new();
        for prop in &FLOOR.props {
            let twin = FLOOR.props.iter().zip(&props).find(|(other, _)| other.art == prop.art);
            props.push(
                twin.map_or_else(|| thing(&prop.art, prop.size.0, prop.size.1), |(_, picture)| *picture),
            );
        }
        let mut pages = Vec::new();
        let close_up = |name: &str| alone(&mut pages, |atlas| sheet(atlas, name, CLOSE_UP));
        Self {
            close_ups: FLOOR.visitors.iter().map(|visitor| visitor.name.as_str()).map(close_up).collect(),
            backdrop: Picture { opaque: true, ..set.add(&mut room, "backdrop", (1920.0, 924.0), 1.0, false) },
            cabinet_light: thing("cabinet-light", 300.0, 380.0),
            ledge: thing("ledge", 256.0, 16.0),
            taxi: thing("taxi", 520.0, 160.0),
            shadow: thing("shadow", 64.0, 24.0),
            ring: thing("ring", 128.0, 56.0),
            pointer: thing("pointer", 48.0, 40.0),
            badge: thing("badge", 64.0, 76.0),
            tag: Picture { corner: 20.0, ..thing("tag", 96.0, 40.0) },
            pages: [room.pages, things.pages, pages].concat(),
            cabinet,
            player,
            props,
            visitors,
            staff,
            passers,
        }
    }
}
