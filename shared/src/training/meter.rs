//! The frame meter: what each fighter did in each tick of the latest exchange, and who came out ahead.

use crate::{
    fight::{Event, EventKind, Fight, State},
    input::Input,
    ruleset::{Move, MoveKind, Ruleset},
};

/// No recovery lasts longer.
const LONGEST_PUNISH_TICKS: u32 = 240;
/// Both standing idle for this long ends an exchange.
const LULL_TICKS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Free,
    Startup,
    Active,
    Recovery,
    /// It can move and block, and not yet attack.
    Cooldown,
    Stunned,
    BlockStunned,
    Dashing,
}

/// How many ticks sooner than the defender the attacker could move, and could attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advantage {
    pub attacker: usize,
    pub to_move: Option<i32>,
    pub to_attack: Option<i32>,
    /// Whether any of the defender's strikes would land before the attacker could block it.
    pub is_punishable: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub struct Meter {
    /// One for each tick outside hit-stop, which holds everyone alike.
    pub cells: Vec<[Cell; 2]>,
    /// Of the latest hit or block.
    pub advantage: Option<Advantage>,
}

impl Meter {
    /// From consecutive states, oldest first. `None` while the last of them show only a lull.
    pub fn read(rules: &Ruleset, states: &[&Fight]) -> Option<Self> {
        let pairs = states.windows(2).map(|pair| [pair[0], pair[1]]);
        let ticks: Vec<_> = pairs.filter(|[before, _]| before.hit_stop_ticks() == 0).collect();
        let cells_of = |&tick| [0, 1].map(|body_index| cell(rules, tick, body_index));
        let cells: Vec<_> = ticks.iter().map(cells_of).collect();
        // The fall between an attack and its landing is no lull.
        let is_idle = |(cells, [_, after]): (&[Cell; 2], &Tick)| {
            *cells == [Cell::Free; 2] && !after.bodies().iter().any(|body| body.must_land(rules))
        };
        let idle: Vec<_> = cells.iter().zip(&ticks).map(is_idle).collect();
        let end = idle.iter().rposition(|is_idle| !is_idle)? + 1;
        let lull = idle[..end].windows(LULL_TICKS).rposition(|window| !window.contains(&false));
        let after_lull = lull.map_or(0, |lull| lull + LULL_TICKS);
        let start = after_lull + idle[after_lull..].iter().take_while(|&&is_idle| is_idle).count();
        let advantage = advantage(rules, &ticks[start..]);
        Some(Self { cells: cells[start..end].to_vec(), advantage })
    }

    /// The startup, active and recovery ticks of a body's latest move.
    pub fn latest_move(&self, body_index: usize) -> Option<[usize; 3]> {
        let cells: Vec<_> = self.cells.iter().map(|cells| cells[body_index]).collect();
        let mut runs = cells.chunk_by(|first, second| first == second).rev().collect::<Vec<_>>();
        runs.truncate(runs.iter().position(|run| run[0] == Cell::Startup)? + 1);
        let count = |cell| runs.iter().rfind(|run| run[0] == cell).map_or(0, |run| run.len());
        Some([Cell::Startup, Cell::Active, Cell::Recovery].map(count))
    }
}

/// The states before and after it.
type Tick<'a> = [&'a Fight; 2];

fn cell(rules: &Ruleset, tick: Tick, body_index: usize) -> Cell {
    let [Some(before), Some(body)] = tick.map(|fight| fight.bodies().get(body_index)) else {
        return Cell::Free;
    };
    match body.current_move(rules).map(|attack| &attack.active_ticks) {
        Some(active) if body.state_ticks < active.start => Cell::Startup,
        Some(active) if body.state_ticks < active.end => Cell::Active,
        Some(_) => Cell::Recovery,
        // The tick that ends a stun is still spent on it.
        None if body.is_stunned() || before.is_stunned() => Cell::Stunned,
        None if body.stun_ticks > 0 || before.stun_ticks > 0 => Cell::BlockStunned,
        None if before.state() == State::Throwing || body.state() == State::Throwing => {
            Cell::Recovery
        }
        None if body.state() == State::Landing => Cell::Recovery,
        None if body.state() == State::Dashing => Cell::Dashing,
        None if body.attack_wait_ticks() > 0 => Cell::Cooldown,
        None => Cell::Free,
    }
}

fn advantage(rules: &Ruleset, ticks: &[Tick]) -> Option<Advantage> {
    let is_contact = |event: &&Event| matches!(event.kind(), EventKind::Hit | EventKind::Block);
    let contact_in =
        |index: usize| Some((index, ticks[index][1].latest_events().find(is_contact)?));
    let (contact, event) = (0..ticks.len()).rev().find_map(contact_in)?;
    let first_able = |body_index: usize, to_attack: bool| {
        let is_able = |&&tick: &&Tick| match cell(rules, tick, body_index) {
            Cell::Free | Cell::Dashing => true,
            Cell::Cooldown => !to_attack,
            Cell::Startup => tick[1].bodies()[body_index].active_move.began_tick > event.tick,
            // It could have recovered in the last tick, whether or not it did.
            Cell::Stunned => tick[0].bodies()[body_index].can_recover(),
            Cell::Active | Cell::Recovery | Cell::BlockStunned => false,
        };
        ticks[contact + 1..].iter().find(is_able)
    };
    let first_tick =
        |body_index, to_attack| Some(first_able(body_index, to_attack)?[1].tick() as i32);
    let lead = |to_attack| {
        Some(first_tick(event.target(), to_attack)? - first_tick(event.by(), to_attack)?)
    };
    let is_punishable = || {
        let [start, _] = first_able(event.target(), true)?;
        Some(lead(false)? < 0 && can_punish(rules, start, event.target(), event.by()))
    };
    Some(Advantage {
        attacker: event.by(),
        to_move: lead(false),
        to_attack: lead(true),
        is_punishable: is_punishable(),
    })
}

/// Tries each strike that costs the defender nothing, from the first tick on which they can attack.
fn can_punish(rules: &Ruleset, start: &Fight, defender: usize, attacker: usize) -> bool {
    let own = &start.bodies()[defender];
    let lands = |attack: &Move| {
        let (mut fight, mut inputs) = (*start, [Input::BLOCK; 2]);
        inputs[defender] = attack.buttons(own.facing());
        for _ in 0..LONGEST_PUNISH_TICKS {
            fight.step(rules, inputs);
            let is_hit = |event: &Event| (event.kind(), event.by()) == (EventKind::Hit, defender);
            if fight.latest_events().any(is_hit) {
                return true;
            }
            if fight.bodies()[attacker].has_control() {
                break;
            }
            inputs[defender] = Input::NONE;
        }
        false
    };
    let is_plain = |attack: &&Move| {
        matches!(attack.kind, MoveKind::Strike) && attack.mana_cost == 0 && !attack.is_aerial()
    };
    defender.max(attacker) < start.players()
        && own.fighter(rules).moves.iter().filter(is_plain).any(lands)
}
