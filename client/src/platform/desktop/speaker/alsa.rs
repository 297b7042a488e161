//! Linux's default sound device, which PipeWire and PulseAudio stand behind.
//!
//! The library is loaded when the game starts. The audio crates link to it instead, and then nobody
//! can build the game without its headers, or start it without the library.

#![expect(unsafe_code, reason = "it calls a C library")]

use std::{
    ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void},
    ptr,
};

use anyhow::{Context, ensure};
use clash_sound::SAMPLE_RATE;
use libloading::Library;

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_FLOAT_LE: c_int = 14;
const ACCESS_RW_INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 30_000;
const FRAMES_AT_ONCE: usize = 256;

type Pcm = *mut c_void;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type Write = unsafe extern "C" fn(Pcm, *const f32, c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;

/// Plays what `fill` gives, for as long as the device lasts.
pub fn run(fill: fn(&mut [f32], usize, u32)) -> anyhow::Result<()> {
    // SAFETY: the signatures are those of alsa/pcm.h. The handle is used only once it is open, on
    // this thread, and each write is of the frames that the buffer holds.
    unsafe {
        let alsa = Library::new("libasound.so.2").context("ALSA is not installed")?;
        let (open, set_params) =
            (alsa.get::<Open>(b"snd_pcm_open")?, alsa.get::<SetParams>(b"snd_pcm_set_params")?);
        let (write, recover) =
            (alsa.get::<Write>(b"snd_pcm_writei")?, alsa.get::<Recover>(b"snd_pcm_recover")?);
        // The library keeps global state that outlives a failure here.
        let (open, set_params, write, recover) = (*open, *set_params, *write, *recover);
        std::mem::forget(alsa);

        let mut pcm = ptr::null_mut();
        ensure!(
            open(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) == 0,
            "no device was found"
        );
        let (format, access) = (FORMAT_FLOAT_LE, ACCESS_RW_INTERLEAVED);
        let refusal = set_params(pcm, format, access, 2, SAMPLE_RATE, 1, LATENCY_MICROSECONDS);
        ensure!(refusal == 0, "the device does not play stereo");
        loop {
            let mut samples = [0.0; 2 * FRAMES_AT_ONCE];
            fill(&mut samples, 2, SAMPLE_RATE);
            let written = write(pcm, samples.as_ptr(), FRAMES_AT_ONCE as c_ulong);
            ensure!(written >= 0 || recover(pcm, written as c_int, 1) == 0, "the device has gone");
        }
    }
}
