//! Curves for motion. Each takes progress from 0 to 1, and holds its end values outside that.

/// How far `value` is from `start` to `end`.
pub fn progress(value: f32, start: f32, end: f32) -> f32 {
    if end == start {
        f32::from(value >= end)
    } else {
        ((value - start) / (end - start)).clamp(0.0, 1.0)
    }
}

/// Fast, then settling.
pub fn out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

pub fn smooth(progress: f32) -> f32 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}

/// Moves `value` toward `target`, closing all but 1/e of the gap in `seconds` at any frame rate.
pub fn chase(value: f32, target: f32, elapsed: f32, seconds: f32) -> f32 {
    target + (value - target) * (-elapsed / seconds).exp()
}
