//! The default sound device.

use std::sync::mpsc;

use anyhow::Context;
use cpal::{
    ErrorKind,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

/// Plays what `fill` gives, for as long as the device lasts. It fails if none can be opened.
pub fn play_until_lost(fill: fn(&mut [f32], usize, u32)) -> anyhow::Result<()> {
    let device = cpal::default_host().default_output_device().context("no device was found")?;
    let config = device.default_output_config()?.config();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    let (report, errors) = mpsc::sync_channel(1);
    let stream = device.build_output_stream(
        config,
        move |samples: &mut [f32], _| fill(samples, channels, rate),
        move |error: cpal::Error| {
            // The stream plays on through these.
            if !matches!(
                error.kind(),
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
            ) {
                report.try_send(error).ok();
            }
        },
        None,
    )?;
    stream.play()?;
    errors.recv().ok();
    Ok(())
}
