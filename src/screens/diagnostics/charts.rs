//! The chart of a game's return, and the generator's histogram.

use crate::ledger::ReturnPoint;
use crate::screens::scene::{Color, Group, Point, Rect, Text};
use crate::screens::widgets::{self, Scene};

const TICK: Text = Text::body(26.0);
const BAND: Color = Color::hex(0x27496e);
const MOST_BAND_PIECES: usize = 40;

/// A plot's place, and its scale up the side.
struct Plot {
    place: Rect,
    low: f32,
    high: f32,
    step: f32,
}

impl Plot {
    /// Draws the card and the axes' names. The scale is widened to round figures.
    fn new(scene: &mut Scene, card: Rect, (low, high): (f32, f32), across: &str, up: &str) -> Self {
        widgets::card(scene, card);
        let place = Rect::new(card.x + 156.0, card.y + 84.0, card.w - 204.0, card.h - 190.0);
        scene.text(across, (place.center().0, card.bottom() - 38.0), Text::label(24.0).fit(place.w));
        scene.text(up, (card.x + 38.0, place.center().1), Text::label(24.0).rotate(-90.0));
        let rough = (high - low).max(1.0) / 6.0;
        let power = 10f32.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().map(|it| it * power).find(|&it| it >= rough).unwrap_or(10.0 * power);
        let low = (low / step).floor() * step;
        Self { place, low, high: ((high / step).ceil() * step).max(low + step), step }
    }

    fn y(&self, value: f32) -> f32 {
        // Far outside the plot a point is clipped anyway, and floats keep their precision.
        self.place.bottom() - self.place.h * ((value - self.low) / (self.high - self.low)).clamp(-4.0, 5.0)
    }

    fn grid(&self, scene: &mut Scene, unit: &str) {
        let decimals = usize::from(self.step < 1.0);
        for index in 0..=((self.high - self.low) / self.step).round() as usize {
            let value = self.low + self.step * index as f32;
            let (y, ink) = (self.y(value).round(), Color::WHITE.alpha(if index == 0 { 0.7 } else { 0.16 }));
            scene.fill(Rect::new(self.place.x, y - 1.0, self.place.w, 2.0), ink);
            scene.text(
                &format!("{value:.decimals$}{unit}"),
                (self.place.x - 12.0, y),
                TICK.right().fit(88.0),
            );
        }
    }
}

fn dashes(scene: &mut Scene, from: f32, to: f32, y: impl Fn(f32) -> f32) {
    for x in (from as usize..to as usize - 12).step_by(22).map(|x| x as f32) {
        scene.fill(Rect::new(x, y(x) - 1.5, 13.0, 3.0), Color::WHITE);
    }
}

/// Names a mark that the caller draws in the place returned, and moves `x` past both.
fn legend(scene: &mut Scene, x: &mut f32, card: Rect, name: &str) -> Rect {
    let mark = Rect::new(*x, card.y + 32.0, 58.0, 24.0);
    *x = scene.text(name, (mark.right() + 12.0, mark.center().1), TICK.left()).right() + 44.0;
    mark
}

pub fn returns(scene: &mut Scene, points: &[ReturnPoint], card: Rect) {
    let Some(last) = points.last() else { return };
    let percent = |millionths: u64| millionths as f32 / 1e4;
    let (expected, accent) = (percent(last.expected), scene.theme().colors.accent);
    let reach = (4.0 * (percent(last.band().1) - expected))
        .min(100.0)
        .max(1.3 * (percent(last.actual) - expected).abs());
    let range = ((expected - reach).max(0.0), expected + reach);
    let plot = Plot::new(scene, card, range, "Games played (each step is ten times more)", "Return so far");
    let decades = (last.games as f32).log10().ceil().max(1.0);
    let x = |games: f32| plot.place.x + plot.place.w * games.max(1.0).log10() / decades;
    let at = |point: &ReturnPoint, value: u64| -> Point { (x(point.games as f32), plot.y(percent(value))) };
    let clipped = Group::new().clip(plot.place);

    let mut thinned: Vec<_> = points.iter().rev().step_by(points.len().div_ceil(MOST_BAND_PIECES)).collect();
    thinned.push(&points[0]);
    scene.group(clipped, |scene| {
        for pair in thinned.windows(2) {
            // Each piece laps the next, so that no seam shows.
            let edge = |point: &ReturnPoint, lap: f32| {
                <[u64; 2]>::from(point.band())
                    .map(|value| at(point, value))
                    .map(|(x, y)| ((x + lap, y), BAND))
            };
            let ([a, b], [d, c]) = (edge(pair[0], 1.0), edge(pair[1], -1.0));
            scene.polygon([a, b, c, d]);
        }
    });
    plot.grid(scene, "%");
    for decade in 0..=decades as u32 {
        let x = x(10f32.powi(decade as i32)).round();
        scene.fill(
            Rect { x: x - 1.0, w: 2.0, ..plot.place },
            Color::WHITE.alpha(if decade == 0 { 0.7 } else { 0.16 }),
        );
        let name = format!(
            "{}{}",
            10u32.pow(decade % 3),
            ["", "k", "M", "G"].get(decade as usize / 3).unwrap_or(&"T")
        );
        scene.text(&name, (x, plot.place.bottom() + 26.0), TICK);
    }
    let theory =
        |x: f32| at(last, points.iter().find(|point| at(point, 0).0 >= x).unwrap_or(last).expected).1;
    scene.group(clipped, |scene| {
        dashes(scene, plot.place.x, plot.place.right(), theory);
        scene.beam(&points.iter().map(|point| at(point, point.actual)).collect::<Vec<_>>(), 16.0, accent);
    });
    widgets::icon(scene, widgets::Icon::Diamond, at(last, last.actual), 24.0, accent);

    let mut x = plot.place.x;
    let mark = legend(scene, &mut x, card, "Actual");
    scene.beam(&[mark.at(0.0, 0.5), mark.at(1.0, 0.5)], 16.0, accent);
    let mark = legend(scene, &mut x, card, "Theoretical");
    dashes(scene, mark.x, mark.right(), |_| mark.center().1);
    let mark = legend(scene, &mut x, card, "95% band");
    scene.fill(mark, BAND);
}

pub fn histogram(scene: &mut Scene, counts: &[u32], expected: u32, card: Rect) {
    let most = counts.iter().copied().max().unwrap_or(0).max(expected);
    let plot = Plot::new(scene, card, (0.0, most as f32), "Bin", "Draws");
    plot.grid(scene, "");
    let (accent, pitch) = (scene.theme().colors.accent, plot.place.w / counts.len().max(1) as f32);
    for (index, &count) in counts.iter().enumerate() {
        let (x, y) = (plot.place.x + pitch * index as f32, plot.y(count as f32));
        let bar = Rect::new(x + pitch * 0.14, y, pitch * 0.72, plot.place.bottom() - y);
        scene.gradient(bar, accent.mix(Color::BLACK, 0.15), accent.mix(Color::BLACK, 0.7));
        if index == 0 || index % 4 == 3 {
            scene.text(&(index + 1).to_string(), (bar.center().0, bar.bottom() + 26.0), TICK);
        }
    }
    dashes(scene, plot.place.x, plot.place.right(), |_| plot.y(expected as f32));
    let mark = legend(scene, &mut { plot.place.x }, card, &format!("Expected: {expected} in each"));
    dashes(scene, mark.x, mark.right(), |_| mark.center().1);
}
