//! The JSON that a bot reads: a view, in pixels, seconds and bars. Bots are written against it: only ever add to it.

use clash_shared::{
    fight::{Figure, MANA_BAR, Outcome, Projectile},
    player::{MoveDescription, View},
    ruleset::{Fighter, Id, Move, Ruleset},
    units::{PIXEL, px_per_s},
};
use serde::Serialize;

#[derive(Serialize)]
struct Decision<'a> {
    result: (),
    seating: u64,
    side: Outcome,
    tick: u32,
    seconds_left: Option<i32>,
    distance: i32,
    toward: &'static str,
    /// How far from the middle a body can go.
    wall: i32,
    changes_left: u32,
    own: Body<'a>,
    opponent: Body<'a>,
    /// The same view as the Python environments give it.
    observation: &'a [f32],
}

#[derive(Serialize)]
struct Body<'a> {
    fighter: Id,
    state: &'static str,
    state_ticks: i32,
    x: i32,
    y: i32,
    speed_x: i32,
    speed_y: i32,
    hp: i32,
    mana: f64,
    guard: i32,
    crouching: bool,
    airborne: bool,
    touchable: bool,
    overclocked: bool,
    busy_ticks: i32,
    attack_wait_ticks: i32,
    combo_hits: u8,
    counters: &'a [u8],
    #[serde(rename = "move")]
    attack: Option<Attack<'a>>,
    projectiles: Vec<Shot>,
    /// Only in a match's first line, since they never change.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Named<'a>>>,
}

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
    #[serde(flatten)]
    description: MoveDescription,
}

#[derive(Serialize)]
struct Attack<'a> {
    #[serde(flatten)]
    named: Named<'a>,
    direction: i8,
    charge_ticks: u8,
    connected: bool,
    landed: bool,
}

#[derive(Serialize)]
struct Shot {
    x: i32,
    y: i32,
    direction: i32,
    /// It has been struck back, and is now a danger to the one who shot it.
    returned: bool,
}

pub fn of_view(view: &View, observation: &[f32], seating: u64, is_first: bool) -> String {
    let decision = Decision {
        result: (),
        observation,
        seating,
        side: Outcome::win_for(view.side),
        tick: view.tick,
        seconds_left: view.seconds_left,
        distance: view.distance() / PIXEL,
        toward: if view.toward() > 0 { "right" } else { "left" },
        wall: view.limit_x / PIXEL,
        changes_left: view.hands.changes_left(),
        own: Body::of(view.rules, view.own, is_first),
        opponent: Body::of(view.rules, view.opponent, is_first),
    };
    serde_json::to_string(&decision).expect("it is plain data")
}

pub fn of_result(result: Outcome, side: usize, seating: u64) -> String {
    let won = result.winner() == Some(side);
    let side = Outcome::win_for(side);
    serde_json::json!({ "result": result, "seating": seating, "side": side, "won": won })
        .to_string()
}

impl<'a> Body<'a> {
    fn of(rules: &'a Ruleset, figure: &'a Figure, lists_moves: bool) -> Self {
        let fighter: &Fighter = &rules[figure.fighter];
        let named = |attack: &'a Move| Named {
            name: &attack.name,
            description: MoveDescription::of(attack),
        };
        let shot = |projectile: &Projectile| Shot {
            x: projectile.position.x / PIXEL,
            y: projectile.position.y / PIXEL,
            direction: projectile.direction(),
            returned: projectile.returned_by().is_some(),
        };
        Self {
            fighter: fighter.id,
            state: figure.state.name(),
            state_ticks: figure.state_ticks,
            x: figure.position.x / PIXEL,
            y: figure.position.y / PIXEL,
            speed_x: figure.velocity.x / px_per_s(1),
            speed_y: figure.velocity.y / px_per_s(1),
            hp: figure.hp,
            mana: f64::from(figure.mana) / f64::from(MANA_BAR),
            guard: figure.guard,
            crouching: figure.is_crouching,
            airborne: figure.is_airborne,
            touchable: figure.is_touchable,
            overclocked: figure.is_overclocked,
            busy_ticks: figure.busy_ticks,
            attack_wait_ticks: figure.attack_wait_ticks,
            combo_hits: figure.combo_hits,
            counters: &figure.counters[..fighter.counters.len()],
            attack: figure.attack.map(|seen| Attack {
                named: named(&rules[seen.index]),
                direction: seen.direction,
                charge_ticks: seen.charge_ticks,
                connected: seen.has_connected,
                landed: seen.has_landed,
            }),
            projectiles: figure.projectiles.iter().filter(|shot| shot.exists()).map(shot).collect(),
            moves: lists_moves.then(|| fighter.moves.iter().map(named).collect()),
        }
    }
}
