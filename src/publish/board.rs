//! A board as a rulebook's diagram: its tiles, its figures and the points.

use kurbo::{Affine, BezPath, Circle, Point, Rect, Vec2};

use super::labels::{self, INK};
use crate::boards::{PlayedBoard, PlayedTurn, Step};
use crate::design::TileRef;
use crate::diag::Diagnostic;
use crate::geometry::rotation;
use crate::layout::Layout;
use crate::model::{Color, FigureForm, Spot};
use crate::paint::canvas::{Canvas, fill, stroke};
use crate::paint::lettering::{Lettering, Weight};
use crate::paint::{Art, Effect, Options, Style, Theme, paint_laid_out};
use crate::reading::{Surveys, Tracing};
use crate::text::{fold, words};

const MARGIN: f64 = 0.14;
/// Tiles are shown smaller on a board than alone, so their numbers are larger.
const NUMBER_SCALE: f64 = 1.3;
const FORBIDDEN: Color = Color::hex(0xb3121b);
const PAPER: Color = Color::hex(0xfbf8f1);

/// A player with one of these names gets that colour. The others get those that are left, in this order.
const COLORS: [(&str, u32); 12] = [
    ("red", 0xd92b2b),
    ("blue", 0x2260d8),
    ("yellow", 0xf7cf1d),
    ("green", 0x14803c),
    ("black", 0x26262b),
    ("pink", 0xf58ac0),
    ("orange", 0xf07f13),
    ("purple", 0x8440c4),
    ("grey", 0x8d9096),
    ("brown", 0x7d4a22),
    ("white", 0xf6f6f6),
    ("teal", 0x14a8a8),
];

const FOLLOWER: &str = "M0 -96C20 -96 30 -78 27 -54C55 -46 94 -32 94 -12C94 4 62 6 48 4C58 34 82 58 82 84Q82 92 72 92H28L0 48L-28 92H-72Q-82 92 -82 84C-82 58 -58 34 -48 4C-62 6 -94 4 -94 -12C-94 -32 -55 -46 -27 -54C-30 -78 -20 -96 0 -96Z";
const PIG: &str = "M-96 -14L-72 -26L-66 -62L-42 -44C0 -62 60 -58 82 -24L98 -34L92 -4C92 20 80 36 70 44V68H40L34 48H-22L-28 68H-58V38C-68 32 -78 24 -96 20Z";
const BUILDER: &str = "M-34 -96H34V-72L48 -66V-56H28C34 -42 30 -30 20 -22C52 -8 56 50 60 94H-60C-56 50 -52 -8 -20 -22C-30 -30 -34 -42 -28 -56H-48V-66L-34 -72Z";

/// What is written on a diagram.
#[derive(Clone)]
pub(crate) struct BoardLabels {
    /// The names in the legend: all the players', or none.
    pub players: Vec<String>,
    /// The turns whose tiles bear the numbers 1, 2 and so on.
    pub numbered: Vec<usize>,
}

impl BoardLabels {
    /// The players as the board names them, and no numbers.
    pub fn plain(board: &PlayedBoard) -> Self {
        Self { players: board.players.clone(), numbered: Vec::new() }
    }
}

/// One design's picture, with where its figures stand.
pub(crate) struct BoardArt {
    tile: TileRef,
    art: Art,
    layout: Layout,
}

impl BoardArt {
    pub fn new(tile: &TileRef, surveys: &Surveys, theme: &Theme, overlay: bool) -> Result<Self, Diagnostic> {
        let tracing = if theme.style == Style::Mask { Tracing::default() } else { surveys.trace(tile) };
        let layout = tracing.lay_out(tile.design(), theme.widths())?;
        let art =
            paint_laid_out(tile.design(), Some(&layout), Options { overlay, ..Options::plain(theme, &tile.pack) });
        Ok(Self { tile: tile.clone(), art, layout })
    }

    fn point_of(&self, spot: Spot) -> Point {
        match spot {
            Spot::Segment(index) => self.layout.segments[index].follower,
            Spot::Site(index) => self.layout.sites[index].disc.center,
            Spot::Farm(index) => self.layout.farms[index].follower,
        }
    }
}

fn colors_of(players: &[String]) -> Vec<Color> {
    let own = |player: &String| COLORS.into_iter().find(|(name, _)| *name == fold(player).replace("gray", "grey"));
    let mut spare = COLORS.into_iter().filter(|&color| players.iter().all(|player| own(player) != Some(color)));
    players.iter().map(|player| own(player).or_else(|| spare.next()).map_or(INK, |(_, hex)| Color::hex(hex))).collect()
}

fn outline(turn: &PlayedTurn) -> Vec<Point> {
    turn.tile.tile().shape.outline().into_iter().map(|corner| turn.placement.transform() * corner).collect()
}

pub(super) fn bounds(turn: &PlayedTurn) -> Rect {
    crate::geometry::convex::bounds(&outline(turn))
}

/// Draws a board, given the art of each design on it. Gives the picture and its frame, in sides.
pub(crate) fn paint_board(board: &PlayedBoard, arts: &[BoardArt], labels: &BoardLabels) -> (Canvas, Rect) {
    let tiles = board.shown().map(bounds).reduce(|all, tile| all.union(tile)).unwrap_or(Rect::new(0.0, 0.0, 1.0, 1.0));
    let tiles = tiles.round();
    let legend = Legend::new(board, &labels.players, tiles.width());
    let frame = Rect { y1: tiles.y1 + legend.height(), ..tiles }.inflate(MARGIN, MARGIN);
    let mut canvas = Canvas::default();
    canvas.rect(frame, fill(PAPER));
    // Each design is stored once, however often it lies on the table.
    let cut_out = |BoardArt { art, .. }: &BoardArt| {
        let mut canvas = Canvas::default();
        canvas.cut_out(art);
        canvas.finish(art.blank, 0.0)
    };
    let designs = Vec::from_iter(arts.iter().map(cut_out));
    let numbers: foldhash::HashMap<&TileRef, usize> = arts.iter().map(|art| &art.tile).zip(0..).collect();
    let drawn = || board.shown().filter_map(|turn| Some((turn, *numbers.get(&turn.tile)?)));
    for (turn, index) in drawn() {
        let placed = |canvas: &mut Canvas| canvas.art(Effect::Shared(format!("design-{index}")), &designs[index]);
        canvas.transformed(turn.placement.transform(), placed);
    }
    for turn in board.shown() {
        canvas.polygon(&outline(turn), stroke(INK, 0.008).faint(0.55));
    }
    let colors = colors_of(&board.players);
    if let Some(turn) = board.turns.last()
        && let Some(player) = turn.player
    {
        canvas.polygon(&outline(turn), stroke(Color::WHITE, 0.05));
        canvas.polygon(&outline(turn), stroke(colors[player], 0.026));
    }
    for (turn, index) in drawn() {
        let refused = turn.refusal.as_ref().map(|refused| refused.step);
        if refused == Some(Step::Laying) {
            cross_out(&mut canvas, bounds(turn).inset(-0.14));
            continue;
        }
        let Some((player, played)) = turn.player.zip(turn.figure.as_ref()) else { continue };
        let at = turn.placement.transform() * arts[index].point_of(played.spot);
        let is_farmer = matches!(played.spot, Spot::Farm(_)) && !played.figure.like.is_helper();
        let stance = Stance { figure: played.figure.like, lies_down: is_farmer, has_left: !played.lasted };
        figure(&mut canvas, at, colors[player], stance);
        if played.figure.declared.is_some() {
            let initials = Lettering::new(&words::initials(&played.figure.name), Weight::Bold, &board.fonts);
            let badge = at + (0.105, -0.095);
            canvas.disc(Circle::new(badge, 0.058), fill(PAPER).edged(INK, 0.009));
            initials.draw_centred(&mut canvas, badge, 0.08, 0.09, fill(INK));
        }
        if refused == Some(Step::Setting) {
            cross_out(&mut canvas, Rect::from_center_size(at, (0.3, 0.3)));
        }
    }
    for (index, &turn) in labels.numbered.iter().enumerate() {
        let turn = &board.turns[turn];
        let standing = turn.figure.as_ref().zip(numbers.get(&turn.tile));
        let figure = standing.map(|(played, &art)| turn.placement.transform() * arts[art].point_of(played.spot));
        let place = Affine::translate(free_corner(turn, figure).to_vec2()) * Affine::scale(NUMBER_SCALE);
        canvas.transformed(place, |canvas| labels::number(canvas, Point::ZERO, index + 1));
    }
    legend.draw(&mut canvas, Point::new(tiles.x0, tiles.y1), &colors);
    (canvas, frame)
}

/// Just inside the corner of a tile that is nearest its top left and clear of its figure.
fn free_corner(turn: &PlayedTurn, figure: Option<Point>) -> Point {
    const CLEARANCE: f64 = 0.3;
    let corners = crate::paint::outset(turn.tile.tile().shape, -1.5 * NUMBER_SCALE * labels::RADIUS);
    let placed = corners.into_iter().map(|corner| turn.placement.transform() * corner);
    let is_clear = |corner: &Point| figure.is_none_or(|figure| figure.distance(*corner) > CLEARANCE);
    let rank = |corner: &Point| corner.x + 2.0 * corner.y;
    placed.filter(is_clear).min_by(|one, other| rank(one).total_cmp(&rank(other))).unwrap_or(bounds(turn).center())
}

fn cross_out(canvas: &mut Canvas, frame: Rect) {
    let mut cross = BezPath::new();
    for (from, to) in [(frame.x0, frame.x1), (frame.x1, frame.x0)] {
        cross.move_to((from, frame.y0));
        cross.line_to((to, frame.y1));
    }
    let width = 0.02 + 0.05 * frame.size().min_side().min(1.0);
    canvas.path(&cross, stroke(Color::WHITE, 1.7 * width));
    canvas.path(&cross, stroke(FORBIDDEN, width));
}

#[derive(Clone, Copy, Default)]
struct Stance {
    figure: FigureForm,
    lies_down: bool,
    /// It went home before the last turn, and is drawn hollow.
    has_left: bool,
}

fn figure(canvas: &mut Canvas, at: Point, color: Color, stance: Stance) {
    let (shape, radius) = match stance.figure {
        FigureForm::Follower => (FOLLOWER, 0.115),
        FigureForm::Big => (FOLLOWER, 0.16),
        FigureForm::Pig => (PIG, 0.125),
        FigureForm::Builder => (BUILDER, 0.13),
    };
    let angle = if stance.lies_down { -std::f64::consts::FRAC_PI_2 } else { 0.0 };
    let place = Affine::translate(at.to_vec2()) * rotation(angle) * Affine::scale(radius / 100.0);
    let outline = place * BezPath::from_svg(shape).unwrap_or_default();
    if stance.has_left {
        canvas.path(&outline, stroke(INK, 0.03).faint(0.7));
        canvas.path(&outline, fill(Color::WHITE).edged(color, 0.02));
    } else {
        canvas.path(&outline, stroke(Color::WHITE, 0.036));
        canvas.path(&outline, fill(color).edged(INK, 0.009));
    }
}

/// Each player's colour, name and total, in rows under the tiles.
struct Legend {
    entries: Vec<[Lettering; 2]>,
    /// It grows with a wide board, so that it can be read when the whole picture is in view.
    scale: f64,
    column_width: f64,
    columns: usize,
}

impl Legend {
    const FONT: f64 = 0.125;
    const ROW: f64 = 0.24;
    const NAME_LEFT: f64 = 0.2;
    const GAP: f64 = 0.05;
    const LONGEST_NAME: f64 = 1.6;

    fn new(board: &PlayedBoard, names: &[String], width: f64) -> Self {
        let scale = (width / 5.0).clamp(1.0, 4.0);
        let width = width / scale;
        let entry = |(name, total): (&String, &i64)| {
            let total = Lettering::new(&total.to_string(), Weight::Bold, &board.fonts);
            let room = (width - Self::NAME_LEFT - Self::GAP - total.width * Self::FONT).min(Self::LONGEST_NAME);
            [Lettering::within(name, Weight::Regular, &board.fonts, (room / Self::FONT).max(1.0)), total]
        };
        let entries: Vec<_> = names.iter().zip(&board.totals).map(entry).collect();
        let widest = entries.iter().map(|[name, total]| (name.width + total.width) * Self::FONT).fold(0.0, f64::max);
        let column_width = (Self::NAME_LEFT + widest + 3.0 * Self::GAP).max(1.0);
        Self { entries, scale, column_width, columns: ((width / column_width) as usize).max(1) }
    }

    /// The margin beneath it grows with it.
    fn height(&self) -> f64 {
        let rows = self.entries.len().div_ceil(self.columns) as f64;
        if self.entries.is_empty() { 0.0 } else { (rows * Self::ROW + MARGIN) * self.scale - MARGIN }
    }

    fn draw(&self, canvas: &mut Canvas, corner: Point, colors: &[Color]) {
        for (index, ([name, total], &color)) in self.entries.iter().zip(colors).enumerate() {
            let (row, column) = ((index / self.columns) as f64, (index % self.columns) as f64);
            // The origin is the left end of the entry's baseline.
            let cell = Vec2::new(column * self.column_width, (row + 1.0) * Self::ROW);
            let place = Affine::translate(corner.to_vec2() + cell * self.scale) * Affine::scale(self.scale);
            let icon = place * Affine::translate((0.08, -0.04)) * Affine::scale(0.7);
            canvas.transformed(icon, |canvas| figure(canvas, Point::ZERO, color, Stance::default()));
            canvas.transformed(place, |canvas| {
                let total_left = Self::NAME_LEFT + name.width * Self::FONT + Self::GAP;
                name.draw(canvas, Point::new(Self::NAME_LEFT, 0.0), Self::FONT, fill(INK));
                total.draw(canvas, Point::new(total_left, 0.0), Self::FONT, fill(INK));
            });
        }
    }
}
