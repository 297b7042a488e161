//! The part of the soak that runs both natively and as wasm.

use clash_shared::replay::{BadReplay, Replay};

/// Plays a replay from its text, and describes its last state. The checksum covers every byte of that,
/// and the rest is there to be read when two endings differ.
pub fn ending_of(replay: &str) -> Result<String, BadReplay> {
    let (_, fight) = Replay::from_text(replay)?.play()?;
    let bodies = fight.bodies().iter().take(fight.players());
    let bodies: Vec<_> = bodies.map(|body| (body.hp, body.mana, body.position.x)).collect();
    Ok(format!(
        "{:?} at tick {}, {bodies:?}, {:016x}",
        fight.result(),
        fight.tick(),
        fight.checksum()
    ))
}
