use carom_base::{Angle, Rect, Vec2};
use carom_canvas::Canvas;

use crate::layer::{Layer, Placed};
use crate::tile::{times, within};
use crate::{Tile, TileMap};

/// Drawing. Only what is in view costs anything, and no seam shows between tiles at any zoom.
impl TileMap {
    /// Draws every layer that isn't hidden in Tiled.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.layers.iter().filter(|it| it.is_shown).for_each(|it| self.draw_one(canvas, it));
    }

    /// Draws Tiled's layer or group of this name, if there is one, so that a game can put its bodies between two.
    pub fn draw_layer(&self, canvas: &mut Canvas, name: &str) {
        let is_wanted = |layer: &&Layer| match layer.names.split_last() {
            Some((own, _)) if own == name => true,
            _ => layer.is_shown && layer.names.iter().any(|group| group == name),
        };
        self.layers.iter().filter(is_wanted).for_each(|layer| self.draw_one(canvas, layer));
    }

    fn draw_one(&self, canvas: &mut Canvas, layer: &Layer) {
        let middle = canvas.visible().center() - self.parallax_origin;
        canvas.save();
        canvas.translate(middle - times(middle, layer.parallax));
        let view = canvas.visible();
        let cells =
            Rect { min: view.min + self.cell - self.reach.max, max: view.max - self.reach.min };
        let is_seen = |placed: &Placed| {
            let area = placed.kind.area;
            let radius = area.min.abs().max(area.max.abs()).length();
            view.grown(Vec2::splat(radius)).contains(placed.pivot)
        };
        let objects = layer.objects(&self.kinds).filter(is_seen);
        for placed in layer.tiles(&self.kinds, self.cell, cells).chain(objects) {
            if placed.kind.is_shown && !placed.kind.is_gone {
                draw(canvas, placed, layer.alpha);
            }
        }
        canvas.restore();
    }
}

fn draw(canvas: &mut Canvas, Placed { kind, pivot, angle }: Placed, alpha: f64) {
    if angle == Angle::ZERO {
        let area = Rect { min: kind.area.min + pivot, max: kind.area.max + pivot };
        return draw_tile(canvas, &kind.tile, canvas.seamless(area), alpha);
    }
    canvas.save();
    canvas.translate(pivot);
    canvas.rotate(angle);
    draw_tile(canvas, &kind.tile, kind.area, alpha);
    canvas.restore();
}

fn draw_tile(canvas: &mut Canvas, tile: &Tile, area: Rect, alpha: f64) {
    if let Some(color) = tile.fill.or(tile.image.is_none().then_some(Tile::COLOR)) {
        if tile.is_full() || tile.figures.is_empty() {
            canvas.rectangle(area).fill(color).alpha(alpha);
        } else {
            for figure in tile.figures.iter() {
                let corners = figure.points.iter().map(|&shares| within(area, shares));
                canvas.polygon(&Vec::from_iter(corners)).fill(color).alpha(alpha);
            }
        }
    }
    if let Some(image) = &tile.image {
        canvas.image(image.frame(canvas.time()), area).alpha(alpha);
    }
}
