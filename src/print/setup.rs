//! A printer's setup: the settings with every default filled in.

use kurbo::{Insets, Size, Vec2};

use crate::diag::Error;
use crate::model::{Blank, MM_PER_INCH, TILE_MM};
use crate::syntax::{CutMarks, Duplex, Make, Offset, Orientation, Paper, Pitch, PrintSettings};

/// A butted tile runs this far under the next, since a viewer shows paper between two edges that merely meet.
pub(super) const OVERLAP: f64 = 0.25;

/// Lengths that differ by less than this are the same.
pub(super) const ROUNDING: f64 = 1e-6;

// The defaults, in millimetres.
pub(super) const MARGIN: f64 = 5.0;
const BLEED: f64 = 1.0;
const STICKER_CROP: f64 = 0.5;
const CORE: f64 = 2.0;

const DPI: f64 = 300.0;
/// The smallest sticker, as a share of the tile's side.
const LEAST_STICKER: f64 = 0.75;

/// Settings with every default filled in, and known to agree with each other.
#[derive(Debug, Clone)]
pub(crate) struct Setup {
    pub(super) paper: Size,
    pub(super) margins: Insets,
    pub(super) stock: Option<LabelStock>,
    pub(super) corner_radius: f64,
    pub(crate) tile: f64,
    pub(super) bleed: f64,
    pub(super) gutter: f64,
    pub(super) marks: CutMarks,
    pub(crate) make: Make,
    pub(super) duplex: Duplex,
    pub(super) back_offset: Vec2,
    /// How far inside its rim each tile is cut.
    pub(super) crop: f64,
    pub(super) core: f64,
    pub(crate) dpi: f64,
}

/// A sheet of labels that are cut already.
#[derive(Debug, Clone, Copy)]
pub(super) struct LabelStock {
    pub pitch: Size,
    /// From the paper's left and top edges to the first label. Where one is not given, the labels are centred.
    pub start: [Option<f64>; 2],
}

impl Setup {
    pub fn new(settings: &PrintSettings) -> Result<Self, Error> {
        let paper = settings.paper.unwrap_or(Paper::A4).0;
        let (tile, make) = (settings.tile_size.map_or(TILE_MM, |size| size.0), settings.make.unwrap_or(Make::Sheets));
        let duplex = settings.duplex.unwrap_or(if make == Make::Calibration { Duplex::Long } else { Duplex::Off });
        if duplex != Duplex::Off && matches!(make, Make::FoldOver | Make::Stickers) {
            return Err(
                Error::new("fold-over sheets and stickers are printed on one side").help("set `duplex` to `off`")
            );
        }
        let crop = if make == Make::Stickers {
            settings.sticker_size.map_or(STICKER_CROP, |size| (tile - size.0) / 2.0)
        } else {
            0.0
        };
        if !(0.0..=tile * ((1.0 - LEAST_STICKER) / 2.0)).contains(&crop) {
            return Err(Error::new("a sticker is the tile's picture with a little cropped off")
                .help(format!("set `sticker-size` to a number from {} to {tile}", LEAST_STICKER * tile)));
        }
        let given = [settings.margin_left, settings.margin_top, settings.margin_right, settings.margin_bottom];
        let [left, top, right, bottom] = given.map(|side| side.or(settings.margin).map_or(MARGIN, |margin| margin.0));
        let pitch = settings.pitch.filter(|_| matches!(make, Make::Sheets | Make::Stickers)).map(Pitch::size);
        let label = tile - 2.0 * crop;
        if pitch.is_some_and(|pitch| pitch.min_side() < label - ROUNDING) {
            return Err(Error::new(format!("labels of {label} mm would overlap at this pitch"))
                .help("`pitch` is a label's size and the gap together; for smaller labels, lower `tile-size` or `sticker-size`"));
        }
        let start = [given[0], given[1]].map(|side| side.map(|margin| margin.0));
        Ok(Self {
            stock: pitch.map(|pitch| LabelStock { pitch, start }),
            corner_radius: settings.corner_radius.map_or(0.0, |radius| radius.0),
            paper: match settings.orientation {
                None => paper,
                Some(Orientation::Portrait) => Size::new(paper.min_side(), paper.max_side()),
                Some(Orientation::Landscape) => Size::new(paper.max_side(), paper.min_side()),
            },
            margins: Insets::new(left, top, right, bottom),
            tile,
            bleed: settings.bleed.map_or(BLEED, |bleed| bleed.0),
            gutter: settings.gutter.map_or(0.0, |gutter| gutter.0),
            marks: settings.cut_marks.unwrap_or(if pitch.is_some() { CutMarks::None } else { CutMarks::Ticks }),
            make,
            duplex,
            back_offset: settings
                .back_offset
                .filter(|_| duplex != Duplex::Off)
                .map_or(Vec2::ZERO, |Offset([x, y])| Vec2::new(x.0, y.0)),
            crop,
            core: settings.core.map_or(CORE, |core| core.0),
            dpi: settings.dpi.map_or(DPI, |dpi| dpi.0),
        })
    }

    /// Refuses flags that would do nothing in this setup. A pack's table may keep settings for other jobs.
    pub fn refuse_idle_flags(&self, flags: &PrintSettings) -> Result<(), Error> {
        let needs = [
            ("--sticker-size", flags.sticker_size.is_some() && self.make != Make::Stickers, "--make stickers"),
            ("--core", flags.core.is_some() && self.make != Make::FoldOver, "--make fold-over"),
            ("--back-offset", flags.back_offset.is_some() && self.duplex == Duplex::Off, "--duplex"),
            ("--pitch", flags.pitch.is_some() && self.stock.is_none(), "--make sheets or --make stickers"),
        ];
        if flags.gutter.is_some() && self.stock.is_some() {
            return Err(
                Error::new("--gutter does nothing with a pitch").help("leave it out: the pitch includes the gap")
            );
        }
        for (flag, is_idle, needed) in needs {
            if is_idle {
                return Err(
                    Error::new(format!("{flag} does nothing without {needed}")).help("add that, or leave it out")
                );
            }
        }
        Ok(())
    }

    pub fn has_backs(&self) -> bool {
        self.duplex != Duplex::Off || self.make == Make::FoldOver
    }

    /// The pixels to a tile's side.
    pub fn side_pixels(&self) -> f64 {
        self.tile * self.dpi / MM_PER_INCH
    }

    /// The millimetres to one side. A piece keeps its size, whatever that of the tiles.
    pub(super) fn scale(&self, blank: Blank) -> f64 {
        if matches!(blank, Blank::Tile(_)) { self.tile } else { TILE_MM }
    }

    /// How far past its rim a picture must be painted, in sides. Butted tiles need a little, to overlap by.
    pub(super) fn art_bleed(&self, blank: Blank) -> f64 {
        self.bleed.max(OVERLAP) / self.scale(blank)
    }
}
