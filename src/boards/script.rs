//! A board file, with its players, tiles and spots looked up.

use std::collections::HashMap;

use crate::design::TileRef;
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::game::{FigureId, MAX_TILES, Placement, Player, Rotation, Rulebook, Space};
use crate::model::{Spot, Text};
use crate::resolve::{degrees, free_text};
use crate::syntax::{Expected, WrittenBoard, WrittenDeparture, WrittenRefusal, WrittenTurn};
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
pub(super) type Totals = Spanned<Vec<i64>>;

/// Where a figure is taken from. Which tile lies there is known only in play, so the name is looked up then.
pub(super) type Departure = (Spanned<Space>, Text);

pub(super) struct ScriptedTurn {
    /// None for scenery.
    pub player: Option<Player>,
    pub tile: TileRef,
    pub placement: Placement,
    /// Where `at` is written.
    pub span: Span,
    pub figure: Option<Spanned<(Spot, FigureId)>>,
    pub recall: Option<Departure>,
    pub escape: Option<Departure>,
    pub expect: Option<Totals>,
    pub again: Option<Spanned<bool>>,
    /// That it must be refused, and by the rule with which name.
    pub illegal: Option<Spanned<Option<String>>>,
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
        errors.keep(check_length(turns, book))?;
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

/// A count may look at the whole table, and a turn that is to be refused is tried on a copy of it.
fn check_length(turns: &[Spanned<WrittenTurn>], book: &Rulebook) -> Result<(), Diagnostic> {
    match turns.get(MAX_TILES) {
        Some(turn) if book.rules.may_look_far() || turns.iter().any(|turn| turn.illegal.is_some()) => {
            let message = format!("a board with events, counts or illegal turns has at most {MAX_TILES} turns");
            Err(Diagnostic::new(Code::TooComplex, turn.span, message).help("make several boards of it"))
        }
        _ => Ok(()),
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
    let can_be_held = |spot| book.features[book.feature_index(&design.feature_at(spot))].can_be_held;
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
            if totals[player.0].replace(*points).is_some() {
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
                let listing =
                    || "name another, or delete the example; `tilewright show PACK` lists a pack's tiles".into();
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
        check_keys(written)?;
        let figure = written.meeple.as_ref().map(|name| {
            let figure = written.figure.as_ref().map(|figure| self.figure(figure)).transpose()?;
            Ok(Spanned::new((spot_named(&tile, name, self.book)?, figure.unwrap_or_default()), name.span))
        });
        let departure =
            |from: &Spanned<WrittenDeparture>| (Spanned::new(from.at.value.into(), from.at.span), from.from.clone());
        let rotation = Rotation::from_degrees(degrees(written.rotation)?).unwrap_or_default();
        Ok(ScriptedTurn {
            player,
            placement: Placement { at: written.at.value.into(), rotation },
            span: written.at.span,
            figure: figure.transpose()?,
            recall: written.recall.as_ref().map(departure),
            escape: written.escape.as_ref().map(departure),
            expect: self.totals(&written.expect)?,
            again: written.again,
            illegal: self.refusal(&written.illegal)?,
            note: free_text(&written.note),
            tile,
        })
    }

    fn figure(&self, name: &Text) -> Result<FigureId, Diagnostic> {
        self.book.figure_named(&fold(name)).ok_or_else(|| {
            let known: Vec<&String> = self.book.figures.iter().map(|figure| &figure.name).collect();
            let unknown = Diagnostic::new(Code::BadValue, name.span, format!("`figure` cannot be `{}`", name.value));
            unknown.suggest(name, &known, || format!("write {}", words::choices(&known)))
        })
    }

    fn refusal(
        &self,
        written: &Option<Spanned<WrittenRefusal>>,
    ) -> Result<Option<Spanned<Option<String>>>, Diagnostic> {
        let Some(Spanned { value, span }) = written else { return Ok(None) };
        let name = match value {
            WrittenRefusal::Any(is_illegal) => return Ok(is_illegal.then_some(Spanned::new(None, *span))),
            WrittenRefusal::By(name) => name,
        };
        let known: Vec<&String> = self.book.bans.iter().map(|&rule| &self.book.events[rule].name).collect();
        match known.iter().find(|known| fold(known) == fold(name)) {
            Some(&known) => Ok(Some(Spanned::new(Some(known.clone()), *span))),
            None => {
                let message = format!("no rule called `{}` makes a move illegal", name.trim());
                let help = || {
                    format!("write {}", words::choices(known.iter().map(|name| quoted(name)).chain(["true".into()])))
                };
                Err(Diagnostic::new(Code::UnknownName, *span, message).suggest(name, &known, help))
            }
        }
    }
}

/// Whether the keys of a turn go together.
fn check_keys(written: &WrittenTurn) -> Result<(), Diagnostic> {
    let bad = |span, message: &str, help: &str| Err(Diagnostic::new(Code::BadValue, span, message).help(help));
    let meeple = written.meeple.as_ref().map(|name| name.span);
    let [recall, escape] = [&written.recall, &written.escape].map(|from| from.as_ref().map(|from| from.span));
    if let (Some(span), None) = (meeple.or(recall).or(escape), &written.player) {
        return bad(
            span,
            "a turn without a player is scenery, and moves no figure",
            "add a line such as player = \"red\"",
        );
    }
    if let (Some(figure), None) = (&written.figure, meeple) {
        return bad(
            figure.span,
            "this turn does not say where the figure goes",
            "add a line such as meeple = \"city:N\"",
        );
    }
    if let (Some(span), Some(_)) = (recall, meeple) {
        return bad(span, "a figure is recalled in place of setting one", "remove `recall` or `meeple`");
    }
    let is_illegal =
        written.illegal.as_ref().is_some_and(|illegal| !matches!(illegal.value, WrittenRefusal::Any(false)));
    match written.expect.as_ref().map(|points| points.span).or(written.again.map(|again| again.span)) {
        Some(span) if is_illegal => bad(span, "nothing comes of a turn that is refused", "remove this, or `illegal`"),
        _ => Ok(()),
    }
}
