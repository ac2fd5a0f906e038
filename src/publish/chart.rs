//! Charts as inline SVG. The page's style colours them.

use super::Chart;
use crate::simulate::Estimate;
use crate::text::in_markup;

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
    // A bar that is cut off misleads, so in a narrow window it shrinks, at last to nothing.
    format!(
        "<svg viewBox=\"0 0 {room} 16\" preserveAspectRatio=\"none\" height=\"16\" aria-hidden=\"true\" \
         style=\"width: clamp(0px, 100vw - 36rem, {room}px)\"><rect y=\"2\" width=\"{:.1}\" height=\"12\"/>{}</svg>",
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
    let grid = (0..=4).map(|quarter| scale * f64::from(quarter) / 4.0).map(|value| {
        let label =
            format!("<text x=\"34\" y=\"{:.1}\" text-anchor=\"end\">{:.0}%</text>", y(value) + 4.0, 100.0 * value);
        format!("<path class=\"grid\" d=\"M{left} {:.1}H{right}\"/>{label}", y(value))
    });
    let step = (right - left) / chart.columns.len().max(1) as f64;
    let columns = chart.columns.iter().enumerate().map(|(index, (label, value))| {
        let middle = left + step * (index as f64 + 0.5);
        let label = format!("<text x=\"{middle:.1}\" y=\"166\" text-anchor=\"middle\">{}</text>", in_markup(label));
        let Some(value) = value else { return label };
        let whisker = value.interval.map(|[low, high]| {
            format!("<path d=\"M{:.1} {:.1}h8m-4 0V{:.1}m-4 0h8\"/>", middle - 4.0, y(low), y(high))
        });
        format!(
            "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\"><title>{:.1}%</title></rect>{}{label}",
            middle - 0.38 * step,
            y(value.mean),
            0.76 * step,
            bottom - y(value.mean),
            100.0 * value.mean,
            whisker.unwrap_or_default()
        )
    });
    let (title, drawing) = (in_markup(&chart.title), grid.chain(columns).collect::<String>());
    format!(
        "<figure><figcaption>{title}</figcaption>\
         <svg width=\"424\" height=\"172\" viewBox=\"0 0 424 172\" role=\"img\" aria-label=\"{title}\">{drawing}</svg></figure>\n"
    )
}
