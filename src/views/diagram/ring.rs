//! States in a row or round an ellipse, joined by straight arrows.

use itertools::Itertools;

use super::sketch::{Arrow, Sketch};
use crate::figure::{Block, Point, point};

/// More crossings than this are harder to follow than a matrix.
const MOST_CROSSINGS: usize = 5;
const SHORTEST_ARROW: f32 = 44.0;
/// The distance between arrows that join the same two states.
const SPREAD: f32 = 13.0;

pub fn draw(sketch: &Sketch, room: f32) -> Option<Block> {
    if sketch.arrows.iter().all(|arrow| arrow.link.from.abs_diff(arrow.link.to) == 1)
        && let Some(block) = join(sketch, &row(sketch), None).filter(|block| block.width <= room)
    {
        return Some(block);
    }
    let seats = best_seats(sketch)?;
    let widest = sketch.nodes.iter().map(|node| node.size().x).fold(0.0, f32::max);
    let tallest = sketch.nodes.iter().map(|node| node.size().y).fold(0.0, f32::max);
    let across = ((room - widest) / 2.0 - 2.0).min(widest + 40.0 * seats.len() as f32);
    (0..8u8).find_map(|stretch| {
        let down = (tallest / 2.0 + 40.0).max(across * 0.36) * (1.0 + 0.2 * f32::from(stretch));
        let frames = ellipse(sketch, &seats, point(across, down));
        join(sketch, &frames, detour(sketch, &seats)).filter(|block| block.width <= room)
    })
}

#[derive(Clone, Copy)]
struct Frame {
    centre: Point,
    half: Point,
}

impl Frame {
    fn meets(self, other: Frame, gap: f32) -> bool {
        let (apart, reach) = (self.centre - other.centre, self.half + other.half);
        apart.x.abs() < reach.x + gap && apart.y.abs() < reach.y + gap
    }

    fn is_cut_by(self, from: Point, to: Point, gap: f32) -> bool {
        let along = to - from;
        let span = Frame { centre: (from + to) * 0.5, half: point(along.x.abs(), along.y.abs()) * 0.5 };
        let normal = normal(from, to);
        let distance = (self.centre.x - from.x) * normal.x + (self.centre.y - from.y) * normal.y;
        self.meets(span, gap) && distance.abs() < self.reach(normal) + gap
    }

    /// How far the frame extends from its centre in a direction.
    fn reach(self, direction: Point) -> f32 {
        self.half.x * direction.x.abs() + self.half.y * direction.y.abs()
    }

    /// Where the line from a point inside towards `target` leaves the frame, with a little air.
    fn exit(self, inside: Point, target: Point) -> Point {
        let (along, offset) = (target - inside, inside - self.centre);
        let share = |half: f32, offset: f32, along: f32| (half + 3.0 - offset * along.signum()) / along.abs();
        inside + along * share(self.half.x, offset.x, along.x).min(share(self.half.y, offset.y, along.y))
    }
}

fn normal(from: Point, to: Point) -> Point {
    Point::default().towards(point(to.y - from.y, from.x - to.x), 1.0)
}

fn row(sketch: &Sketch) -> Vec<Frame> {
    let gap = sketch.arrows.iter().map(|arrow| arrow.label.width + 20.0).fold(SHORTEST_ARROW + 8.0, f32::max);
    let mut x = 0.0;
    let frame = |size: Point| {
        x += size.x + gap;
        Frame { centre: point(x - size.x / 2.0, 0.0), half: size * 0.5 }
    };
    sketch.nodes.iter().map(|node| node.size()).map(frame).collect()
}

/// Seat 0 is on the left, or with an odd number at the top, and seats run clockwise.
fn ellipse(sketch: &Sketch, seats: &[usize], radii: Point) -> Vec<Frame> {
    let count = seats.len() as f32;
    let first = if seats.len().is_multiple_of(2) { 0.5 } else { 0.75 };
    let frame = |(node, &seat): (&super::sketch::Node, &usize)| {
        let (sine, cosine) = ((first + seat as f32 / count) * std::f32::consts::TAU).sin_cos();
        Frame { centre: point((radii.x * cosine).round(), (radii.y * sine).round()), half: node.size() * 0.5 }
    };
    sketch.nodes.iter().zip(seats).map(frame).collect()
}

fn chords(sketch: &Sketch, seats: &[usize]) -> Vec<(usize, usize)> {
    let ends = sketch.arrows.iter().map(|arrow| (seats[arrow.link.from], seats[arrow.link.to]));
    ends.map(|(one, other)| (one.min(other), one.max(other))).collect()
}

fn cross((a, b): (usize, usize), (c, d): (usize, usize)) -> bool {
    (a < c && c < b && b < d) || (c < a && a < d && d < b)
}

/// The arrow between the leftmost and the rightmost state, if it had better go round underneath.
fn detour(sketch: &Sketch, seats: &[usize]) -> Option<usize> {
    let (chords, diameter) = (chords(sketch, seats), (0, seats.len() / 2));
    let is_crossed = seats.len().is_multiple_of(2) && chords.iter().any(|&chord| cross(chord, diameter));
    chords.iter().positions(|&chord| chord == diameter).exactly_one().ok().filter(|_| is_crossed)
}

/// Each state's seat: with few crossings, then with the first and last states at opposite ends
/// if nothing leaves the last, then with short arrows.
fn best_seats(sketch: &Sketch) -> Option<Vec<usize>> {
    let count = sketch.nodes.len();
    let ends_in_last = sketch
        .arrows
        .iter()
        .all(|Arrow { link, .. }| link.from != count - 1 && !(link.both_ways && link.to == count - 1));
    let score = |seats: &Vec<usize>| {
        let mut chords = chords(sketch, seats);
        let length: usize = chords.iter().map(|(from, to)| (to - from).min(count + from - to)).sum();
        detour(sketch, seats).map(|arrow| chords.remove(arrow));
        chords.sort_unstable();
        chords.dedup();
        let crossings =
            chords.iter().tuple_combinations().filter(|&(&one, &other)| cross(one, other)).count();
        (crossings, ends_in_last && seats[count - 1] != count / 2, length)
    };
    let seatings = (1..count).permutations(count - 1).map(|rest| [vec![0], rest].concat());
    seatings.min_by_key(score).filter(|seats| score(seats).0 <= MOST_CROSSINGS)
}

/// The points of each arrow, unless one would be too short or run through a state.
fn routes(sketch: &Sketch, frames: &[Frame], detour: Option<usize>) -> Option<Vec<Vec<Point>>> {
    let floor = frames.iter().map(|frame| frame.centre.y + frame.half.y).fold(0.0, f32::max) + 22.0;
    let pair = |arrow: &Arrow| (arrow.link.from.min(arrow.link.to), arrow.link.from.max(arrow.link.to));
    let route = |(index, arrow): (usize, &Arrow)| {
        let (from, to) = (frames[arrow.link.from], frames[arrow.link.to]);
        let points = if detour == Some(index) {
            let foot = |frame: Frame| frame.centre + point(0.0, frame.half.y + 3.0);
            vec![foot(from), point(from.centre.x, floor), point(to.centre.x, floor), foot(to)]
        } else {
            let twins: Vec<usize> =
                sketch.arrows.iter().positions(|other| pair(other) == pair(arrow)).collect();
            let rank = twins.partition_point(|&twin| twin < index) as f32 - (twins.len() - 1) as f32 / 2.0;
            let shift = normal(frames[pair(arrow).0].centre, frames[pair(arrow).1].centre) * (rank * SPREAD);
            let (tail, tip) = (from.centre + shift, to.centre + shift);
            let (tail, tip) = (from.exit(tail, tip), to.exit(tip, tail));
            ((tip - tail).length() >= SHORTEST_ARROW).then_some(vec![tail, tip])?
        };
        let mut others =
            (0..frames.len()).filter(|&state| state != arrow.link.from && state != arrow.link.to);
        others.all(|state| !is_cut(frames[state], &points, 6.0)).then_some(points)
    };
    sketch.arrows.iter().enumerate().map(route).collect()
}

fn is_cut(frame: Frame, route: &[Point], gap: f32) -> bool {
    route.windows(2).any(|ends| frame.is_cut_by(ends[0], ends[1], gap))
}

/// A place beside the arrow that is clear of all else, and plainly nearer to it than to any other.
fn label_frame(size: Point, index: usize, routes: &[Vec<Point>], taken: &[Frame]) -> Option<Frame> {
    let middle = (routes[index].len() - 1) / 2;
    let (from, to) = (routes[index][middle], routes[index][middle + 1]);
    let normal = normal(from, to);
    let outwards = if (from + to + normal).length() >= (from + to - normal).length() { 1.0 } else { -1.0 };
    let shares = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.12, 0.88];
    let mut candidates = shares.into_iter().cartesian_product([outwards, -outwards]).map(|(share, side)| {
        let frame = Frame { centre: from + (to - from) * share, half: size * 0.5 };
        Frame { centre: frame.centre + normal * (side * (frame.reach(normal) + 3.0)), ..frame }
    });
    candidates.find(|&frame| {
        let gap = |other: usize| if other == index { 1.0 } else { 9.0 };
        taken.iter().all(|&other| !frame.meets(other, 4.0))
            && routes.iter().enumerate().all(|(other, route)| !is_cut(frame, route, gap(other)))
    })
}

fn join(sketch: &Sketch, frames: &[Frame], detour: Option<usize>) -> Option<Block> {
    if frames.iter().tuple_combinations().any(|(one, &other)| one.meets(other, 12.0)) {
        return None;
    }
    let routes = routes(sketch, frames, detour)?;
    let mut taken = frames.to_vec();
    for (index, Arrow { label, .. }) in sketch.arrows.iter().enumerate() {
        taken.push(label_frame(point(label.width, label.height), index, &routes, &taken)?);
    }
    let corners = taken.iter().map(|frame| frame.centre - frame.half);
    let origin =
        corners.reduce(|one, other| point(one.x.min(other.x), one.y.min(other.y)))? - point(1.0, 1.0);
    let mut block = Block::default();
    for (arrow, route) in sketch.arrows.iter().zip(&routes) {
        let points: Vec<Point> = route.iter().map(|&at| at - origin).collect();
        block.height = points.iter().map(|at| at.y + 2.0).fold(block.height, f32::max);
        arrow.draw(&mut block, &points);
    }
    let boxes = sketch.nodes.iter().map(|node| node.boxed(node.size()));
    for (part, frame) in boxes.chain(sketch.arrows.iter().map(|arrow| arrow.label.clone())).zip(&taken) {
        block.place_centred(frame.centre - origin, part);
    }
    Some(block)
}
