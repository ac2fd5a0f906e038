//! A simulation as answers to a designer's questions.

use super::chart::scale;
use super::headlines::headlines;
use super::image::{Image, Prominence, Subject};
use super::{Article, Block, Chart, DataTable, Inline, TableCell, number, text};
use crate::design::TileRef;
use crate::simulate::{Estimate, FeatureFindings, Findings, HandFindings, Simulation, Usage};
use crate::text::words::{self, capitalised, counted, plural};

/// Longer lists are cut short; the JSON has them whole.
const MOST_ROWS: usize = 10;
/// Larger features share the last column of a chart.
const LARGEST_SIZE: u32 = 12;

/// A tile that is not among the `pictured` is only named.
pub(crate) fn playtest_article(simulation: &Simulation, pictured: &[TileRef]) -> Article {
    let Simulation { settings, findings, .. } = simulation;
    let start = match &findings.start {
        Some(_) if findings.start_tiles > 1 => format!("a tableau of {} tiles", findings.start_tiles),
        start => start.as_deref().unwrap_or("the first tile drawn").to_owned(),
    };
    let stacks = match findings.stacked_tiles {
        0 => String::new(),
        tiles => format!(", draws {} before the pile", counted(tiles, "stacked tile")),
    };
    let introduction = format!(
        "{} with seed {}, played by {}. Brackets give 95% confidence intervals. \
         A game starts with {start}{stacks}, and has {} turns and {} points.",
        counted(settings.games as usize, "game"),
        settings.seed,
        settings.describe_players(),
        amount(findings.turns),
        amount(findings.points),
    );
    let mut blocks = Vec::from_iter(Block::list(headlines(simulation)));
    if !findings.left_out.is_empty() {
        let rules = words::and(&findings.left_out);
        blocks.push(Block::paragraph(format!("Played by hand, and so left out of every figure here: {rules}.")));
    }
    blocks.push(Block::paragraph(introduction));
    if settings.paired {
        blocks.extend(changes(simulation));
    }
    blocks.extend(discards(findings, pictured));
    blocks.extend(features(findings));
    blocks.extend(points(simulation));
    blocks.extend(usage(findings));
    blocks.extend(holes(findings));
    blocks.extend(findings.hands.iter().flat_map(hand));
    if !settings.paired {
        blocks.extend(changes(simulation));
    }
    Article { title: format!("Playtest of {}", words::and(&findings.packs)), language: Default::default(), blocks }
}

/// With as many decimals as show the width of the interval.
fn spelled(value: Estimate, factor: f64, unit: &str, sign: &str) -> String {
    let width = value.interval.map_or(1.0, |[low, high]| (high - low) * factor);
    let decimals = if width == 0.0 { 1 } else { (0.7 - libm::log10(width)).ceil().clamp(1.0, 3.0) as usize };
    let digits = |number: f64| words::decimal(number * factor, decimals, sign);
    let mean = digits(value.mean);
    match value.interval {
        None => format!("{mean}{unit}"),
        Some([low, high]) if low == high => format!("{mean}{unit} (always)"),
        Some([low, high]) => format!("{mean}{unit} ({} to {})", digits(low), digits(high)),
    }
}

fn amount(value: Estimate) -> String {
    spelled(value, 1.0, "", "")
}

fn share(value: Estimate) -> String {
    spelled(value, 100.0, "%", "")
}

fn or_dash(value: Option<Estimate>, spell: fn(Estimate) -> String) -> TableCell {
    number(value.map_or_else(|| "-".into(), spell))
}

fn section(heading: impl Into<String>, remark: String, rest: impl IntoIterator<Item = Block>) -> Vec<Block> {
    let is_empty = |block: &Block| matches!(block, Block::Table(table) if table.rows.is_empty());
    let rest = rest.into_iter().filter(|block| !is_empty(block));
    [Block::heading(heading), Block::paragraph(remark)].into_iter().chain(rest).collect()
}

fn cut_short(all: usize, noun: &str) -> Option<Block> {
    if all <= MOST_ROWS {
        return None;
    }
    let rest = counted(all - MOST_ROWS, &format!("rarer {noun}"));
    Some(Block::paragraph(format!("The JSON report also lists {rest}.")))
}

fn discards(findings: &Findings, pictured: &[TileRef]) -> Vec<Block> {
    let discarded: Vec<_> = findings.tiles.iter().filter(|tile| tile.discarded.mean > 0.0).collect();
    let scale = scale(discarded.iter().map(|tile| tile.discarded));
    let rows = discarded.iter().take(MOST_ROWS).map(|tile| {
        let image = |shown: &TileRef| {
            let image = Image::new(tile.tile.clone(), format!("The tile {shown}"), Subject::Tile(shown.clone()));
            Inline::Picture(image.shown_as(Prominence::Cell))
        };
        let picture =
            TableCell::Text(pictured.iter().filter(|shown| shown.to_string() == tile.tile).map(image).collect());
        vec![picture, text(&tile.tile), number(share(tile.discarded)), TableCell::Bar { value: tile.discarded, scale }]
    });
    let remark = format!(
        "A tile that fits nowhere is discarded: {} a game. {} of {} always found a place.",
        amount(findings.discards),
        findings.tiles.len() - discarded.len(),
        counted(findings.tiles.len(), "design")
    );
    let table = Block::Table(DataTable::new(&["", "Tile", "Discarded when drawn", ""], rows));
    section("Which tiles are discarded?", remark, [table].into_iter().chain(cut_short(discarded.len(), "design")))
}

fn features(findings: &Findings) -> Vec<Block> {
    let rows = findings.features.iter().map(|found| {
        vec![
            text(&found.feature),
            number(amount(found.count)),
            number(share(found.completed)),
            or_dash(found.completed_size, amount),
            or_dash(found.incomplete_size, amount),
            number(found.sizes.last().map_or_else(|| "-".into(), |largest| largest.size.to_string())),
        ]
    });
    let head = ["Feature", "In a game", "Completed", "Size, completed", "Size, incomplete", "Largest"];
    let charts = findings.features.iter().filter(|found| !found.sizes.is_empty()).map(sizes);
    let remark =
        "Every feature counts, held or not. Sizes are in spaces, and the largest is of those completed.".into();
    section("What gets completed?", remark, [Block::Table(DataTable::new(&head, rows))].into_iter().chain(charts))
}

fn sizes(found: &FeatureFindings) -> Block {
    let total: u64 = found.sizes.iter().map(|alike| alike.count).sum();
    let column = |size: u32| {
        let count: u64 =
            found.sizes.iter().filter(|alike| size == LARGEST_SIZE.min(alike.size)).map(|alike| alike.count).sum();
        let label = if size == LARGEST_SIZE { format!("{size}+") } else { size.to_string() };
        (label, Some(Estimate { mean: count as f64 / total as f64, interval: None }))
    };
    let title = format!("Completed {} by their spaces", plural(&found.feature));
    Block::Chart(Chart { title, columns: (1..=LARGEST_SIZE).map(column).collect() })
}

fn points(Simulation { settings, findings, .. }: &Simulation) -> Vec<Block> {
    let scale = scale(findings.sources.iter().map(|source| source.points));
    let sources = findings.sources.iter().map(|source| {
        let bar = TableCell::Bar { value: source.points, scale };
        vec![text(&source.source), number(amount(source.points)), number(share(source.share)), bar]
    });
    let seats = findings.seats.iter().zip(&settings.players).enumerate().map(|(index, (seat, strategy))| {
        vec![text(format!("{}, {}", index + 1, strategy.name())), number(amount(seat.points)), number(share(seat.wins))]
    });
    let tables = [
        DataTable::new(&["Source", "Points in a game", "Share", ""], sources),
        DataTable::new(&["Player", "Points", "Wins or ties"], seats),
    ];
    let remark = "These are the points of all the players together, with final scoring.".into();
    section("Where do the points come from?", remark, tables.map(Block::Table))
}

fn usage(findings: &Findings) -> Vec<Block> {
    if findings.rules.is_empty() && findings.figures.len() < 2 {
        return Vec::new();
    }
    let table = |head: &[&str], all: &[Usage]| {
        Block::Table(DataTable::new(head, all.iter().map(|used| vec![text(&used.name), number(amount(used.count))])))
    };
    let tables = [
        table(&["Rule", "Turns in a game"], &findings.rules),
        table(&["Figure", "Times set in a game"], &findings.figures),
    ];
    let remark = "A rule counts in each turn in which something comes of it. Final scoring is one turn.".into();
    section("Which rules and figures are used?", remark, tables)
}

fn holes(findings: &Findings) -> Vec<Block> {
    let scale = scale(findings.holes.iter().map(|hole| hole.count));
    let rows = findings.holes.iter().take(MOST_ROWS).map(|hole| {
        let sides: Vec<&str> = hole.sides.iter().map(|side| side.as_deref().unwrap_or("any")).collect();
        vec![text(sides.join(", ")), number(amount(hole.count)), TableCell::Bar { value: hole.count, scale }]
    });
    let remark = format!(
        "A game ends with {} empty spaces that no square tile of these packs matches. \
         A new tile with such edges would fill them.",
        amount(findings.dead_holes)
    );
    let table = Block::Table(DataTable::new(&["Edges, clockwise", "In a game", ""], rows));
    section("Which holes can no tile fill?", remark, [table].into_iter().chain(cut_short(findings.holes.len(), "kind")))
}

fn hand(found: &HandFindings) -> Vec<Block> {
    let first = found.first_turn.map(|turn| format!(", first in turn {}", amount(turn))).unwrap_or_default();
    let played = found.played.map_or_else(
        || "None are dealt to this many players.".into(),
        |played| format!("{} of those dealt are played.", share(played)),
    );
    let remark = format!("There is a place for one in {} of the games{first}. {played}", share(found.ever_playable));
    let heading = format!("When can {} be played?", found.name);
    let is_always = |wanted: f64| found.playable.iter().flatten().all(|share| share.mean == wanted);
    if is_always(1.0) {
        return section(heading, format!("There was a place for one in every turn of every game. {played}"), []);
    }
    if is_always(0.0) {
        return section(heading, "There was no place for one in any turn of any game.".into(), []);
    }
    let stage = |index: usize| 100 * index / found.playable.len();
    let stages = || found.playable.iter().copied().enumerate();
    let rows = stages()
        .map(|(index, value)| vec![text(format!("{}% to {}%", stage(index), stage(index + 1))), or_dash(value, share)]);
    let columns = stages().map(|(index, value)| (format!("{}%", stage(index + 1)), value)).collect();
    let chart = Chart { title: "Turns with a place, by how much of the pile is drawn".into(), columns };
    let table = DataTable::new(&["Pile drawn", "Turns with a place"], rows);
    section(heading, remark, [Block::Chart(chart), Block::Table(table)])
}

fn changes(Simulation { settings, baseline, changes, .. }: &Simulation) -> Vec<Block> {
    let Some(baseline) = baseline else { return Vec::new() };
    let rows = changes.iter().map(|change| {
        let (factor, unit) = if change.what.key.is_a_share() { (100.0, "%") } else { (1.0, "") };
        let cell = |value, sign| number(spelled(value, factor, unit, sign));
        let verdict = match change.difference {
            difference if !difference.is_significant() => "",
            difference if difference.mean > 0.0 => "higher",
            _ => "lower",
        };
        let measure = text(capitalised(&change.what.words));
        vec![measure, cell(change.before, ""), cell(change.after, ""), cell(change.difference, "+"), text(verdict)]
    });
    let remark = "A change is called higher or lower only where its interval leaves out 0.";
    if settings.paired {
        let table = DataTable::new(&["Measure", "The other", "This one", "Change", ""], rows);
        let remark = format!("Both versions were played on the same shuffles. {remark}");
        return section("What changes against the other version?", remark, [Block::Table(table)]);
    }
    let table = DataTable::new(&["Measure", "Alone", "With the rest", "Change", ""], rows);
    section(
        format!("What changes against {} alone?", words::and(&baseline.packs)),
        remark.into(),
        [Block::Table(table)],
    )
}
