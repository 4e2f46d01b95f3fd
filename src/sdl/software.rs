//! Drawing a scene's triangles with no display, by the rules that a GPU follows.
//!
//! SDL's own software renderer rounds corners to whole pixels and does not filter triangles, so its
//! pictures would not show what a player sees.

use rayon::prelude::*;
use resvg::tiny_skia::{Color, Pixmap};

use super::textures::{Frame, Load, Texture, Textures};
use crate::screens::scene::{Batch, Blend, SCREEN, Vertex};
use crate::theme::Pixels;

/// Each core takes this many rows at a time.
const BAND: usize = 60;

type Rgba = [u8; 4];

pub(super) struct Software {
    textures: Textures<Pixels>,
    /// Pixels drawn to each of the screen's.
    pub density: f32,
}

/// Some rows of the picture.
struct Band<'a> {
    pixels: &'a mut [Rgba],
    first_row: usize,
    width: usize,
}

impl Texture for Pixels {
    fn write(&mut self, (x, y): (u32, u32), pixels: &Pixels) -> Result<(), String> {
        let rows = self.bytes.chunks_mut(self.size.0 as usize * 4).skip(y as usize);
        for (row, source) in rows.zip(pixels.bytes.chunks(pixels.size.0 as usize * 4)) {
            row[x as usize * 4..][..source.len()].copy_from_slice(source);
        }
        Ok(())
    }
}

impl Software {
    pub fn new() -> Self {
        Self { textures: Textures::default(), density: 1.0 }
    }

    pub fn load(&mut self, frame: &Frame) -> Result<Load, String> {
        self.textures.load(frame, |size| Ok(Pixels::clear(size)))
    }

    pub fn render(&self, batches: &[Batch]) -> Pixmap {
        let side = |length: f32| (length * self.density).round().max(1.0) as u32;
        let mut picture = Pixmap::new(side(SCREEN.w), side(SCREEN.h)).expect("the screen has an area");
        picture.fill(Color::BLACK);
        let width = picture.width() as usize;
        let bands = picture.data_mut().as_chunks_mut().0.par_chunks_mut(width * BAND);
        bands.enumerate().for_each(|(index, pixels)| {
            let mut band = Band { pixels, first_row: index * BAND, width };
            for batch in batches {
                let (texture, step) = match batch.page.map(|page| self.textures.held.get(&page)) {
                    Some(Some(held)) => (Some(&held.texture), held.step as f32),
                    Some(None) => continue,
                    None => (None, 1.0),
                };
                let corner = |index: u32| {
                    let Vertex { at: (x, y), texel: (u, v), color } = batch.vertices[index as usize];
                    Vertex { at: (x * self.density, y * self.density), texel: (u / step, v / step), color }
                };
                for triangle in &batch.triangles {
                    fill(&mut band, triangle.map(corner), texture, batch.blend);
                }
            }
        });
        picture
    }
}

/// Paints the pixels whose centres are inside, so triangles that share an edge leave no seam.
fn fill(band: &mut Band, mut corners: [Vertex; 3], texture: Option<&Pixels>, blend: Blend) {
    let (first_row, width) = (band.first_row, band.width);
    corners.sort_by(|a, b| a.at.1.total_cmp(&b.at.1));
    let [top, middle, bottom] = corners.map(|corner| corner.at);
    let first_after = |edge: f32| (edge - 0.5).ceil() as usize;
    let rows =
        first_after(top.1).max(first_row)..first_after(bottom.1).min(first_row + band.pixels.len() / width);
    let (a, b) = ((middle.0 - top.0, middle.1 - top.1), (bottom.0 - top.0, bottom.1 - top.1));
    let area = a.0 * b.1 - b.0 * a.1;
    if rows.is_empty() || area == 0.0 {
        return;
    }
    let [start, second, third] = corners.map(|Vertex { texel, color, .. }| {
        [texel.0, texel.1, color.r.into(), color.g.into(), color.b.into(), color.a.into()]
    });
    let slope = |p: f32, q: f32| -> [f32; 6] {
        std::array::from_fn(|n| ((second[n] - start[n]) * p - (third[n] - start[n]) * q) / area)
    };
    let (across, down) = (slope(b.1, a.1), slope(-b.0, -a.0));
    for row in rows {
        let y = row as f32 + 0.5;
        let edge =
            |from: (f32, f32), to: (f32, f32)| from.0 + (to.0 - from.0) * (y - from.1) / (to.1 - from.1);
        let (long, short) =
            (edge(top, bottom), if y < middle.1 { edge(top, middle) } else { edge(middle, bottom) });
        let columns = first_after(long.min(short))..first_after(long.max(short)).min(width);
        let left: [f32; 6] =
            std::array::from_fn(|n| start[n] + down[n] * (y - top.1) + across[n] * (0.5 - top.0));
        for column in columns {
            let value = |n: usize| left[n] + across[n] * column as f32;
            let texel = texture.map_or([255; 4], |texture| sample(texture, value(0), value(1)));
            if texel[3] != 0 {
                let tinted = |n: usize| u32::from(texel[n]) * u32::from((value(n + 2) + 0.5) as u8);
                let source = [tinted(0), tinted(1), tinted(2), tinted(3)];
                mix(&mut band.pixels[(row - first_row) * width + column], source, blend);
            }
        }
    }
}

/// Bilinear.
#[inline]
fn sample(texture: &Pixels, u: f32, v: f32) -> Rgba {
    let (texels, width) = (texture.bytes.as_chunks::<4>().0, texture.size.0 as usize);
    let (x, y) = (((u - 0.5) * 256.0 + 0.5) as usize, ((v - 0.5) * 256.0 + 0.5) as usize);
    let texel = |offset: usize| {
        texels.get((y >> 8) * width + (x >> 8) + offset).map_or(0, |texel| u32::from_le_bytes(*texel))
    };
    // Two channels at a time, each with a byte to spare.
    let lerp = |from: u32, to: u32, share: u32| {
        let pair = |from: u32, to: u32| {
            ((from & 0xff00ff) * (256 - share) + (to & 0xff00ff) * share + 0x800080) & 0xff00ff00
        };
        pair(from, to) >> 8 | pair(from >> 8, to >> 8)
    };
    let (right, lower) = (x as u32 & 255, y as u32 & 255);
    lerp(lerp(texel(0), texel(1), right), lerp(texel(width), texel(width + 1), right), lower).to_le_bytes()
}

/// `source` is in 255ths of 255ths.
#[inline]
fn mix(target: &mut Rgba, source: [u32; 4], blend: Blend) {
    let alpha = if blend == Blend::Replace { 255 } else { (source[3] + 127) / 255 };
    let kept = if blend == Blend::Add { 255 } else { 255 - alpha };
    for n in 0..3 {
        target[n] =
            ((source[n] * alpha + u32::from(target[n]) * kept * 255 + 32_512) / 65_025).min(255) as u8;
    }
}
