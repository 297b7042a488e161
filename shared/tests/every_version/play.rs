//! The one helper behind every scripted test.

use std::sync::Arc;

use clash_shared::{
    fight::{Body, Event, EventKind, Fight, Run, Setup},
    input::Input,
    ruleset::{Fighter, FighterIndex, Move, Ruleset},
    units::{PIXEL, px},
};

/// No script waits longer than this for something to happen.
const PATIENCE_TICKS: u32 = 20_000;

/// A fighter's id.
pub type Who = &'static str;

pub const KNIGHT: Who = "knight";
pub const NINJA: Who = "ninja";
pub const MAGE: Who = "mage";
pub const GRUNT: Who = "grunt";
pub const DASHER: Who = "dasher";
pub const STICK: Who = "stick";
pub const BRUTE: Who = "brute";
pub const THROWER: Who = "thrower";
pub const MACHETE: Who = "machete";

pub fn rules() -> &'static Arc<Ruleset> {
    crate::ruleset()
}

pub fn heroes() -> Vec<Who> {
    rules().heroes().iter().map(|hero| hero.id.as_str()).collect()
}

pub fn data(id: Who) -> &'static Fighter {
    rules().fighter(id).unwrap()
}

/// For the moves whose damage no table fixes. `docs/frame-data.md` holds it, and a test keeps that current.
pub fn damage_of(fighter: Who, id: &str) -> i32 {
    data(fighter).moves.iter().find(|attack| &*attack.id == id).unwrap().on_hit.damage
}

pub fn rival(id: Who) -> Who {
    &rules()[data(id).rival].id
}

/// Every hero's moves, each with its hero.
pub fn all_moves() -> impl Iterator<Item = (Who, &'static Move)> {
    heroes().into_iter().flat_map(|hero| data(hero).moves.iter().map(move |attack| (hero, attack)))
}

/// Those that a press makes, and that do damage.
pub fn striking_moves() -> impl Iterator<Item = (Who, &'static Move)> {
    all_moves().filter(|(_, attack)| {
        attack.on_hit.damage > 0
            && attack.command().is_some()
            && !attack.is_follow_up
            && attack.needs.iter().all(|&needed| needed == 0)
    })
}

/// Picks the figure of the rules under test, from those of rules 1, 2 and so on. The last holds from then on.
pub fn by_version<T: Copy, const COUNT: usize>(figures: [T; COUNT]) -> T {
    figures[usize::from(rules().id.version.0).min(COUNT) - 1]
}

pub fn indices(ids: [Who; 2]) -> [FighterIndex; 2] {
    ids.map(|id| data(id).index)
}

pub fn versus(ids: [Who; 2], seed: u32) -> Setup {
    Setup::versus(rules(), indices(ids), seed)
}

pub fn online(ids: [Who; 2], seed: u32) -> Setup {
    Setup::online(rules(), indices(ids), seed)
}

pub fn training(ids: [Who; 2], seed: u32) -> Setup {
    Setup::training(rules(), indices(ids), seed)
}

pub fn rooftop(ids: [Who; 2], seed: u32, run: Run) -> Setup {
    Setup::rooftop(rules(), indices(ids), seed, run)
}

#[derive(Clone)]
pub struct Play {
    pub rules: Arc<Ruleset>,
    pub fight: Fight,
    pub held: [Input; 2],
    pub events: Vec<Event>,
    /// The same fight with the sides exchanged, which must be its mirror image on every tick.
    pub mirror: Option<Fight>,
}

pub fn setup(first: Who, second: Who, gap_px: i32) -> Setup {
    versus([first, second], 1).with_gap(px(gap_px))
}

pub fn mirrored(setup: &Setup) -> Setup {
    fn swap<T>([first, second]: [T; 2]) -> [T; 2] {
        [second, first]
    }
    Setup {
        fighters: swap(setup.fighters),
        start_x: swap(setup.start_x).map(|x| -x),
        start_hp: swap(setup.start_hp),
        start_mana: swap(setup.start_mana),
        ..setup.clone()
    }
}

pub fn pixels(subpixels: i32) -> f64 {
    f64::from(subpixels) / f64::from(PIXEL)
}

impl Play {
    pub fn new(setup: Setup) -> Self {
        Self {
            fight: Fight::new(&setup),
            held: [Input::NONE; 2],
            events: Vec::new(),
            mirror: None,
            rules: setup.rules,
        }
    }

    /// Whatever is played in it is also played from the other side.
    pub fn from_both_sides(setup: Setup) -> Self {
        Self { mirror: Some(Fight::new(&mirrored(&setup))), ..Self::new(setup) }
    }

    pub fn duel(first: Who, second: Who, gap_px: i32) -> Self {
        Self::new(setup(first, second, gap_px))
    }

    pub fn hold(&mut self, player: usize, input: Input) -> &mut Self {
        self.held[player] = input;
        self
    }

    /// Runs one tick with these buttons down as well as those held.
    pub fn tap_both(&mut self, taps: [Input; 2]) -> &mut Self {
        let [first, second] = [self.held[0] | taps[0], self.held[1] | taps[1]];
        self.fight.step(&self.rules, [first, second]);
        if let Some(mirror) = &mut self.mirror {
            mirror.step(&self.rules, [second, first].map(Input::mirrored));
            for (body, image) in self.fight.bodies().iter().zip(mirror.bodies().iter().rev()) {
                assert_eq!(
                    (body.position.x, body.position.y, body.hp, body.mana, body.state()),
                    (-image.position.x, image.position.y, image.hp, image.mana, image.state())
                );
            }
            let winner = |fight: &Fight| fight.result().map(|result| result.winner());
            assert_eq!(winner(&self.fight), winner(mirror).map(|side| side.map(|side| 1 - side)));
        }
        self.events.extend(self.fight.latest_events());
        self
    }

    pub fn tap(&mut self, player: usize, input: Input) -> &mut Self {
        let mut taps = [Input::NONE; 2];
        taps[player] = input;
        self.tap_both(taps)
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.tap_both([Input::NONE; 2]);
        }
        self
    }

    /// Runs until `tick` is the next to be simulated.
    pub fn run_to(&mut self, tick: u32) -> &mut Self {
        self.run(tick - self.fight.tick())
    }

    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = self.fight.tick() + PATIENCE_TICKS;
        while !done(self) {
            assert!(self.fight.tick() < deadline, "it never happened");
            self.run(1);
        }
        self
    }

    /// Waits until the player could attack, and does.
    #[track_caller]
    pub fn attack(&mut self, player: usize, button: Input) -> &mut Self {
        self.until(|play| {
            let body = play.body(player);
            let waits = body
                .fighter(&play.rules)
                .moves
                .iter()
                .map(|attack| body.own_cooldown_ticks(attack));
            let wait_ticks = waits.fold(body.attack_wait_ticks(), i32::max);
            body.has_control() && wait_ticks <= 1 && play.fight.hit_stop_ticks() == 0
        });
        self.tap(player, button)
    }

    /// Holds `buttons` until the charge is full, lets go, and returns the hit.
    #[track_caller]
    pub fn full_charge(&mut self, player: usize, buttons: Input) -> Event {
        self.hold(player, buttons).next(EventKind::FullCharge);
        self.hold(player, Input::NONE).next(EventKind::Hit)
    }

    /// How many ticks pass, after any hit-stop, before the player has control.
    #[track_caller]
    pub fn ticks_stunned(&mut self, player: usize) -> u32 {
        let thawed = self.until(|play| play.fight.hit_stop_ticks() == 0).fight.tick();
        self.until(|play| play.body(player).has_control()).fight.tick() - thawed
    }

    #[track_caller]
    pub fn next(&mut self, kind: EventKind) -> Event {
        let seen = self.all(kind).len();
        self.until(|play| play.all(kind).len() > seen).all(kind)[seen]
    }

    /// Presses a button on every other tick, and returns the tick on which an attack comes out.
    #[track_caller]
    pub fn mash(&mut self, player: usize, button: Input) -> u32 {
        for attempt in 0..PATIENCE_TICKS {
            self.tap(player, if attempt % 2 == 1 { button } else { Input::NONE });
            let attacked =
                |event: &Event| event.kind() == EventKind::Attack && event.by() == player;
            if self.fight.latest_events().any(attacked) {
                return self.fight.tick() - 1;
            }
        }
        panic!("no attack came out");
    }

    /// The ids of the moves that caused each event of this kind.
    pub fn ids(&self, kind: EventKind) -> Vec<&str> {
        self.all(kind).iter().map(|event| self.rules[event.move_index].id.as_str()).collect()
    }

    pub fn with_mirror(setup: Setup, script: impl IntoIterator<Item = [Input; 2]>) -> Self {
        let mut play = Self::from_both_sides(setup);
        script.into_iter().for_each(|taps| _ = play.tap_both(taps));
        play
    }

    pub fn all(&self, kind: EventKind) -> Vec<Event> {
        self.events.iter().copied().filter(|event| event.kind() == kind).collect()
    }

    pub fn body(&self, player: usize) -> &Body {
        &self.fight.bodies()[player]
    }

    pub fn x(&self, player: usize) -> f64 {
        pixels(self.body(player).position.x) + 480.0
    }

    pub fn y(&self, player: usize) -> f64 {
        pixels(self.body(player).position.y)
    }

    pub fn hp(&self) -> [i32; 2] {
        [self.body(0).hp, self.body(1).hp]
    }
}
