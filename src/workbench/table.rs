//! A game at the editor's table. The page keeps the moves, and they are played again for each view.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::palette::DesignView;
use super::scene::{coordinates, point_of};
use crate::boards::{self, PLAYER_NAMES};
use crate::design::{CheckedPack, TileRef};
use crate::game::*;
use crate::layout::Widths;
use crate::model::{FigureForm, Spot};
use crate::reading::Surveys;
use crate::simulate::Opponent;

const MOST_MOVES: usize = 10_000;
/// From the start tile, in spaces.
const FARTHEST: u32 = 10_000;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Play {
    /// For each player, whether the computer plays.
    computers: Vec<bool>,
    /// Shuffles the deck. Without one, tiles are laid freely.
    seed: Option<u32>,
    moves: Vec<TableMove>,
    /// The tile whose places are wanted, where there is a choice.
    holding: Option<String>,
    /// Who would lay it, when tiles are laid freely. Nobody lays scenery.
    player: Option<usize>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "is", rename_all = "kebab-case")]
enum TableMove {
    Draw,
    Lay { tile: String, at: [i32; 2], rotation: i32, player: Option<usize> },
    Deploy { node: u32, figure: String },
    Recall { node: u32 },
    Escape { node: u32 },
    Pass,
    End,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct TableView {
    /// Those that were legal, and then those that needed nobody's choice.
    moves: Vec<TableMove>,
    /// Why the next of the page's moves was not made.
    refusal: Option<String>,
    step: Step,
    /// Whose turn it is.
    player: Option<usize>,
    players: Vec<PlayerView>,
    tiles: Vec<LaidView>,
    figures: Vec<FigureView>,
    /// The tiles from which the player may choose.
    hand: Vec<DesignView>,
    holding: Option<DesignView>,
    places: Vec<PlaceView>,
    choices: Vec<ChoiceView>,
    log: Vec<String>,
    pile: usize,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Step {
    Choose,
    Place,
    Deploy,
    Escape,
    Over,
}

#[derive(Serialize, JsonSchema)]
struct PlayerView {
    name: &'static str,
    points: i64,
    /// Their figures and counters, in words.
    holds: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct LaidView {
    design: DesignView,
    /// From the tile to the table, as SVG's `matrix` takes it.
    matrix: [f64; 6],
}

#[derive(Serialize, JsonSchema)]
struct PlaceView {
    at: [i32; 2],
    rotation: i32,
    matrix: [f64; 6],
    spaces: Vec<[i32; 2]>,
}

#[derive(Serialize, JsonSchema)]
struct FigureView {
    at: [f64; 2],
    player: usize,
    name: String,
    like: FigureForm,
    lies_down: bool,
}

/// Something that could be done with a figure. One that is not legal can be tried, to hear why.
#[derive(Serialize, JsonSchema)]
struct ChoiceView {
    made: TableMove,
    at: [f64; 2],
    words: String,
    is_legal: bool,
}

/// A game, as far as its moves were legal.
pub(super) struct Sitting {
    game: Game,
    moves: Vec<TableMove>,
    refusal: Option<String>,
    is_dealt: bool,
}

impl Sitting {
    pub fn new(pack: &Arc<CheckedPack>, play: &Play) -> Result<Self, String> {
        let players = play.computers.len();
        if !(1..=PLAYER_NAMES.len()).contains(&players) || play.moves.len() > MOST_MOVES {
            return Err(format!("a game has 1 to {} players, and at most {MOST_MOVES} moves", PLAYER_NAMES.len()));
        }
        let book = Rulebook::new(std::slice::from_ref(pack)).map_err(|conflict| conflict.message.clone())?;
        let (game, opponent) = match play.seed {
            Some(seed) => {
                let deck = Deck::new(book).map_err(|error| error.to_string())?;
                let opponent = Opponent::new(&deck, players, seed.into());
                (opponent.deal(&deck), Some(opponent))
            }
            None => {
                let designs = Vec::from_iter(book.packs.iter().rev().flat_map(TileRef::all_of));
                (Game::open(Arc::new(Kit::new(book, designs)), players), None)
            }
        };
        let mut sitting = Self { game, moves: Vec::new(), refusal: None, is_dealt: opponent.is_some() };
        sitting.refusal = play.moves.iter().try_for_each(|made| sitting.make(made.clone())).err();
        while let Some(made) = sitting.forced(opponent.as_ref(), &play.computers) {
            sitting.make(sitting.written(made))?;
        }
        Ok(sitting)
    }

    fn mover(&self) -> Option<Player> {
        match self.game.phase() {
            Phase::Choose(player) | Phase::Place(player, _) | Phase::Deploy(player) | Phase::Escape(player) => {
                Some(player)
            }
            Phase::Open | Phase::Over => None,
        }
    }

    /// The computer's move, or one to which there is no alternative.
    fn forced(&self, opponent: Option<&Opponent>, computers: &[bool]) -> Option<Move> {
        let mover = self.mover()?;
        match opponent.filter(|_| computers[mover.0]) {
            Some(opponent) => opponent.choose(&self.game),
            None if matches!(self.game.phase(), Phase::Place(..)) => None,
            None => <[Move; 1]>::try_from(self.game.legal_moves()).ok().map(|[only]| only),
        }
    }

    fn piece_named(&self, name: &str) -> Option<PieceId> {
        let kit = &self.game.table().kit;
        kit.ids().find(|&id| kit[id].source.to_string() == name)
    }

    fn make(&mut self, made: TableMove) -> Result<(), String> {
        const CHANGED: &str = "the pack has changed since that move";
        let table = self.game.table();
        let node = |&node: &u32| Some(NodeId(node)).filter(|_| node < table.network.next_id().0).ok_or(CHANGED);
        let read = match &made {
            TableMove::Draw => Move::Draw,
            TableMove::Lay { at, .. } if at.iter().any(|place| place.unsigned_abs() > FARTHEST) => {
                return Err("that is off the table".into());
            }
            &TableMove::Lay { ref tile, at: [x, y], rotation, player } => Move::Lay(Laying {
                player: player.map(Player),
                piece: self.piece_named(tile).ok_or(CHANGED)?,
                placement: Placement { at: Space { x, y }, rotation: Rotation::from_degrees(rotation).ok_or(CHANGED)? },
            }),
            TableMove::Deploy { node: id, figure } => {
                Move::Deploy(node(id)?, table.kit.book.figure_named(figure).ok_or(CHANGED)?)
            }
            TableMove::Recall { node: id } => Move::Recall(node(id)?),
            TableMove::Escape { node: id } => Move::Escape(node(id)?),
            TableMove::Pass => Move::Pass,
            TableMove::End => Move::End,
        };
        match self.game.apply(read).map(drop) {
            Ok(()) => self.moves.push(made),
            Err(Illegal::Unavailable) => return Err("the player does not have that tile or figure now".into()),
            Err(illegal) => return Err(boards::why(Some(illegal), &self.game.table().kit.book).to_string()),
        }
        Ok(())
    }

    fn written(&self, made: Move) -> TableMove {
        let kit = &self.game.table().kit;
        match made {
            Move::Draw => TableMove::Draw,
            Move::Lay(Laying { player, piece, placement }) => TableMove::Lay {
                tile: kit[piece].source.to_string(),
                at: [placement.at.x, placement.at.y],
                rotation: placement.rotation.degrees(),
                player: player.map(|player| player.0),
            },
            Move::Deploy(node, figure) => {
                TableMove::Deploy { node: node.0, figure: kit.book.figure(figure).name.clone() }
            }
            Move::Recall(node) => TableMove::Recall { node: node.0 },
            Move::Escape(node) => TableMove::Escape { node: node.0 },
            Move::Pass => TableMove::Pass,
            Move::End => TableMove::End,
        }
    }

    /// The position as a board's file, with the turn finished and the game ended there.
    pub fn board(&self, name: &str) -> String {
        boards::example_board(&self.game, name)
    }

    pub fn view(self, play: &Play, widths: Widths) -> TableView {
        let (table, mover) = (self.game.table(), self.mover());
        let design = |piece: PieceId| DesignView::of(&table.kit[piece].source);
        let mut hand: Vec<PieceId> = match self.game.phase() {
            Phase::Open => table.kit.ids().collect(),
            Phase::Choose(player) => self.game.playable_hand(player).to_vec(),
            _ => Vec::new(),
        };
        hand.dedup();
        let chosen =
            play.holding.as_deref().and_then(|name| self.piece_named(name)).filter(|piece| hand.contains(piece));
        let (step, holding) = match self.game.phase() {
            Phase::Open | Phase::Choose(_) => (Step::Choose, chosen),
            Phase::Place(_, piece) => (Step::Place, Some(piece)),
            Phase::Deploy(_) => (Step::Deploy, None),
            Phase::Escape(_) => (Step::Escape, None),
            Phase::Over => (Step::Over, None),
        };
        let layer = mover.or(play.player.filter(|&player| player < self.game.players()).map(Player));
        let surveys = Surveys::of(&Vec::from_iter(table.tiles.iter().map(|laid| table.kit[laid.piece].source.clone())));
        let place_of = |node: NodeId| {
            let (laid, spot) = (table.tile_of(node), table.part(node).spot);
            let tile = &table.kit[laid.piece].source;
            let layout = surveys.trace(tile).lay_out(tile.design(), widths);
            coordinates(laid.placement.transform() * layout.map_or((0.5, 0.5).into(), |layout| point_of(&layout, spot)))
        };
        let figure = |(node, meeple): (NodeId, Meeple)| {
            let kind = table.kit.book.figure(meeple.figure);
            let lies_down = matches!(table.part(node).spot, Spot::Farm(_)) && !kind.like.is_helper();
            FigureView {
                at: place_of(node),
                player: meeple.owner.0,
                name: kind.name.clone(),
                like: kind.like,
                lies_down,
            }
        };
        let laid = |laid: &_| {
            let Laid { piece, placement, .. } = *laid;
            LaidView { design: design(piece), matrix: placement.transform().as_coeffs() }
        };
        TableView {
            step,
            player: mover.map(|player| player.0),
            players: (0..self.game.players()).map(|player| self.player(Player(player))).collect(),
            tiles: table.tiles.iter().map(laid).collect(),
            figures: table.standing().map(figure).collect(),
            hand: hand.into_iter().map(design).collect(),
            holding: holding.map(design),
            places: holding.map_or_else(Vec::new, |piece| self.places(piece, layer)),
            choices: self.choices(&place_of),
            log: self.log(),
            pile: self.game.pile().len(),
            moves: self.moves.clone(),
            refusal: self.refusal.clone(),
        }
    }

    fn player(&self, player: Player) -> PlayerView {
        let (table, awards) = (self.game.table(), self.game.history().iter().filter_map(Event::award));
        let (book, mut holds) = (&table.kit.book, Vec::new());
        for (index, figure) in book.figures.iter().enumerate().filter(|_| self.is_dealt) {
            let out =
                table.standing().filter(|&(_, it)| it == Meeple { owner: player, figure: FigureId(index) }).count();
            let stock = book.rules.figures.iter().rfind(|stock| stock.figure == figure.name && stock.count > 0);
            holds.extend(
                stock.map(|stock| {
                    crate::text::words::counted((stock.count as usize).saturating_sub(out), figure.noun())
                }),
            );
        }
        for (index, counter) in book.counters.iter().enumerate() {
            holds.extend(
                Some(table.ledger.held(player, index)).filter(|&held| held > 0).map(|held| format!("{held} {counter}")),
            );
        }
        let points =
            awards.filter(|award| award.player == player).fold(0_i64, |sum, award| sum.saturating_add(award.points));
        PlayerView { name: PLAYER_NAMES[player.0], points, holds }
    }

    /// Where a tile may go, beside those that lie there.
    fn places(&self, piece: PieceId, player: Option<Player>) -> Vec<PlaceView> {
        let (table, mut seen) = (self.game.table(), foldhash::HashSet::default());
        let (shape, laid) = (table.kit[piece].shape, table.tiles.iter().flat_map(|laid| laid.spaces()));
        let spaces = laid.flat_map(|space| space.beside().into_iter().chain([space])).chain([Space::default()]);
        let mut places = Vec::new();
        for space in spaces {
            for placement in Rotation::ALL
                .into_iter()
                .flat_map(|turn| shape.spaces().map(move |own| Placement::covering(own, space, turn)))
            {
                let (at, rotation) = ([placement.at.x, placement.at.y], placement.rotation.degrees());
                if seen.insert((at, rotation)) && table.check(Laying { player, piece, placement }).is_ok() {
                    let spaces = placement.spaces(shape).map(|space| [space.x, space.y]).collect();
                    places.push(PlaceView { at, rotation, matrix: placement.transform().as_coeffs(), spaces });
                }
            }
        }
        places
    }

    fn choices(&self, place_of: &dyn Fn(NodeId) -> [f64; 2]) -> Vec<ChoiceView> {
        let (table, Some(player)) = (self.game.table(), self.mover()) else { return Vec::new() };
        let legal = self.game.legal_moves();
        let mut moves = Vec::from_iter(legal.iter().copied().filter(|made| !matches!(made, Move::Deploy(..))));
        if matches!(self.game.phase(), Phase::Deploy(_)) {
            for figure in self.game.figures_left(player) {
                moves.extend(table.newest_nodes().map(|node| Move::Deploy(node, figure)));
            }
        }
        let choice = |made: Move| {
            let (Move::Deploy(node, _) | Move::Recall(node) | Move::Escape(node)) = made else { return None };
            Some(ChoiceView {
                made: self.written(made),
                at: place_of(node),
                words: table.spot_name(node),
                is_legal: legal.contains(&made),
            })
        };
        moves.into_iter().filter_map(choice).collect()
    }

    fn log(&self) -> Vec<String> {
        let (kit, names) = (&self.game.table().kit, PLAYER_NAMES.map(String::from));
        let (mut lines, mut mover) = (Vec::new(), Player(0));
        for event in self.game.history() {
            lines.extend(match event {
                Event::Laid(laying) => {
                    mover = laying.player.unwrap_or(mover);
                    None
                }
                Event::Scored(award) => {
                    Some(format!("{} scores {}: {}", names[award.player.0], award.points, award.reason(&kit.book)))
                }
                Event::Discarded(piece) => Some(format!("{} fits nowhere, and is discarded", kit[*piece].source)),
                Event::Ended => Some("final scoring".into()),
                other => boards::happening(other, mover, &names, &kit.book).map(|phrase| phrase.to_string()),
            });
        }
        lines
    }
}
