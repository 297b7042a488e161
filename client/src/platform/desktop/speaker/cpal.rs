//! The default sound device on Windows and macOS.

use std::sync::mpsc;

use anyhow::Context;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

/// Plays what `fill` gives, for as long as the device lasts.
pub fn run(fill: fn(&mut [f32], usize, u32)) -> anyhow::Result<()> {
    let device = cpal::default_host().default_output_device().context("no device was found")?;
    let config = device.default_output_config()?.config();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    let (report, errors) = mpsc::sync_channel(1);
    let stream = device.build_output_stream(
        config,
        move |samples: &mut [f32], _| fill(samples, channels, rate),
        move |error: cpal::Error| {
            if error.kind() == cpal::ErrorKind::DeviceNotAvailable {
                report.try_send(error).ok();
            }
        },
        None,
    )?;
    stream.play()?;
    Err(errors.recv()?.into())
}
