//! A running hash of what can be seen of a fight, in play or on Training's overlays.
//!
//! It reads plain values and never the state's bytes, so it means the same after the state's layout
//! changes. Recorded digests depend on which values are read, and in what order: never change that.

use clash_shared::{
    fight::{Body, CounterHit, Event, EventKind, Fight},
    ruleset::Ruleset,
    units::{Point, Rect},
};
use xxhash_rust::xxh64::xxh64;

#[derive(Default)]
pub struct Digest {
    hash: u64,
    /// The current tick's values. It is a field so that its memory is reused.
    bytes: Vec<u8>,
}

impl Digest {
    /// Adds the tick just simulated, and returns the hash of all ticks so far.
    pub fn add_tick(&mut self, rules: &Ruleset, fight: &Fight) -> u64 {
        self.bytes.clear();
        self.add_match(rules, fight);
        for body in fight.bodies().iter().filter(|body| body.is_present()) {
            self.add_body(rules, body);
        }
        for event in fight.latest_events() {
            self.add_event(rules, event);
        }
        if rules.id.version.0 >= 2 {
            self.add_rules_2_values(rules, fight);
        }
        self.hash = xxh64(&self.bytes, self.hash);
        self.hash
    }

    fn add_match(&mut self, rules: &Ruleset, fight: &Fight) {
        let round = fight.round();
        let winner = fight.result().map(|result| result.winner().map_or(2, |side| side as i32));
        self.add_numbers([round.number, round.wins[0], round.wins[1]].map(i32::from));
        self.add_numbers([round.phase_began_tick as i32, fight.hit_stop_ticks()]);
        self.add_numbers([fight.seconds_left(), winner].map(|number| number.unwrap_or(-1)));
        self.add_numbers([0, 1].map(|side| fight.usable_finisher(rules, side).is_some().into()));
        if let Some(roof) = fight.roof() {
            let ranks = [roof.rank(rules), roof.overall_rank(rules)];
            self.add_numbers([roof.wave().0, roof.best_combo].map(i32::from));
            self.add_numbers([roof.score, roof.knockouts].map(|number| number as i32));
            self.add_numbers(ranks.map(|rank| rank.multiplier() as i32));
            let enemies_left = fight.enemies_left(rules) as i32;
            self.add_numbers([roof.rank_percent(rules), roof.view_x, enemies_left]);
        }
    }

    fn add_body(&mut self, rules: &Ruleset, body: &Body) {
        self.add_text(&body.fighter(rules).name);
        self.add_text(body.state().name());
        self.add_point(body.position);
        self.add_numbers([body.hp, body.mana, body.stagger(rules), body.guard.damage_left(rules)]);
        self.add_numbers([body.facing(), body.state_ticks, body.attack_wait_ticks()]);
        self.add_numbers([body.stun_ticks, body.active_move.charge_ticks()]);
        self.add_numbers([body.grace_ticks, body.overclocked_ticks].map(i32::from));
        self.add_numbers([body.chain.hits.into(), body.combo_taken.damage.into()]);
        let flags = [body.is_crouching(), body.is_touchable(rules), body.is_countering()];
        self.add_numbers(flags.map(i32::from));
        self.add_boxes(body.hitboxes(rules));
        self.add_boxes(body.hurtboxes(rules));
        self.add_boxes(body.pushbox(rules));
        self.add_boxes(body.projectiles().filter_map(|projectile| projectile.hitbox(rules)));
        if body.is_ragdoll() {
            body.ragdoll.points.into_iter().for_each(|point| self.add_point(point));
        }
    }

    fn add_event(&mut self, rules: &Ruleset, event: &Event) {
        self.add_text(event.kind().name());
        self.add_point(event.point);
        self.add_numbers([event.by() as i32, event.target() as i32, event.direction()]);
        if event.kind().belongs_to_a_move() {
            self.add_text(event.move_name(rules));
        }
        if matches!(event.kind(), EventKind::Hit | EventKind::Block) {
            self.add_text(event.combo(rules).map_or("", |combo| &combo.name));
            self.add_numbers([event.damage.into(), event.launch_px_per_s.into()]);
            self.add_numbers([event.tier() as i32]);
        }
    }

    /// Rules 1's digests were recorded before these values existed, and so leave them out.
    fn add_rules_2_values(&mut self, rules: &Ruleset, fight: &Fight) {
        for body in fight.bodies().iter().filter(|body| body.is_present()) {
            self.bytes.extend(body.counters);
            self.add_numbers([body.own_cooldown_ticks(&rules[body.active_move.index])]);
            self.add_numbers([body.busy_ticks(rules), body.combo_taken.damage_limit(rules)]);
            self.add_numbers([body.can_be_thrown(), body.is_fleeing(rules)].map(i32::from));
        }
        for event in fight.latest_events().filter(|event| event.kind() == EventKind::Hit) {
            let kinds = [CounterHit::Counter, CounterHit::Punish];
            self.add_numbers(kinds.map(|kind| (event.counter_hit() == Some(kind)).into()));
        }
    }

    fn add_boxes(&mut self, boxes: impl IntoIterator<Item = Rect>) {
        for Rect { left, right, bottom, top } in boxes {
            self.add_numbers([left, right, bottom, top]);
        }
        self.bytes.push(0);
    }

    fn add_point(&mut self, point: Point) {
        self.add_numbers([point.x, point.y]);
    }

    fn add_numbers<const N: usize>(&mut self, numbers: [i32; N]) {
        self.bytes.extend_from_slice(numbers.map(i32::to_le_bytes).as_flattened());
    }

    fn add_text(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
        self.bytes.push(0);
    }
}
