// Records the canvas and the game's sound as a video file.

import { saveBlob } from "./files.js";
import { element } from "./cover.js";
import { openSoundTap } from "./speaker.js";

/** Chat programs play MP4 in place, so that comes first. */
const TYPES = ["video/mp4;codecs=avc1,mp4a.40.2", "video/webm;codecs=vp8,opus", "video/webm", "video/mp4"];
const BITS_PER_SECOND = 6_000_000;

/** @type {MediaRecorder | undefined} */
let recorder;
let isKept = true;

function supportedType() {
  return typeof MediaRecorder === "function" ? TYPES.find((type) => MediaRecorder.isTypeSupported(type)) : undefined;
}

const mimeType = supportedType();

export function canRecordClips() {
  return mimeType !== undefined;
}

/** @param {string} name Without an extension. */
export function startClip(name) {
  const stream = /** @type {HTMLCanvasElement} */ (element("game")).captureStream(60);
  const tap = openSoundTap();
  if (tap) stream.addTrack(tap.track);
  recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_PER_SECOND });
  recorder.addEventListener("dataavailable", ({ data }) => {
    for (const track of stream.getTracks()) track.stop();
    tap?.close();
    if (isKept) saveBlob(`${name}.${mimeType?.includes("mp4") ? "mp4" : "webm"}`, data);
  });
  recorder.start();
  // Anything that the game drew to show this would be in the clip.
  element("recording").hidden = false;
}

/** @param {boolean} keep */
export function endClip(keep) {
  isKept = keep;
  element("recording").hidden = true;
  if (recorder?.state === "recording") recorder.stop();
}
