//! Pixel work: blurring, resizing, and the form in which a texture takes a picture.

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

/// RGBA rows with straight alpha, which is all that SDL's stock blend modes take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub size: (u32, u32),
    pub bytes: Vec<u8>,
}

impl Pixels {
    pub fn clear(size: (u32, u32)) -> Self {
        Self { size, bytes: vec![0; size.0 as usize * size.1 as usize * 4] }
    }

    /// Each 2x2 as one. A clear pixel has almost no say in the colour.
    pub fn halved(&self) -> Self {
        let (w, h) = (self.size.0 as usize, self.size.1 as usize);
        let texels = self.bytes.as_chunks::<4>().0;
        let mut half = Self::clear((self.size.0.div_ceil(2), self.size.1.div_ceil(2)));
        for (y, row) in half.bytes.as_chunks_mut::<4>().0.chunks_mut(w.div_ceil(2)).enumerate() {
            let (upper, lower) = (&texels[2 * y * w..][..w], &texels[(2 * y + 1).min(h - 1) * w..][..w]);
            for (x, mean) in row.iter_mut().enumerate() {
                let right = (2 * x + 1).min(w - 1);
                let four = [upper[2 * x], upper[right], lower[2 * x], lower[right]];
                let [mut r, mut g, mut b, mut weights] = [0; 4];
                for [red, green, blue, alpha] in four {
                    let weight = u32::from(alpha) + 1;
                    r += u32::from(red) * weight;
                    g += u32::from(green) * weight;
                    b += u32::from(blue) * weight;
                    weights += weight;
                }
                *mean = [
                    (r / weights) as u8,
                    (g / weights) as u8,
                    (b / weights) as u8,
                    ((weights - 2) / 4) as u8,
                ];
            }
        }
        half
    }

    /// The picture inside a copy of its own edge.
    pub(super) fn bordered(pixmap: &Pixmap) -> Self {
        let (w, h) = (pixmap.width() as usize, pixmap.height() as usize);
        let mut texels = Vec::with_capacity((w + 2) * (h + 2));
        for y in [0].into_iter().chain(0..h).chain([h - 1]) {
            let row = &pixmap.pixels()[y * w..][..w];
            texels.extend([&row[0]].into_iter().chain(row).chain([&row[w - 1]]).map(|pixel| {
                let color = pixel.demultiply();
                [color.red(), color.green(), color.blue(), color.alpha()]
            }));
        }
        bleed(&mut texels, w + 2);
        Self { size: (w as u32 + 2, h as u32 + 2), bytes: texels.into_flattened() }
    }
}

/// Gives each clear pixel the colour of its most solid neighbour. Filtering would otherwise mix
/// black into every edge.
fn bleed(texels: &mut [[u8; 4]], width: usize) {
    for at in 0..texels.len() {
        if texels[at][3] != 0 {
            continue;
        }
        let (x, mut best) = (at % width, [0; 4]);
        for row in [at.wrapping_sub(width), at, at + width] {
            let near =
                row.wrapping_sub(usize::from(x > 0))..row.saturating_add(1 + usize::from(x + 1 < width));
            for &texel in texels.get(near).unwrap_or_default() {
                if texel[3] > best[3] {
                    best = texel;
                }
            }
        }
        texels[at] = [best[0], best[1], best[2], 0];
    }
}

pub(super) fn blur(pixmap: &mut Pixmap, radius: usize) {
    let width = pixmap.width() as usize;
    for row in pixmap.data_mut().chunks_mut(width * 4) {
        average(row, 4, radius);
    }
    smear(pixmap, radius);
}

/// Blurs up and down only.
pub(super) fn smear(pixmap: &mut Pixmap, radius: usize) {
    let width = pixmap.width() as usize;
    average(pixmap.data_mut(), width * 4, radius);
}

/// Replaces each run of `stride` bytes by the mean of those within `radius` runs of it.
fn average(bytes: &mut [u8], stride: usize, radius: usize) {
    let (source, mut sums) = (bytes.to_vec(), vec![0; stride]);
    let run = |index: usize| source.get(index * stride..(index + 1) * stride).unwrap_or_default();
    let share = (1 << 16) / (2 * radius as u32 + 1);
    for index in 0..bytes.len() / stride + radius {
        sums.iter_mut().zip(run(index)).for_each(|(sum, &byte)| *sum += u32::from(byte));
        if let Some(middle) = index.checked_sub(radius) {
            let means = sums.iter().map(|sum| ((sum * share + (1 << 15)) >> 16) as u8);
            bytes[middle * stride..].iter_mut().zip(means).for_each(|(byte, mean)| *byte = mean);
        }
        if let Some(oldest) = index.checked_sub(2 * radius) {
            sums.iter_mut().zip(run(oldest)).for_each(|(sum, &byte)| *sum -= u32::from(byte));
        }
    }
}

/// Draws `source` on `target`. A filter reads only nearby pixels, so a large picture is halved first.
pub(super) fn resample(source: &Pixmap, target: &mut Pixmap, transform: Transform) {
    let halve = |scale: f32, side: u32| if scale < 0.5 { side.div_ceil(2) } else { side };
    let (w, h) = (halve(transform.sx, source.width()), halve(transform.sy, source.height()));
    match Pixmap::new(w, h).filter(|_| (w, h) != (source.width(), source.height())) {
        Some(mut smaller) => {
            let (sx, sy) = (w as f32 / source.width() as f32, h as f32 / source.height() as f32);
            draw(source, &mut smaller, Transform::from_scale(sx, sy));
            resample(&smaller, target, transform.pre_scale(1.0 / sx, 1.0 / sy));
        }
        None => draw(source, target, transform),
    }
}

fn draw(source: &Pixmap, target: &mut Pixmap, transform: Transform) {
    let quality = if transform.sx > 1.0 { FilterQuality::Bicubic } else { FilterQuality::Bilinear };
    target.draw_pixmap(
        0,
        0,
        source.as_ref(),
        &PixmapPaint { quality, ..PixmapPaint::default() },
        transform,
        None,
    );
}
