//! Charts as inline SVG. The page's style colours them.

use super::Chart;
use crate::simulate::Estimate;
use crate::text::in_markup;

/// How much of its place a column fills.
const COLUMN_SHARE: f64 = 0.76;

/// A scale with room for every whisker.
pub(super) fn scale(values: impl Iterator<Item = Estimate>) -> f64 {
    values.map(|value| value.interval.map_or(value.mean, |[_, high]| high)).fold(0.0, f64::max)
}

/// One bar, with a whisker for its interval.
pub(super) fn bar(value: Estimate, scale: f64) -> String {
    const WIDTH: f64 = 180.0;
    let x = |value: f64| (value / scale.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0) * WIDTH;
    let whisker =
        value.interval.map(|[low, high]| format!("<path d=\"M{:.1} 3v10m0 -5H{:.1}m0 -5v10\"/>", x(low), x(high)));
    let room = WIDTH + 2.0;
    format!(
        "<svg class=\"bar\" viewBox=\"0 0 {room} 16\" preserveAspectRatio=\"none\" width=\"{room}\" height=\"16\" \
         aria-hidden=\"true\"><rect y=\"2\" width=\"{:.1}\" height=\"12\"/>{}</svg>",
        x(value.mean),
        whisker.unwrap_or_default()
    )
}

pub(super) fn columns(chart: &Chart) -> String {
    let (left, right, top, bottom) = (40.0, 420.0, 10.0, 150.0);
    let highest = scale(chart.columns.iter().filter_map(|(_, value)| *value));
    // The top of the scale is the next multiple of 20%, so that its quarters are round.
    let scale = (highest * 5.0).ceil().max(1.0) / 5.0;
    let y = |value: f64| bottom - (bottom - top) * value / scale;
    let mut drawing = String::new();
    for quarter in 0..=4 {
        let value = scale * f64::from(quarter) / 4.0;
        let (line, baseline, percent) = (y(value), y(value) + 4.0, 100.0 * value);
        drawing += &format!("<path class=\"grid\" d=\"M{left} {line:.1}H{right}\"/>");
        drawing += &format!("<text x=\"34\" y=\"{baseline:.1}\" text-anchor=\"end\">{percent:.0}%</text>");
    }
    let step = (right - left) / chart.columns.len().max(1) as f64;
    for (index, (label, value)) in chart.columns.iter().enumerate() {
        let middle = left + step * (index as f64 + 0.5);
        if let Some(Estimate { mean, interval }) = *value {
            let (width, height, percent) = (COLUMN_SHARE * step, bottom - y(mean), 100.0 * mean);
            let (x, top) = (middle - width / 2.0, y(mean));
            drawing += &format!("<rect x=\"{x:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height:.1}\">");
            drawing += &format!("<title>{percent:.1}%</title></rect>");
            if let Some([low, high]) = interval {
                drawing += &format!("<path d=\"M{:.1} {:.1}h8m-4 0V{:.1}m-4 0h8\"/>", middle - 4.0, y(low), y(high));
            }
        }
        drawing += &format!("<text x=\"{middle:.1}\" y=\"166\" text-anchor=\"middle\">{}</text>", in_markup(label));
    }
    let title = in_markup(&chart.title);
    format!(
        "<figure><figcaption>{title}</figcaption>\
         <svg width=\"424\" height=\"172\" viewBox=\"0 0 424 172\" role=\"img\" aria-label=\"{title}\">{drawing}</svg></figure>\n"
    )
}
