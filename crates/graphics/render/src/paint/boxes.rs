//! Box, block and Braille characters as geometry. A font's glyphs would leave gaps between cells.

use kurbo::{Affine, BezPath, Point, Rect};

use super::Painter;
use crate::mark::fade;
use crate::{Figure, Mark, Rgba, Stroke};

const NONE: u16 = 0;
const HEAVY: u16 = 2;
const DOUBLE: u16 = 3;

/// From U+2500, a digit each for the arm up, right, down and left: none, light, heavy or double.
const ARMS: [u16; 128] = [
    0x0101, 0x0202, 0x1010, 0x2020, 0x0101, 0x0202, 0x1010,
    0x2020, // ─━│┃┄┅┆┇
    0x0101, 0x0202, 0x1010, 0x2020, 0x0110, 0x0210, 0x0120,
    0x0220, // ┈┉┊┋┌┍┎┏
    0x0011, 0x0012, 0x0021, 0x0022, 0x1100, 0x1200, 0x2100,
    0x2200, // ┐┑┒┓└┕┖┗
    0x1001, 0x1002, 0x2001, 0x2002, 0x1110, 0x1210, 0x2110,
    0x1120, // ┘┙┚┛├┝┞┟
    0x2120, 0x2210, 0x1220, 0x2220, 0x1011, 0x1012, 0x2011,
    0x1021, // ┠┡┢┣┤┥┦┧
    0x2021, 0x2012, 0x1022, 0x2022, 0x0111, 0x0112, 0x0211,
    0x0212, // ┨┩┪┫┬┭┮┯
    0x0121, 0x0122, 0x0221, 0x0222, 0x1101, 0x1102, 0x1201,
    0x1202, // ┰┱┲┳┴┵┶┷
    0x2101, 0x2102, 0x2201, 0x2202, 0x1111, 0x1112, 0x1211,
    0x1212, // ┸┹┺┻┼┽┾┿
    0x2111, 0x1121, 0x2121, 0x2112, 0x2211, 0x1122, 0x1221,
    0x2212, // ╀╁╂╃╄╅╆╇
    0x1222, 0x2122, 0x2221, 0x2222, 0x0101, 0x0202, 0x1010,
    0x2020, // ╈╉╊╋╌╍╎╏
    0x0303, 0x3030, 0x0310, 0x0130, 0x0330, 0x0013, 0x0031,
    0x0033, // ═║╒╓╔╕╖╗
    0x1300, 0x3100, 0x3300, 0x1003, 0x3001, 0x3003, 0x1310,
    0x3130, // ╘╙╚╛╜╝╞╟
    0x3330, 0x1013, 0x3031, 0x3033, 0x0313, 0x0131, 0x0333,
    0x1303, // ╠╡╢╣╤╥╦╧
    0x3101, 0x3303, 0x1313, 0x3131, 0x3333, 0x0110, 0x0011,
    0x1001, // ╨╩╪╫╬╭╮╯
    0x1100, 0x0000, 0x0000, 0x0000, 0x0001, 0x1000, 0x0100,
    0x0010, // ╰╱╲╳╴╵╶╷
    0x0002, 0x2000, 0x0200, 0x0020, 0x0201, 0x1020, 0x0102,
    0x2010, // ╸╹╺╻╼╽╾╿
];

/// From U+2596, a bit each for the upper left, upper right, lower left and lower right quarter.
const QUADRANTS: [u8; 10] = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];

pub(super) fn is_geometric(character: char) -> bool {
    matches!(character, '\u{2500}'..='\u{259f}' | '\u{2800}'..='\u{28ff}')
}

/// Paints a character for which [`is_geometric`] holds. `cell` is in whole pixels.
pub(super) fn paint(painter: &mut Painter<'_, '_>, character: char, cell: Rect, color: Rgba) {
    let thickness = painter.view.transform.scale.round().max(1.0);
    let mut pen = Pen { painter, cell, color, thickness };
    let code = character as usize;
    match character {
        '╭'..='╰' => pen.arc(arms(code)),
        '╱'..='╳' => pen.diagonals(character != '╲', character != '╱'),
        '┄'..='┋' => pen.dashes(arms(code), if character < '┈' { 3 } else { 4 }),
        '╌'..='╏' => pen.dashes(arms(code), 2),
        '─'..='╿' => pen.junction(arms(code)),
        '▀' => pen.eighths([0, 0, 8, 4]),
        '▁'..='█' => pen.eighths([0, 0x2588 - code, 8, 8]),
        '▉'..='▏' => pen.eighths([0, 0, 0x2590 - code, 8]),
        '▐' => pen.eighths([4, 0, 8, 8]),
        '░'..='▓' => pen.painter.block(cell, fade(color, (code - 0x2590) as f64 / 4.0)),
        '▔' => pen.eighths([0, 0, 8, 1]),
        '▕' => pen.eighths([7, 0, 8, 8]),
        '▖'..='▟' => {
            for quarter in (0..4).filter(|bit| QUADRANTS[code - 0x2596] >> bit & 1 == 1) {
                let (x, y) = (quarter % 2 * 4, quarter / 2 * 4);
                pen.eighths([x, y, x + 4, y + 4]);
            }
        }
        _ => pen.braille(code),
    }
}

fn arms(code: usize) -> [u16; 4] {
    [12, 8, 4, 0].map(|shift| ARMS[code - 0x2500] >> shift & 0xf)
}

struct Pen<'a, 'b, 'c> {
    painter: &'a mut Painter<'b, 'c>,
    cell: Rect,
    color: Rgba,
    /// Of a light line.
    thickness: f64,
}

/// A stretch of one axis.
type Span = (f64, f64);

impl Pen<'_, '_, '_> {
    fn extent(&self, vertical: bool) -> Span {
        if vertical { (self.cell.y0, self.cell.y1) } else { (self.cell.x0, self.cell.x1) }
    }

    /// The middle of an axis, as far as a line of this weight that crosses it covers it.
    fn band(&self, vertical: bool, weight: u16) -> Span {
        let (start, end) = self.extent(vertical);
        let width = self.thickness * f64::from(weight.max(1));
        let low = start + ((end - start - width) / 2.0).floor();
        (low, low + width)
    }

    fn bar(&mut self, vertical: bool, along: Span, across: Span) {
        let (x, y) = if vertical { (across, along) } else { (along, across) };
        self.painter.block(Rect::new(x.0, y.0, x.1, y.1), self.color);
    }

    fn junction(&mut self, [up, right, down, left]: [u16; 4]) {
        self.axis(false, [left, right], [up, down]);
        self.axis(true, [up, down], [left, right]);
    }

    /// Draws the two arms along one axis. `crossing` are the other two.
    fn axis(&mut self, vertical: bool, arms: [u16; 2], crossing: [u16; 2]) {
        let (start, end) = self.extent(vertical);
        let widest = crossing[0].max(crossing[1]);
        for (side, weight) in arms.into_iter().enumerate().filter(|(_, weight)| *weight != NONE) {
            let meeting =
                self.band(vertical, if widest == NONE { weight.min(HEAVY) } else { widest });
            // An arm either runs through what it meets, or stops at the nearer line of a pair.
            let reach = |stops: bool| match (side, stops) {
                (0, false) => (start, meeting.1),
                (0, true) => (start, meeting.0 + self.thickness),
                (_, false) => (meeting.0, end),
                (_, true) => (meeting.1 - self.thickness, end),
            };
            let (low, high) = self.band(!vertical, weight);
            if weight == DOUBLE {
                let [first, second] = crossing.map(|arm| reach(arm == DOUBLE));
                self.bar(vertical, first, (low, low + self.thickness));
                self.bar(vertical, second, (high - self.thickness, high));
            } else {
                let along = reach(crossing == [DOUBLE; 2] && arms[1 - side] == NONE);
                self.bar(vertical, along, (low, high));
            }
        }
    }

    fn dashes(&mut self, [up, right, ..]: [u16; 4], count: u8) {
        let vertical = up != NONE;
        let (start, end) = self.extent(vertical);
        let period = (end - start) / f64::from(count);
        for dash in 0..count {
            let from = start + period * (f64::from(dash) + 0.2);
            self.bar(vertical, (from, from + 0.6 * period), self.band(!vertical, up.max(right)));
        }
    }

    fn arc(&mut self, [up, right, ..]: [u16; 4]) {
        let [x, y] = [false, true].map(|vertical| self.band(vertical, 1).0 + self.thickness / 2.0);
        let edge_x = if right == NONE { self.cell.x0 } else { self.cell.x1 };
        let edge_y = if up == NONE { self.cell.y1 } else { self.cell.y0 };
        let bend = y + (edge_x - x).abs().copysign(edge_y - y);
        let mut path = BezPath::new();
        path.move_to((x, edge_y));
        path.line_to((x, bend));
        path.curve_to((x, y.midpoint(bend)), (x.midpoint(edge_x), y), (edge_x, y));
        self.stroke(&path);
    }

    fn diagonals(&mut self, rising: bool, falling: bool) {
        let Rect { x0, y0, x1, y1 } = self.cell;
        let mut path = BezPath::new();
        for (shows, from, to) in [(rising, y1, y0), (falling, y0, y1)] {
            if shows {
                path.move_to((x0, from));
                path.line_to((x1, to));
            }
        }
        self.stroke(&path);
    }

    fn stroke(&mut self, path: &BezPath) {
        let stroke = Some(Stroke { color: self.color, width: self.thickness, dash: None });
        let mark = Mark::Shape { figure: Figure::path(path), fill: None, stroke };
        self.painter.surface.draw(Affine::IDENTITY, &mark);
    }

    /// Fills `[left, top, right, bottom]`, counted in eighths of the cell.
    fn eighths(&mut self, edges: [usize; 4]) {
        let [left, top, right, bottom] = edges.map(|edge| edge as f64 / 8.0);
        let (origin, size) = (self.cell.origin().to_vec2(), self.cell.size());
        let part = Rect::new(
            left * size.width,
            top * size.height,
            right * size.width,
            bottom * size.height,
        );
        self.painter.block(part.round() + origin, self.color);
    }

    fn braille(&mut self, code: usize) {
        /// The column and row of each bit's dot.
        const DOTS: [(u8, u8); 8] =
            [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        let (width, height) = (self.cell.width() / 2.0, self.cell.height() / 4.0);
        for (_, (column, row)) in (0..).zip(DOTS).filter(|(bit, _)| code >> bit & 1 == 1) {
            let x = self.cell.x0 + width * (f64::from(column) + 0.5);
            let y = self.cell.y0 + height * (f64::from(row) + 0.5);
            let dot = Rect::from_center_size(Point::new(x, y), (0.6 * width, 0.6 * width));
            let mark =
                Mark::Shape { figure: Figure::Ellipse(dot), fill: Some(self.color), stroke: None };
            self.painter.surface.draw(Affine::IDENTITY, &mark);
        }
    }
}
