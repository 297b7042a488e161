//! The figures that hold for every fighter, and the range of each.
//!
//! `tuning.toml` says what each one means, in the newest rules that use it.

use serde::Deserialize;

use super::within::{List, Within, or, ranged_structs};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub body: BodyTuning,
    pub input: InputTuning,
    pub dash: DashTuning,
    pub mana: ManaTuning,
    pub charge: ChargeTuning,
    pub overclock: OverclockTuning,
    pub guard: GuardTuning,
    pub impact: ImpactTuning,
    pub combo: ComboTuning,
    pub knockback: KnockbackTuning,
    pub recovery: RecoveryTuning,
    pub ragdoll: RagdollTuning,
    pub shots: ShotTuning,
    pub rounds: RoundTuning,
    pub habits: HabitTuning,
    // A ruleset that leaves one of these out does without that mechanic.
    #[serde(default)]
    pub commands: CommandTuning,
    #[serde(default)]
    pub cancels: CancelTuning,
    #[serde(default)]
    pub throws: ThrowTuning,
    #[serde(default)]
    pub unblockables: UnblockableTuning,
    #[serde(default)]
    pub retreat: RetreatTuning,
    #[serde(default)]
    pub footwork: FootworkTuning,
    pub counter_hits: Option<CounterHitTuning>,
    pub juggles: Option<JuggleTuning>,
    pub damage_limits: Option<DamageLimits>,
    pub damage_curve: Option<DamageCurve>,
    pub exchanges: Option<ExchangeTuning>,
    pub flight: Option<FlightTuning>,
}

fn undiminished() -> List<Within<0, 100>, 8, 8> {
    List(vec![Within(100); 8])
}

ranged_structs! {
    pub struct BodyTuning {
        half_width_px: 5..=60,
        standing_height_px: 20..=300,
        crouching_height_px: 20..=300,
        launched_half_size_px: 5..=100,
        pushbox_height_px: 0..=300,
        friction_px_per_s2: 100..=20_000,
        corner_recoil_range_px: 0..=1000,
    }

    pub struct InputTuning {
        buffer_ticks: 0..=120,
        double_tap_ticks: 0..=120,
    }

    pub struct DashTuning {
        ticks: 1..=240,
        starting_speed_percent: 100..=600,
    }

    pub struct ManaTuning {
        per_tick_advancing: 0..=1000,
        per_damage_given: 0..=10_000,
        per_damage_taken: 0..=10_000,
    }

    pub struct ChargeTuning {
        full_ticks: 1..=240,
        mana_cost: 0..=30_000,
    }

    pub struct OverclockTuning {
        mana_cost: 0..=30_000,
        window_ticks: 0..=240,
        hold_ticks: 0..=240,
        follow_up_ticks: 0..=240,
        #[serde(default = "or::<1, _, _>")]
        damage_divisor: 1..=10,
    }

    pub struct GuardTuning {
        breaking_damage: 1..=200,
        refill_ticks_per_damage: 1..=60,
        refill_delay_ticks: 0..=1200,
        break_stun_ticks: 0..=1200,
        chip_divisor: 1..=100,
    }

    pub struct ImpactTuning {
        stagger_divisor: 10..=1000,
        stagger_permille: 0..=50,
        tier_2_from_px_per_s: 0..=2000,
        tier_3_from_px_per_s: 0..=2000,
        hit_stop_ticks[4]: 0..=120,
        lethal_launch_px_per_s: 0..=12_000,
        flight_divisor: 2..=100,
    }

    pub struct ComboTuning {
        chain_gap_ticks: 1..=1200,
        #[serde(default)]
        turn_kept_ticks: 0..=120,
        max_hits: 1..=50,
        max_lifts: 1..=50,
        #[serde(default)]
        max_ticks: 0..=1200,
        #[serde(default = "or::<1000, _, _>")]
        max_damage: 1..=1000,
        #[serde(default = "undiminished")]
        damage_percents[8]: 0..=100,
        repeat_percent: 0..=100,
    }

    pub struct KnockbackTuning {
        lift_px_per_s: 0..=1200,
        lift_drift_percent: 0..=100,
        thrown_forward_percent: 0..=100,
        thrown_rise_percent: 0..=100,
        thrown_max_rise_px_per_s: 0..=1200,
        stun_effect_ticks: 0..=1200,
        stun_effect_slide_px_per_s: 0..=2000,
        launch_stun_ticks: 1..=1200,
        launch_forward_px_per_s: 0..=2000,
        launch_rise_px_per_s: 0..=1200,
        trip_forward_px_per_s: 0..=2000,
        trip_rise_px_per_s: 0..=1200,
        spike_forward_px_per_s: 0..=2000,
        spike_fall_px_per_s: 0..=2000,
    }

    pub struct RecoveryTuning {
        air_hop_px_per_s: 0..=1200,
        air_grace_ticks: 0..=240,
        down_ticks: 0..=1200,
        earliest_roll_tick: 0..=1200,
        rise_ticks: 1..=240,
        roll_ticks: 1..=240,
        roll_px_per_s: 0..=2000,
    }

    pub struct RagdollTuning {
        floor_drag_percent: 0..=100,
        spin_lever_px: 200..=10_000,
        max_lever_px: 0..=100,
        rise_per_lever_px: 0..=10,
        #[serde(default)]
        wall_contact_px: 0..=60,
        wall_bounce_from_px_per_s: 50..=2000,
        wall_bounce_percent: 0..=90,
        wall_bounce_rise_px_per_s: 0..=1200,
        wall_bounce_stun_ticks: 1..=1200,
        floor_bounce_from_px_per_s: 50..=2000,
        floor_bounce_percent: 0..=90,
        floor_bounce_forward_percent: 0..=100,
        settle_ticks: 1..=1200,
    }

    pub struct ShotTuning {
        muzzle_px: 0..=200,
        cruising_height_px: 0..=300,
        dive_percent: 0..=400,
        lob_gravity_px_per_s2: 0..=5000,
        lob_aim_px: 0..=300,
        shortest_lob_px: 0..=1000,
        return_height_px: 0..=400,
        return_margin_px: 0..=200,
        return_speed_px_per_s: 50..=2000,
        return_distance_px: 0..=2000,
    }

    pub struct RoundTuning {
        intro_ticks: 0..=1200,
        between_ticks: 0..=1200,
        training_refill_ticks: 0..=1200,
    }

    pub struct HabitTuning {
        hits_to_learn: 1..=20,
        pair_ticks: 0..=1200,
        forget_ticks: 0..=7200,
        patience_ticks: 0..=7200,
        margin_px: 0..=1000,
    }

    pub struct CommandTuning {
        chord_ticks: 0..=6,
    }

    pub struct CancelTuning {
        startup_saved_percent: 0..=90,
        #[serde(default)]
        damage_lost_percent: 0..=100,
        hold_ticks: 0..=120,
    }

    pub struct ThrowTuning {
        escape_ticks: 0..=120,
        hold_ticks: 0..=240,
        recovery_ticks: 0..=240,
        lift_px: 0..=200,
        gap_px: 0..=500,
        escape_gap_px: 0..=500,
        escape_stun_ticks: 0..=240,
        protection_ticks: 0..=120,
        back_dash_protection_ticks: 0..=120,
        repeat_protection_ticks: 0..=240,
    }

    pub struct UnblockableTuning {
        protection_ticks: 0..=240,
    }

    pub struct RetreatTuning {
        grace_ticks: 0..=7200,
        mana_per_tick: 0..=1000,
        back_dash_speed_lost_percent: 0..=90,
    }

    pub struct CounterHitTuning {
        counter_stun_ticks: 0..=120,
        punish_stun_ticks: 0..=120,
    }

    pub struct JuggleTuning {
        extra_stun_ticks: 0..=120,
        least_launch_stun_ticks: 0..=240,
        #[serde(default)]
        damage_lost_percent: 0..=100,
    }

    pub struct FootworkTuning {
        back_speed_lost_percent: 0..=90,
        landing_ticks: 0..=120,
        overhead_ticks: 0..=240,
    }

    pub struct DamageCurve {
        in_full: 0..=100,
        percent_beyond: 1..=100,
    }

    pub struct ExchangeTuning {
        link_ticks: 0..=120,
    }

    pub struct FlightTuning {
        middle_px: 0..=200,
    }

    pub struct DamageLimits {
        from_a_punch: 1..=1000,
        from_anything: 1..=1000,
        more_per_bar: 0..=1000,
    }
}
