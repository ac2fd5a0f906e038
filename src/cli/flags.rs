//! Flags for the settings of the stages, which know nothing of the command line.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::syntax::{CutMarks, Duplex, Make, Offset, Orientation, Paper, Pitch, PrintSettings, Within};

/// Reads one value of an enum. The names and their help come from its schema, so a flag says what a file does.
pub(super) fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: JsonSchema + DeserializeOwned + Clone + Send + Sync + 'static,
{
    let schema = T::json_schema(&mut schemars::SchemaGenerator::default()).to_value();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let listed = |key: &str| schema[key].as_array().into_iter().flatten();
    let plain = listed("enum").map(|name| PossibleValue::new(text(name)));
    let described =
        listed("oneOf").map(|entry| PossibleValue::new(text(&entry["const"])).help(text(&entry["description"])));
    PossibleValuesParser::new(plain.chain(described)).try_map(|name| serde_json::from_value(name.to_lowercase().into()))
}

#[derive(Clone, Args)]
pub(super) struct PrintFlags {
    /// a4, letter, a3, a5, legal, tabloid, or any size such as 200x280 or 12x18in [default: a4]
    #[arg(long)]
    paper: Option<Paper>,
    /// Which way up the paper is [default: as the paper is given]
    #[arg(long, value_parser = choice::<Orientation>(), ignore_case = true)]
    orientation: Option<Orientation>,
    /// The edge of the paper that the printer cannot reach [default: 5]
    #[arg(long, value_name = "MM")]
    margin: Option<Within<0, 200>>,
    /// The same on the left alone. With a pitch, where the first label begins [default: the margin]
    #[arg(long, value_name = "MM")]
    margin_left: Option<Within<0, 200>>,
    /// The same at the top [default: the margin]
    #[arg(long, value_name = "MM")]
    margin_top: Option<Within<0, 200>>,
    /// The same on the right [default: the margin]
    #[arg(long, value_name = "MM")]
    margin_right: Option<Within<0, 200>>,
    /// The same at the bottom [default: the margin]
    #[arg(long, value_name = "MM")]
    margin_bottom: Option<Within<0, 200>>,
    /// The side of a tile [default: 45]
    #[arg(long, value_name = "MM")]
    tile_size: Option<Within<15, 500>>,
    /// How far the terrain runs on past the cut [default: 1]
    #[arg(long, value_name = "MM")]
    bleed: Option<Within<0, 10>>,
    /// White space between the tiles, beyond their bleed [default: 0]
    #[arg(long, value_name = "MM")]
    gutter: Option<Within<0, 100>>,
    /// From one label to the next, across and down, for printing on label stock
    #[arg(long, value_name = "X,Y")]
    pitch: Option<Pitch>,
    /// Round the corners of the cuts by this much [default: 0]
    #[arg(long, value_name = "MM")]
    corner_radius: Option<Within<0, 50>>,
    /// The style of the cut marks [default: ticks, or with a pitch none]
    #[arg(long, value_parser = choice::<CutMarks>(), ignore_case = true)]
    cut_marks: Option<CutMarks>,
    /// What to make [default: sheets]
    #[arg(long, value_parser = choice::<Make>(), ignore_case = true)]
    make: Option<Make>,
    /// Follow each page with its backs, for a printer that flips on this edge [default: off]
    #[arg(long, value_parser = choice::<Duplex>(), ignore_case = true, value_name = "EDGE")]
    duplex: Option<Duplex>,
    /// Move the backs right and down by this much, as a calibration page shows [default: 0,0]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    back_offset: Option<Offset>,
    /// The side of a sticker [default: 1 less than the tile]
    #[arg(long, value_name = "MM")]
    sticker_size: Option<Within<10, 500>>,
    /// The thickness of the card that a fold-over sheet wraps [default: 2]
    #[arg(long, value_name = "MM")]
    core: Option<Within<0, 20>>,
    /// The resolution of PNG pages, and of paintings in every format [default: 300]
    #[arg(long, value_name = "N")]
    dpi: Option<Within<30, 1200>>,
    /// classic, flat, ink, winter, mask, or a theme's file [default: classic]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
}

impl From<PrintFlags> for PrintSettings {
    #[rustfmt::skip]
    fn from(flags: PrintFlags) -> Self {
        let PrintFlags {
            paper, orientation, margin, tile_size, bleed, gutter, cut_marks, make, duplex, back_offset, sticker_size,
            core, dpi, theme, margin_left, margin_top, margin_right, margin_bottom, pitch, corner_radius,
        } = flags;
        Self {
            paper, orientation, margin, tile_size, bleed, gutter, cut_marks, make, duplex, back_offset, sticker_size,
            core, dpi, theme, margin_left, margin_top, margin_right, margin_bottom, pitch, corner_radius,
        }
    }
}
