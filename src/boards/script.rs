//! A board file, with its players, tiles and spots looked up.

use std::collections::HashMap;

use crate::design::TileRef;
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::game::{Placement, Player, Rotation, Rulebook, Space};
use crate::model::{Figure, Spot, Text};
use crate::resolve::free_text;
use crate::syntax::{Expected, WrittenBoard, WrittenTurn};
use crate::text::{fold, quoted, words};

const MAX_PLAYERS: usize = 12;
/// The tiles that a misspelt name is compared with. Every turn of a long board may have one.
const MOST_COMPARED: usize = 500;

/// A board that is ready to be played.
pub(crate) struct Script {
    pub(super) name: String,
    pub(super) description: Option<String>,
    pub(super) players: Vec<String>,
    pub(super) turns: Vec<ScriptedTurn>,
    pub(super) expect: Option<Totals>,
}

/// Points, one number for each player.
pub(super) type Totals = Spanned<Vec<u64>>;

pub(super) struct ScriptedTurn {
    /// None for scenery.
    pub player: Option<Player>,
    pub tile: TileRef,
    pub placement: Placement,
    /// Where `at` is written.
    pub span: Span,
    pub figure: Option<Spanned<(Spot, Figure)>>,
    /// Which tile lies there is known only in play, so the name is looked up then.
    pub escape: Option<(Spanned<Space>, Text)>,
    pub expect: Option<Totals>,
    pub note: Option<String>,
}

impl Script {
    /// `name` is the title for a board that gives none.
    pub fn resolve(
        written: &WrittenBoard,
        turns: &[Spanned<WrittenTurn>],
        name: &str,
        book: &Rulebook,
        errors: &mut Sink,
    ) -> Option<Self> {
        let players = errors.keep(players(&written.players))?;
        let mut tiles: HashMap<String, Vec<TileRef>> = HashMap::new();
        for tile in book.packs.iter().flat_map(TileRef::all_of) {
            tiles.entry(fold(&tile.tile().id).into_owned()).or_default().push(tile);
        }
        let names = Names { players: &players, tiles, book };
        let turns: Vec<Option<ScriptedTurn>> = turns.iter().map(|turn| errors.keep(names.turn(turn))).collect();
        let expect = errors.keep(names.totals(&written.expect))?;
        let turns = turns.into_iter().collect::<Option<_>>()?;
        let name = free_text(&written.name).unwrap_or_else(|| name.to_owned());
        Some(Self { name, description: free_text(&written.description), players, turns, expect })
    }
}

fn players(written: &[Text]) -> Result<Vec<String>, Diagnostic> {
    for (index, name) in written.iter().enumerate() {
        let bad = |message: String| Diagnostic::new(Code::BadValue, name.span, message);
        if index == MAX_PLAYERS {
            return Err(bad(format!("a board has at most {MAX_PLAYERS} players")).help("leave some out"));
        }
        if name.trim().is_empty() {
            return Err(bad("a player needs a name".into()).help("write a colour, such as \"red\""));
        }
        if let Some(earlier) = written[..index].iter().find(|earlier| fold(earlier) == fold(name)) {
            return Err(bad(format!("two players are called `{}`", name.trim()))
                .label(earlier.span, "the first")
                .help("rename one of them; letter case does not count"));
        }
    }
    Ok(written.iter().map(|name| name.trim().to_owned()).collect())
}

/// Finds what a name stands for on a tile. A spring or lake that nobody can hold stands for its one river.
pub(super) fn spot_named(tile: &TileRef, name: &Text, book: &Rulebook) -> Result<Spot, Diagnostic> {
    let design = tile.design();
    let spots = design.spot_names();
    let can_be_held = |spot| book.features[book.feature_index(&design.feature_at(spot))].can_be_held();
    let usual_names = |wanted: &dyn Fn(Spot) -> bool| -> Vec<&String> {
        spots.iter().filter(|(spot, _)| wanted(*spot)).map(|(_, names)| &names[0]).collect()
    };
    let wanted = name.split(':').map(fold).collect::<Vec<_>>().join(":");
    let Some(&(spot, _)) = spots.iter().find(|(_, names)| names.iter().any(|known| fold(known) == wanted)) else {
        let unknown = Diagnostic::new(Code::UnknownName, name.span, format!("`{tile}` has no `{}`", name.trim()));
        let kind = wanted.split(':').next().unwrap_or_default();
        let alike = usual_names(&|spot| design.feature_at(spot).name() == kind);
        if !alike.is_empty() {
            return Err(unknown.help(format!("name it as it is before the tile is turned: {}", words::choices(alike))));
        }
        let all: Vec<&String> = spots.iter().flat_map(|(_, names)| names).collect();
        return Err(unknown.suggest(name, &all, || format!("write {}", words::choices(usual_names(&|_| true)))));
    };
    if can_be_held(spot) {
        return Ok(spot);
    }
    match design.rivers_ending_at(spot)[..] {
        [] => Ok(spot),
        [river] => Ok(river),
        ref rivers => {
            let message = format!("`{}` ends several rivers, so it does not say which", name.trim());
            let choices = words::choices(usual_names(&|spot| rivers.contains(&spot)));
            Err(Diagnostic::new(Code::UnknownName, name.span, message).help(format!("write {choices}")))
        }
    }
}

struct Names<'a> {
    players: &'a [String],
    /// By folded id, which several packs may share.
    tiles: HashMap<String, Vec<TileRef>>,
    book: &'a Rulebook,
}

impl Names<'_> {
    fn player(&self, name: &Text) -> Result<Player, Diagnostic> {
        self.players.iter().position(|known| fold(known) == fold(name)).map(Player).ok_or_else(|| {
            Diagnostic::new(Code::UnknownName, name.span, format!("there is no player `{}`", name.trim())).suggest(
                name,
                self.players,
                || format!("add {} to `players` under [board]", quoted(name.trim())),
            )
        })
    }

    fn totals(&self, written: &Option<Expected>) -> Result<Option<Totals>, Diagnostic> {
        let Some(written) = written else { return Ok(None) };
        let mut totals = vec![None; self.players.len()];
        for (name, points) in &written.0 {
            let player = self.player(name).map_err(Diagnostic::with_bare_replacement)?;
            if totals[player.0].replace(u64::from(*points)).is_some() {
                return Err(Diagnostic::new(Code::BadValue, name.span, "this player is given twice")
                    .help("letter case does not count: remove one"));
            }
        }
        Ok(Some(Spanned::new(totals.into_iter().map(Option::unwrap_or_default).collect(), written.span)))
    }

    fn tile(&self, name: &Text) -> Result<TileRef, Diagnostic> {
        let (pack, id) = name.split_once('/').map_or((None, name.as_str()), |(pack, id)| (Some(pack.trim()), id));
        let is_meant = |known: &str| pack.is_none_or(|pack| fold(pack) == fold(known));
        let namesakes = self.tiles.get(&*fold(id)).map_or(&[][..], Vec::as_slice);
        let unknown = |message: String| Diagnostic::new(Code::UnknownName, name.span, message);
        let packs = || self.book.packs.iter().filter(|pack| is_meant(&pack.about.id));
        match namesakes.iter().filter(|tile| is_meant(&tile.pack.about.id)).collect::<Vec<_>>()[..] {
            [tile] => Ok(tile.clone()),
            [] if !namesakes.is_empty() => Err(unknown(format!("there is no tile `{}`", name.trim()))
                .help(format!("did you mean {}?", words::choices(namesakes)))
                .help("a pack's tiles are on this board only if `packs` names it, or one that requires it")),
            [] if packs().next().is_none() => {
                let present = words::and(self.book.packs.iter().map(|pack| format!("`{}`", pack.about.id)));
                Err(unknown(format!("no pack of this board has the id `{}`", pack.unwrap_or_default()))
                    .help(format!("it is played with {present}; add any other to `packs` under [board]")))
            }
            [] => {
                let spelled =
                    |tile: TileRef| if pack.is_some() { tile.to_string() } else { tile.tile().id.value.clone() };
                let known: Vec<String> = packs().flat_map(TileRef::all_of).take(MOST_COMPARED).map(spelled).collect();
                let listing = || "`tilewright show PACK` lists the tiles of a pack".into();
                Err(unknown(format!("there is no tile `{}`", name.trim())).suggest(name, &known, listing))
            }
            ref several => Err(unknown(format!("several packs have a tile `{}`", id.trim()))
                .help(format!("write {}", words::choices(several)))),
        }
    }

    fn turn(&self, written: &Spanned<WrittenTurn>) -> Result<ScriptedTurn, Diagnostic> {
        let tile = self.tile(&written.tile)?;
        let id = tile.tile().id.value.clone();
        self.turn_with(tile, written).map_err(|error| error.on_tile(Some(&id)))
    }

    fn turn_with(&self, tile: TileRef, written: &WrittenTurn) -> Result<ScriptedTurn, Diagnostic> {
        let player = written.player.as_ref().map(|name| self.player(name)).transpose()?;
        let figure_span = written.meeple.as_ref().map(|name| name.span);
        if let Some(span) = figure_span.or(written.escape.as_ref().map(|escape| escape.span))
            && player.is_none()
        {
            let message = "a turn without a player is scenery, and moves no figure";
            return Err(Diagnostic::new(Code::BadValue, span, message).help("add a line such as player = \"red\""));
        }
        if let (Some(figure), None) = (written.figure, &written.meeple) {
            return Err(Diagnostic::new(Code::BadValue, figure.span, "this turn does not say where the figure goes")
                .help("add a line such as meeple = \"city:N\""));
        }
        let figure = written.meeple.as_ref().map(|name| {
            let figure = written.figure.map(|figure| figure.value).unwrap_or_default();
            Ok(Spanned::new((spot_named(&tile, name, self.book)?, figure), name.span))
        });
        Ok(ScriptedTurn {
            player,
            placement: Placement { at: written.at.value.into(), rotation: rotation(written.rotation)? },
            span: written.at.span,
            figure: figure.transpose()?,
            escape: (written.escape.as_ref())
                .map(|escape| (Spanned::new(escape.at.value.into(), escape.at.span), escape.from.clone())),
            expect: self.totals(&written.expect)?,
            note: free_text(&written.note),
            tile,
        })
    }
}

fn rotation(written: Option<Spanned<i32>>) -> Result<Rotation, Diagnostic> {
    let Some(degrees) = written else { return Ok(Rotation::default()) };
    Rotation::from_degrees(degrees.value).ok_or_else(|| {
        let wrong = Diagnostic::new(Code::BadValue, degrees.span, "`rotation` is 0, 90, 180 or 270 degrees, clockwise");
        let as_quarters = Some(degrees.value * 90).filter(|_| degrees.abs() < 4);
        match Rotation::from_degrees(as_quarters.unwrap_or(degrees.value).rem_euclid(360)) {
            Some(meant) => {
                wrong.help(format!("did you mean {}?", meant.degrees())).replace_with(meant.degrees().to_string())
            }
            None => wrong.help("a tile lies square on the table: write one of those"),
        }
    })
}
