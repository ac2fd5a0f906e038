//! `[pieces]` as written, and the counters that rules collect, into components.

use kurbo::Size;

use super::identity::{free_text, id};
use super::mistakes::bad_value;
use crate::diag::{Code, Diagnostic, Sink, Span};
use crate::language::Phrase;
use crate::model::*;
use crate::picture::Album;
use crate::syntax::{ShortOrLong, WrittenComponent, WrittenFace};
use crate::text::fold;

/// In millimetres.
const SIZES: std::ops::RangeInclusive<f64> = 8.0..=300.0;
const COUNTER_MM: f64 = 20.0;
/// That of the small cards which most sleeves are made for.
const CARD_MM: Size = Size::new(44.0, 68.0);
const MOST_COPIES: u32 = 1000;
const MOST_COMPONENTS: usize = 1000;
/// More would be too small to read on any card.
const LONGEST_TEXT: usize = 600;
/// For a counter of which nothing says how many a game needs.
const USUAL_STOCK: u32 = 10;

/// What a pack has that says how its counters look, and how many there are.
pub(crate) struct Collected<'a> {
    pub kinds: &'a Kinds,
    pub tiles: Vec<&'a Tile>,
    /// The pack's own events, each with where it is written.
    pub events: Vec<(&'a EventRule, Span)>,
    /// The ids of the components of what it requires.
    pub inherited: Vec<&'a str>,
}

/// Those that are declared, and then one for each counter or title that has none.
pub(crate) fn components<'a>(
    written: impl Iterator<Item = &'a (Text, WrittenComponent)>,
    pack: &Collected<'_>,
    pictures: &Album,
    diagnostics: &mut Sink,
) -> Vec<Component> {
    let mut all: Vec<Component> = Vec::new();
    for (name, table) in written {
        if all.len() == MOST_COMPONENTS {
            let message = format!("there are more than {MOST_COMPONENTS} kinds of piece");
            diagnostics.push(Diagnostic::new(Code::TooComplex, name.span, message).help("split the pack"));
            break;
        }
        if let Some(earlier) = all.iter().find(|known| known.id == fold(name)) {
            let twice =
                Diagnostic::new(Code::DuplicateId, name.span, format!("there is a piece `{}` already", earlier.id));
            diagnostics.push(twice.label(earlier.span, "first declared here").help("rename one of the two"));
            continue;
        }
        let resolved = component(name, table, pack, pictures, diagnostics);
        all.extend(diagnostics.keep(resolved));
    }
    for (rule, span) in &pack.events {
        for counter in rule.counters() {
            if all.iter().all(|known| known.id != *counter) && !pack.inherited.contains(&counter.as_str()) {
                let name = Text::new(counter.clone(), *span);
                all.extend(component(&name, &WrittenComponent::default(), pack, pictures, diagnostics));
            }
        }
    }
    all
}

fn component(
    name: &Text,
    written: &WrittenComponent,
    pack: &Collected<'_>,
    pictures: &Album,
    diagnostics: &mut Sink,
) -> Result<Component, Diagnostic> {
    let id = fold(&id(name, "a piece's id")?).into_owned();
    let kind = written.kind.unwrap_or_default();
    let (shape, size) = outline(written, kind)?;
    let is_a_title = pack.events.iter().any(|(rule, _)| rule.title.as_ref().is_some_and(|title| title.name == id));
    let count = match written.count {
        Some(count) if count.value > MOST_COPIES => {
            return Err(bad_value(count.span, "these are too many", format!("write a number up to {MOST_COPIES}")));
        }
        Some(count) => count.value,
        None if is_a_title => 1,
        None => usual_count(&id, pack),
    };
    let mut front = face(&written.front(), size, pictures, diagnostics)?;
    if front.image.is_none() && front.icon.is_none() && front.look.is_none() && front.text.is_none() {
        match pack.kinds.marks.get(&id).map(|mark| &mark.traits.emblem).filter(|emblem| !emblem.is_a_badge()) {
            Some(Emblem { icon, look, color }) => {
                (front.icon, front.look) = (icon.clone(), look.map(|look| (look, *color)))
            }
            None => front.text = Some(Phrase::Piece(id.clone(), 1).capitalised()),
        }
    }
    let back = match &written.back {
        Some(back) => Some(face(back, size, pictures, diagnostics)?),
        None => (kind != ComponentKind::Card).then(|| front.clone()),
    };
    Ok(Component { id, kind, count, shape, size, front, back, is_a_title, span: name.span })
}

/// A counter that rules collect comes once for each mark of its name.
fn usual_count(id: &str, pack: &Collected<'_>) -> u32 {
    if !pack.events.iter().any(|(rule, _)| rule.counters().any(|counter| counter == id)) {
        return 1;
    }
    let on_tile = |tile: &&Tile| tile.count as usize * tile.all_marks().filter(|mark| mark.name == id).count();
    match pack.tiles.iter().map(on_tile).sum() {
        0 => USUAL_STOCK,
        marks => usize::min(marks, MOST_COPIES as usize) as u32,
    }
}

fn outline(written: &WrittenComponent, kind: ComponentKind) -> Result<(ComponentShape, Size), Diagnostic> {
    let size = match (written.size.as_ref().map(|size| &size.value), kind) {
        (Some(&ShortOrLong::Short(side)), _) => Size::new(side, side),
        (Some(&ShortOrLong::Long([width, height])), _) => Size::new(width, height),
        (None, ComponentKind::Counter) => Size::new(COUNTER_MM, COUNTER_MM),
        (None, ComponentKind::Card) => CARD_MM,
        (None, ComponentKind::Overlay) => Size::new(TILE_MM, TILE_MM),
    };
    if let Some(given) = written.size.as_ref().filter(|_| !SIZES.contains(&size.width) || !SIZES.contains(&size.height))
    {
        let help = format!("write millimetres, from {} to {}", SIZES.start(), SIZES.end());
        return Err(bad_value(given.span, "a piece cannot have this size", help));
    }
    let is_one_number = written.size.as_ref().is_none_or(|size| matches!(size.value, ShortOrLong::Short(_)));
    match written.shape {
        Some(shape) if shape.value == ComponentShape::Round && size.width != size.height => {
            Err(bad_value(shape.span, "a round piece is as wide as it is high", "give its diameter, as in size = 30"))
        }
        Some(shape) => Ok((shape.value, size)),
        None if kind == ComponentKind::Counter && is_one_number => Ok((ComponentShape::Round, size)),
        None => Ok((ComponentShape::Rectangle, size)),
    }
}

fn face(
    written: &WrittenFace,
    size: Size,
    pictures: &Album,
    diagnostics: &mut Sink,
) -> Result<ComponentFace, Diagnostic> {
    let image = pictures.get(&written.image, diagnostics);
    if let Some(image) = image.as_ref().filter(|image| {
        (image.size.width / size.width / (image.size.height / size.height) - 1.0).abs() > 2.0 * RATIO_TOLERANCE
    }) {
        let Size { width, height } = image.size.round();
        let message =
            format!("this picture is {width} × {height}, but the piece is {} × {} mm", size.width, size.height);
        return Err(Diagnostic::new(Code::WrongAspectRatio, image.span, message)
            .help("crop it, or change `size`; as an `icon`, a picture may have any proportions"));
    }
    if let Some(text) = written.text.as_ref().filter(|text| text.chars().count() > LONGEST_TEXT) {
        let message = format!("this text has more than {LONGEST_TEXT} letters");
        return Err(bad_value(text.span, message, "shorten it, and explain the rest in `description`"));
    }
    Ok(ComponentFace {
        image: image.map(|image| image.value),
        color: written.color,
        icon: pictures.get(&written.icon, diagnostics).map(|icon| icon.value),
        look: written.look.map(|look| (look, None)),
        text: free_text(&written.text.as_ref().map(|text| text.value.clone())).map(Phrase::Text),
    })
}
