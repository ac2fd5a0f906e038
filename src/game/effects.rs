//! The general rules at work: for whom each applies, what comes of it, and carrying that out.

use super::award::{Award, Source};
use super::features::{Few, distinct};
use super::moves::{Effect, Event};
use super::network::{NodeId, Player};
use super::regions::{Scene, Search};
use super::table::Table;
use crate::model::{Audience, EventRule, Moment, State};

/// One occasion for a rule.
#[derive(Clone, Copy)]
pub(crate) struct Occasion {
    /// An index into the rulebook's events.
    pub rule: usize,
    /// Whose turn it is, unless the game has ended.
    pub mover: Option<Player>,
    /// The root of the feature that it is tried for.
    pub feature: Option<NodeId>,
    /// Where the figure stands that the mover has picked.
    pub picked: Option<NodeId>,
}

fn worth(table: &Table, root: NodeId, player: Player) -> u32 {
    table.value(root, table.state_of(root), player)
}

impl Table {
    /// The features that a rule is tried for when its moment comes, or one None if it is about none.
    pub(super) fn subjects(&self, rule: &EventRule) -> Few<Option<NodeId>> {
        match rule.when {
            _ if rule.features.is_none() => Few::from_elem(None, 1),
            Moment::Laid => distinct(self.newest_nodes().map(|node| Some(self.network.root(node)))),
            Moment::Completed => self.just_completed.iter().copied().map(Some).collect(),
            Moment::Incomplete => {
                self.network.roots().filter(|&root| self.state_of(root) == State::Incomplete).map(Some).collect()
            }
            Moment::End | Moment::Recall | Moment::Escape => self.network.roots().map(Some).collect(),
        }
    }

    #[inline]
    fn is_about(&self, rule: &EventRule, feature: Option<NodeId>) -> bool {
        rule.features.as_ref().zip(feature).is_none_or(|(choice, root)| {
            choice.with.iter().all(|mark| self.bears(root, mark))
                && self.rules_for(root).feature.is_among(&choice.kinds)
                && !choice.without.iter().any(|mark| self.bears(root, mark))
        })
    }

    /// Calls `found` each time that a rule applies on an occasion, with the player whom it is for.
    fn each_scene(
        &self,
        Occasion { rule: index, mover, feature, picked }: Occasion,
        mut found: impl FnMut(Player, Scene),
    ) {
        let rule = &self.kit.book.events[index];
        let suits = |figure: Option<NodeId>| {
            figure
                .map(|node| self.tile_of(node))
                .or(self.tiles.last())
                .is_none_or(|laid| self.kit[laid.piece].suits[index])
        };
        if !self.is_about(rule, feature) || (rule.audience != Audience::EachFigure && !suits(picked)) {
            return;
        }
        let figures = || {
            let all = feature
                .filter(|&root| !self.holders(root).is_empty())
                .into_iter()
                .flat_map(|root| self.figures_on(root));
            all.filter(|&(node, meeple)| {
                picked.is_none_or(|picked| picked == node) && self.is_named(meeple, &rule.figures)
            })
        };
        let mut offer = |player: Player, figure: Option<NodeId>| {
            let scene = Scene { player: Some(player), feature, figure, worth: Some(worth) };
            let has_figure =
                figure.is_some() || rule.figures.is_empty() || figures().any(|(_, meeple)| meeple.owner == player);
            if has_figure && self.holds(&rule.conditions, scene) {
                found(player, scene);
            }
        };
        let players = match rule.audience {
            Audience::EachFigure => {
                for (node, meeple) in figures().filter(|&(node, _)| suits(Some(node))) {
                    offer(meeple.owner, Some(node));
                }
                return;
            }
            Audience::Player => mover.iter().map(|mover| mover.0).collect(),
            Audience::OtherPlayers => {
                (0..self.ledger.players).filter(|&player| Some(Player(player)) != mover).collect()
            }
            Audience::EachPlayer => (0..self.ledger.players).collect(),
            Audience::Holders => feature.map(|root| self.majority(root)).unwrap_or_default(),
        };
        for player in players.iter() {
            offer(Player(player), picked);
        }
    }

    pub(super) fn applies(&self, occasion: Occasion) -> bool {
        let mut applies = false;
        self.each_scene(occasion, |_, _| applies = true);
        applies
    }

    /// Adds what would come of a rule on an occasion. Nothing changes, so every player is judged on the same table.
    pub fn foresee(&self, occasion: Occasion, events: &mut Vec<Event>) {
        let (book, index) = (&self.kit.book, occasion.rule);
        let rule = &book.events[index];
        self.each_scene(occasion, |player, scene| {
            events.extend(self.award(index, player, scene).map(Event::Scored));
            let mut add = |effect| events.push(Event::Ruled { rule: index, player, effect });
            for gain in &rule.gains {
                let amount = i64::from(self.measure(&gain.per, scene, None)) * i64::from(gain.each);
                if let Some(counter) = book.counter_named(&gain.counter).filter(|_| amount != 0) {
                    add(Effect::Gained { counter, amount });
                }
            }
            if let Some(title) = &rule.title
                && let Some(counter) = book.counter_named(&title.name)
            {
                add(Effect::Titled { counter, record: title.record.as_ref().map(|record| self.count(record, scene)) });
            }
            if rule.again && Some(player) == occasion.mover {
                add(Effect::Again);
            }
            for (node, meeple) in rule.send_home.iter().flat_map(|count| Search { table: self, count, scene }.figures())
            {
                add(Effect::SentHome(node, meeple));
            }
        });
    }

    fn award(&self, index: usize, player: Player, scene: Scene) -> Option<Award> {
        let (rule, mut details, mut points) = (&self.kit.book.events[index], Vec::new(), 0_i64);
        for rate in &rule.rates {
            points += i64::from(self.measure(&rate.per, scene, self.wanted(&mut details))) * i64::from(rate.points);
        }
        if let Some(times) = &rule.times {
            points = points.saturating_mul(self.factor(times, scene, self.wanted(&mut details)).into());
        }
        if points == 0 {
            return None;
        }
        let part = scene.figure.or_else(|| self.network.members(scene.feature?).min());
        let at =
            part.map(|node| self.tile_of(node)).or(self.tiles.last()).map(|laid| laid.placement.at).unwrap_or_default();
        Some(Award { player, points, source: Source::Bonus(self.kit.book.first_namesake(index)), at, details })
    }

    /// Carries out a rule, and adds what has come of it.
    fn enact(&mut self, occasion: Occasion, events: &mut Vec<Event>) {
        let first_new = events.len();
        self.foresee(occasion, events);
        if events[first_new..].iter().all(|event| event.award().is_some()) {
            return;
        }
        for mut event in events.split_off(first_new) {
            let has_happened = match &mut event {
                Event::Ruled { player, effect, .. } => self.carry_out(*player, effect),
                _ => true,
            };
            if has_happened {
                events.push(event);
            }
        }
    }

    /// Says whether anything has changed.
    fn carry_out(&mut self, player: Player, effect: &mut Effect) -> bool {
        match effect {
            Effect::Gained { counter, amount } => {
                *amount = self.ledger.add(player, *counter, *amount);
                *amount != 0
            }
            Effect::Titled { counter, record } => self.ledger.claim(player, *counter, *record),
            Effect::Again => self.ledger.earn_turn(player),
            Effect::SentHome(node, _) => self.withdraw(*node).is_some(),
        }
    }

    /// Carries out the rules of a moment, in their order.
    pub(super) fn reach(&mut self, moment: Moment, mover: Option<Player>, events: &mut Vec<Event>) {
        for position in 0..self.kit.book.at(moment).len() {
            let rule = self.kit.book.at(moment)[position];
            let general = &self.kit.book.events[rule];
            if !general.is_about_a_figure() && self.tiles.last().is_some_and(|laid| !self.kit[laid.piece].suits[rule]) {
                continue;
            }
            for feature in self.subjects(general) {
                self.enact(Occasion { rule, mover, feature, picked: None }, events);
            }
        }
    }

    /// The first rule by which a player may send a figure home at a moment.
    pub fn way_home(&self, moment: Moment, player: Player, node: NodeId) -> Option<Occasion> {
        let (book, meeple) = (&self.kit.book, self.meeple_at(node)?);
        let rules = book.at(moment).iter().filter(|&&rule| book.events[rule].whose.admits(meeple.owner, Some(player)));
        let occasion =
            |&rule| Occasion { rule, mover: Some(player), feature: Some(self.network.root(node)), picked: Some(node) };
        rules.map(occasion).find(|&occasion| {
            let rule = &book.events[occasion.rule];
            self.is_about(rule, occasion.feature) && self.is_named(meeple, &rule.figures) && self.applies(occasion)
        })
    }

    /// Every figure that a player may send home at a moment, oldest first.
    pub fn ways_home(&self, moment: Moment, player: Player) -> Vec<(NodeId, Occasion)> {
        if self.kit.book.at(moment).is_empty() {
            return Vec::new();
        }
        self.standing().filter_map(|(node, _)| Some((node, self.way_home(moment, player, node)?))).collect()
    }

    /// Sends home the figure that a player has picked. The rule counts while it still stands.
    pub fn take_home(&mut self, node: NodeId, occasion: Occasion, events: &mut Vec<Event>) {
        events.extend(self.meeple_at(node).map(|meeple| Event::Picked { rule: occasion.rule, node, meeple }));
        self.enact(occasion, events);
        self.withdraw(node);
    }
}
