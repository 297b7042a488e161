//! Rooftop's figures, and the range of each.
//!
//! `rooftop.toml` says what each one means, in the newest rules that use it.

use serde::Deserialize;

use super::within::{or, ranged_structs};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RooftopTuning {
    pub roof: RoofTuning,
    pub heroes: HeroTuning,
    pub waves: WaveTuning,
    pub ring: RingTuning,
    pub turns: TurnTuning,
    pub toppling: ToppleTuning,
    pub style: StyleTuning,
    pub score: ScoreTuning,
    #[serde(default)]
    pub bracing: BracingTuning,
    #[serde(default)]
    pub signatures: SignatureTuning,
    pub blows: Option<BlowTuning>,
}

ranged_structs! {
    pub struct RoofTuning {
        width_px: 960..=4000,
        hit_stop_rest_ticks: 0..=240,
        view_slack_px: 0..=400,
        view_chase_percent: 1..=100,
    }

    pub struct HeroTuning {
        run_px_per_s: 0..=2000,
        walk_ticks: 0..=60,
        speed_up_ticks: 1..=60,
        view_margin_px: 0..=400,
        healed_hp_per_rank: 0..=100,
        returning_hp: 1..=100,
        #[serde(default = "or::<100, _, _>")]
        mana_percent: 0..=100,
    }

    pub struct WaveTuning {
        extra_enemies: 0..=100,
        most_enemies: 1..=500,
        partner_thirds: 0..=9,
        most_specialists: 0..=10,
        more_attackers_from[2]: 1..=1000,
        flanking_from: 1..=1000,
        tightened_from: 1..=1000,
        tightening_waves: 1..=1000,
        most_speed_percent: 100..=300,
        least_delay_percent: 10..=100,
        announcement_ticks: 0..=1200,
        arrival_gap_ticks: 0..=1200,
        lull_ticks: 0..=1200,
        fallen_stay_ticks: 0..=1200,
        entrance_px: 0..=1000,
        drop_within_px: 0..=1000,
        drop_height_px: 0..=1000,
    }

    pub struct RingTuning {
        distance_px: 0..=1000,
        spacing_px: 0..=200,
        darters_distance_px: 0..=1000,
        harassers_distance_px: 0..=1000,
        sway_px: 0..=100,
        sway_odds: 1..=10_000,
        sets_off_beyond_px: 0..=200,
        stops_within_px: 0..=200,
        hurries_beyond_px: 0..=1000,
        stalking_percent: 0..=100,
        in_view_by_px: 0..=200,
    }

    pub struct TurnTuning {
        gap_ticks: 0..=240,
        patience_ticks: 0..=1200,
        longest_claim_ticks: 0..=7200,
        retreat_ticks: 0..=1200,
        flank_lead: 1..=10,
        flank_room_px: 0..=1000,
        flank_leap_px: 0..=1000,
        flank_ticks: 0..=1200,
        counter_armour_tier: 0..=3,
        stale_guard_ticks: 0..=1200,
        stale_guard_margin_px: 0..=1000,
    }

    pub struct ToppleTuning {
        from_px_per_s: 1..=2000,
        damage: 0..=100,
        speed_passed_on_percent: 0..=100,
        speed_kept_percent: 0..=100,
        fastest_px_per_s: 0..=2000,
        rise_px_per_s: 0..=1200,
        struck_at_px: 0..=300,
    }

    pub struct StyleTuning {
        points_by_repeats[6]: -1000..=1000,
        named_combo_points: 0..=1000,
        returned_shot_points: 0..=1000,
        ticks_to_lose_a_point: 1..=1200,
        kept_when_hurt_percent: 0..=100,
        rank_points[4]: 0..=10_000,
        max_points: 1..=10_000,
        stale_divisor: 1..=10,
    }

    pub struct BracingTuning {
        ticks: 0..=2400,
        damage_lost_percent: 0..=100,
    }

    pub struct BlowTuning {
        health_divisor: 1..=10,
        stale_throw_escape_ticks: 0..=120,
    }

    pub struct SignatureTuning {
        clear_px: 0..=1000,
    }

    pub struct ScoreTuning {
        per_damage: 0..=10_000,
        per_knockout: 0..=10_000,
        per_topple: 0..=10_000,
        per_wave_number: 0..=10_000,
    }
}
