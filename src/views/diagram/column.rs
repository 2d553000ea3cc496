//! States one above the other, which suits a phone. Neighbours are joined directly; other arrows
//! leave on the right, pass under their labels and run along lanes.

use itertools::Itertools;

use super::sketch::{Arrow, Sketch};
use crate::figure::{Align, Block, Point, point};

const LANE: f32 = 13.0;
const MOST_LANES: usize = 7;

pub fn draw(sketch: &Sketch, room: f32) -> Option<Block> {
    let width = sketch.nodes.iter().map(|node| node.size().x).fold(120.0, f32::max);
    let (direct, mut round) = sort_arrows(sketch, width);
    round.sort_by_key(|arrow| (ends(arrow).1 - ends(arrow).0, ends(arrow)));
    let lanes = lanes(&round);
    let mut block = Block::default();
    let mut ports = vec![[0.0; 2]; round.len()];
    let mut y = 1.0;
    for (state, node) in sketch.nodes.iter().enumerate() {
        let slots = slots(state, &round, &lanes);
        let needed: f32 = slots.iter().map(|&(_, height)| height).sum();
        let height = node.size().y.max(needed + 14.0);
        block.place(point(1.0, y), node.boxed(point(width, height)));
        let mut port = y + (height - needed) / 2.0 - 5.0;
        for (index, height) in slots {
            port += height;
            ports[index][usize::from(round[index].link.to == state)] = port;
        }
        y += height;
        y += join_neighbours(&mut block, &direct[state], point(width, y));
    }
    let labels = round.iter().map(|arrow| arrow.label.width).fold(0.0, f32::max);
    for ((arrow, lane), [from, to]) in round.iter().zip(&lanes).zip(ports) {
        let (edge, x) = (width + 4.0, width + labels + 28.0 + LANE * *lane as f32);
        arrow.draw(&mut block, &[point(edge, from), point(x, from), point(x, to), point(edge, to)]);
        block.place(point(edge + 12.0, from - arrow.label.height - 1.0), arrow.label.clone());
        block.width = block.width.max(x + 2.0);
    }
    (block.width <= room && lanes.iter().all(|&lane| lane < MOST_LANES)).then_some(block)
}

/// The upper and the lower state of an arrow.
fn ends(arrow: &Arrow) -> (usize, usize) {
    (arrow.link.from.min(arrow.link.to), arrow.link.from.max(arrow.link.to))
}

fn breadth(arrow: &Arrow) -> f32 {
    arrow.label.width + 22.0
}

/// For each state the arrows that fit in the gap below it, and then all the others.
fn sort_arrows(sketch: &Sketch, width: f32) -> (Vec<Vec<&Arrow>>, Vec<&Arrow>) {
    let (mut direct, mut round) = (vec![Vec::new(); sketch.nodes.len()], Vec::new());
    for arrow in &sketch.arrows {
        let (upper, lower) = ends(arrow);
        let used: f32 = direct[upper].iter().copied().map(breadth).sum();
        if lower == upper + 1 && used + breadth(arrow) <= width {
            direct[upper].push(arrow);
        } else {
            round.push(arrow);
        }
    }
    (direct, round)
}

/// The innermost free lane for each arrow in turn. Arrows that only meet at a state can share one.
fn lanes(arrows: &[&Arrow]) -> Vec<usize> {
    let mut lanes: Vec<usize> = Vec::new();
    for arrow in arrows {
        let overlaps = |other: &Arrow| ends(other).0 < ends(arrow).1 && ends(arrow).0 < ends(other).1;
        let is_free =
            |lane: &usize| lanes.iter().zip(arrows).all(|(used, other)| used != lane || !overlaps(other));
        lanes.push((0..arrows.len()).find(is_free).unwrap_or_default());
    }
    lanes
}

/// The arrows at a state's right edge from top to bottom, nested so that they do not cross there,
/// each with the height that it needs.
fn slots(state: usize, arrows: &[&Arrow], lanes: &[usize]) -> Vec<(usize, f32)> {
    let here =
        (0..arrows.len()).filter(|&index| [arrows[index].link.from, arrows[index].link.to].contains(&state));
    here.sorted_by_key(|&index| match ends(arrows[index]).0 == state {
        false => (0, lanes[index]),
        true => (1, usize::MAX - lanes[index]),
    })
    .map(|index| {
        (index, if arrows[index].link.from == state { arrows[index].label.height + 8.0 } else { 14.0 })
    })
    .collect()
}

/// Draws the arrows under a state whose lower right corner is at `corner`, and gives the gap's height.
fn join_neighbours(block: &mut Block, arrows: &[&Arrow], corner: Point) -> f32 {
    let gap = arrows.iter().map(|arrow| arrow.label.height + 30.0).fold(18.0, f32::max);
    let used: f32 = arrows.iter().copied().map(breadth).sum();
    let mut x = Align::Centre.offset(corner.x - used) + 10.0;
    for arrow in arrows {
        let mut points = [point(x, corner.y + 3.0), point(x, corner.y + gap - 3.0)];
        if arrow.link.from > arrow.link.to {
            points.reverse();
        }
        arrow.draw(block, &points);
        block.place(point(x + 7.0, corner.y + (gap - arrow.label.height) / 2.0), arrow.label.clone());
        x += breadth(arrow);
    }
    gap
}
