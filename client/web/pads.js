// Gamepads.

import { wakeSpeaker } from "./speaker.js";

function connected() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    // Some browsers offer them only over HTTPS, and a page that embeds the game may forbid them.
    return [];
  }
}

/** For each pad: its index, its buttons as bits, how many axes it has, and then those. */
export function pollPads() {
  return connected().flatMap(({ index, buttons, axes }) => {
    const bits = buttons.slice(0, 32).reduce((bits, { pressed }, place) => bits + Number(pressed) * 2 ** place, 0);
    if (bits > 0) wakeSpeaker();
    return [index, bits, axes.length, ...axes];
  });
}

/**
 * @param {number} index
 * @param {number} strength
 * @param {number} duration In milliseconds.
 */
export function rumble(index, strength, duration) {
  const motors = connected().find((pad) => pad.index === index)?.vibrationActuator;
  motors?.playEffect("dual-rumble", { duration, strongMagnitude: strength ** 2, weakMagnitude: strength }).catch(() => {});
}
