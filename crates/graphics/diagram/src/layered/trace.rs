//! How far down each row, border and track lies, and from that every frame and every line.

use std::collections::BTreeSet;

use inkgate_document::Align;
use kurbo::{Insets, Point, Rect};

use super::channel::{Jog, tracks};
use super::grid::{Grid, Item, Role};
use super::ports::Ports;
use super::problem::{Kind, Route, Solution};
use crate::pace::Pace;
use crate::plan::{centred, corners, half, pieces};

/// What is known once the rows have their places.
struct Heights {
    /// The top and the bottom of each row.
    rows: Vec<[f64; 2]>,
    /// The corners of each hop.
    turns: Vec<Vec<Point>>,
}

/// The room that a row takes along the flow.
pub(super) struct Band {
    pub(super) depth: f64,
    /// For the borders of zones, above and below.
    pub(super) borders: [f64; 2],
    /// For the lines between it and the next.
    pub(super) gap: f64,
}

impl Band {
    pub(super) fn height(&self) -> f64 {
        self.borders[0] + self.depth + self.borders[1]
    }
}

impl Grid<'_> {
    /// The layout, on the page.
    pub(super) async fn trace(&self, paddings: &[Insets], pace: &mut Pace) -> Solution {
        let (ports, margins) = (self.ports(paddings), self.margins(paddings));
        let heights = self.heights(&ports, &margins, pace).await;
        let mut frames = vec![Rect::ZERO; self.problem.parts.len()];
        let mut routes = vec![Route::default(); self.problem.links.len()];
        let mut extents = Vec::new();
        for item in &self.items {
            let frame = self.frame(item, &heights);
            match (item.role, item.zone) {
                (Role::Block(part), _) => frames[part] = frame,
                (Role::Wall(0), Some(zone)) => frames[zone].x0 = item.x,
                (Role::Wall(_), Some(zone)) => {
                    let ([first, last], [above, below]) = (self.spans[zone], margins[zone]);
                    let (top, bottom) =
                        (heights.rows[first][0] - above, heights.rows[last][1] + below);
                    frames[zone] = Rect::new(frames[zone].x0, top, item.x, bottom);
                }
                _ => {}
            }
            self.hang_loops(item, frame, &mut routes);
            let [top, bottom] = heights.rows[item.row];
            extents.push(Rect::new(item.x - item.reach[0], top, item.x + item.reach[1], bottom));
        }
        for (link, route) in
            routes.iter_mut().enumerate().filter(|(link, _)| !self.chains[*link].is_empty())
        {
            *route = self.route(link, &ports, &heights, &frames);
            extents.extend(route.points.iter().map(|point| Rect::from_points(*point, *point)));
        }
        let bounds = extents.iter().chain(&frames).copied().reduce(|all, next| all.union(next));
        let to_page = self.problem.direction.to_page();
        for route in &mut routes {
            route.points.iter_mut().chain([&mut route.text_at]).for_each(|it| *it = to_page * *it);
        }
        Solution {
            aligns: vec![Align::Left; frames.len()],
            frames: frames.into_iter().map(|frame| to_page.transform_rect_bbox(frame)).collect(),
            routes,
            bounds: to_page.transform_rect_bbox(bounds.unwrap_or_default()),
        }
    }

    /// How far each open zone's border lies above its first row, and below its last.
    fn margins(&self, paddings: &[Insets]) -> Vec<[f64; 2]> {
        let mut margins = vec![[0.0_f64; 2]; paddings.len()];
        for zone in (0..paddings.len()).rev().filter(|part| self.problem.is_open(*part)) {
            for (side, padding) in [paddings[zone].y0, paddings[zone].y1].into_iter().enumerate() {
                margins[zone][side] += padding;
                let around = self.problem.parts[zone].zone;
                if let Some(around) =
                    around.filter(|it| self.spans[*it][side] == self.spans[zone][side])
                {
                    margins[around][side] = margins[around][side].max(margins[zone][side]);
                }
            }
        }
        margins
    }

    async fn heights(&self, ports: &[Ports], margins: &[[f64; 2]], pace: &mut Pace) -> Heights {
        let [row_gap, clearance, line] =
            [self.spacing.row, self.spacing.clearance, self.spacing.line].map(|it| it.height);
        let mut borders = vec![[0.0_f64; 2]; self.rows.len()];
        for zone in (0..margins.len()).filter(|part| self.problem.is_open(*part)) {
            for (side, row) in self.spans[zone].into_iter().enumerate() {
                borders[row][side] = borders[row][side].max(margins[zone][side]);
            }
        }
        let items =
            |row: usize| self.rows.get(row).into_iter().flatten().map(|item| &self.items[*item]);
        let is_solid =
            |row| items(row).any(|item| matches!(item.role, Role::Block(_) | Role::Gate));
        let (mut bands, mut channels) = (Vec::new(), Vec::new());
        for (row, borders) in borders.into_iter().enumerate() {
            let depth = items(row).map(|item| item.depth).fold(0.0, f64::max);
            let jogs = self.jogs(row, ports);
            pace.spend(jogs.len() * (200 + jogs.len() / 4)).await;
            let [before, after] =
                [row, row + 1].map(|row| if is_solid(row) { clearance } else { line });
            let least = if is_solid(row) && is_solid(row + 1) { row_gap } else { clearance };
            let needed =
                jogs.iter().map(|jog| before + jog.track as f64 * line + after).fold(0.0, f64::max);
            bands.push(Band { depth, borders, gap: least.max(needed) });
            channels.push((before + half(least - needed).max(0.0), jogs));
        }
        let advance =
            |y: &mut f64, band: &Band| Some(std::mem::replace(y, *y + band.height() + band.gap));
        let starts = match self.problem.keeping {
            Some(_) => self.starts_as_before(&bands, pace).await,
            None => bands.iter().scan(0.0, advance).collect(),
        };
        let mut heights = Heights { rows: Vec::new(), turns: vec![Vec::new(); self.hops.len()] };
        for (row, (band, (first_track, jogs))) in bands.iter().zip(channels).enumerate() {
            let (top, end) = (starts[row] + band.borders[0], starts[row] + band.height());
            heights.rows.push([top, top + band.depth]);
            let scale = starts.get(row + 1).map_or(1.0, |next| ((next - end) / band.gap).min(1.0));
            for Jog { hop, from, to, track } in jogs {
                let y = end + ((first_track + track as f64 * line) * scale).floor();
                heights.turns[hop].extend([from, to].map(|x| Point::new(x as f64, y)));
            }
        }
        heights
    }

    /// The sideways runs under a row, each with its track.
    fn jogs(&self, row: usize, ports: &[Ports]) -> Vec<Jog> {
        let hops = self.rows[row].iter().flat_map(|item| &self.items[*item].hops[1]);
        let jog = |&hop: &usize| Jog {
            hop,
            from: ports[hop].x[0] as i64,
            to: ports[hop].x[1] as i64,
            track: 0,
        };
        let mut jogs: Vec<_> = hops.map(jog).collect();
        let columns: BTreeSet<_> = jogs.iter().flat_map(|jog| [jog.from, jog.to]).collect();
        jogs.retain(|jog| jog.from != jog.to);
        tracks(jogs, columns, (self.spacing.line.width / 2.0).ceil() as i64)
    }

    fn frame(&self, item: &Item, heights: &Heights) -> Rect {
        let [top, bottom] = heights.rows[item.row];
        centred(Point::new(item.x, top + self.drop(item, bottom - top)), item.size)
    }

    /// From the top of a row of this `depth` to an item's middle.
    pub(super) fn drop(&self, item: &Item, depth: f64) -> f64 {
        // Zones that only stand side by side look best with their titles in line.
        let is_alone = item.hops.iter().all(Vec::is_empty) && item.loops.is_empty();
        half(if is_alone && self.kind(item) == Some(Kind::Packed) { item.depth } else { depth })
    }

    fn hang_loops(&self, item: &Item, frame: Rect, routes: &mut [Route]) {
        let line = self.spacing.line;
        let reach = self.spacing.clearance.width + half(line.width);
        let (side, out) =
            [(frame.x0, frame.x0 - reach), (frame.x1, frame.x1 + reach)][self.loop_side()];
        let depths = item.loops.iter().map(|link| self.loop_room(*link).height);
        let mut top = frame.y0 + half(frame.height()) - half(depths.clone().sum());
        for (link, depth) in item.loops.iter().zip(depths) {
            let middle = top + half(depth);
            let [start, end] = [middle - line.height, middle + line.height];
            let points =
                [(side, start), (out, start), (out, end), (side, end)].map(Point::from).into();
            routes[*link] = Route { points, text_at: Point::new(out, middle), text_beside: true };
            top += depth;
        }
    }

    fn route(&self, link: usize, ports: &[Ports], heights: &Heights, frames: &[Rect]) -> Route {
        let chain = self.chains[link].clone();
        let is_reversed = self.hops[chain.start].is_reversed;
        // From a block's outline to the first point in line with the hop.
        let leg = |hop: usize, end: usize| {
            let (item, x) = (self.beyond(hop, end), ports[hop].x[end]);
            let frame = self.frame(item, heights);
            match ports[hop].is_sideways[end] {
                true => [x.clamp(frame.x0, frame.x1), x]
                    .map(|x| Point::new(x, frame.y0 + half(frame.height()))),
                false => [Point::new(x, [frame.y1, frame.y0][end]); 2],
            }
        };
        let turns = chain.clone().flat_map(|hop| heights.turns[hop].iter().copied());
        let mut points = corners(
            leg(chain.start, 0)
                .into_iter()
                .chain(turns)
                .chain(leg(chain.end - 1, 1).into_iter().rev()),
        );
        let mut ends = self.problem.links[link].ends;
        if is_reversed {
            ends.reverse();
        }
        for end in [1, 0] {
            if self.problem.is_open(ends[end]) {
                let frame = frames[ends[end]];
                if !self.problem.lies_in(ends[1 - end], ends[end]) {
                    stop_at(&mut points, frame);
                } else if let Some(last) = points.last_mut() {
                    last.y = [frame.y0, frame.y1][end];
                }
            }
            points.reverse();
        }
        if is_reversed {
            points.reverse();
        }
        let caption = chain
            .map(|hop| self.beyond(hop, 0))
            .find(|it| it.role == Role::Passage && it.size.max_side() > 0.0);
        let middle =
            |item: &Item| Point::new(item.x, self.frame(item, heights).y0 + half(item.size.height));
        Route { text_at: caption.map_or(points[0], middle), points, text_beside: false }
    }
}

/// Ends a line where it first meets `frame`.
fn stop_at(points: &mut Vec<Point>, frame: Rect) {
    let first_met = pieces(points).position(|piece| piece.overlaps(frame));
    if let Some(index) = first_met {
        let Point { x, y } = points[index];
        points.truncate(index + 1);
        points.push(Point::new(x.clamp(frame.x0, frame.x1), y.clamp(frame.y0, frame.y1)));
    }
}
