// A move's timeline: its startup, active and recovery, its keyframes, and a lane for each of its windows.

import { svg, word } from "./workshop-dom.js";
import { Drawing } from "./workshop-grips.js";
import { keys } from "./workshop-poses.js";
import { at, look, movePath, set, state } from "./workshop-state.js";

/** @import { Grip, Json, Path } from "./workshop-types" */

const [MARGIN, KEYS_HEIGHT, PHASES_HEIGHT, LANE_HEIGHT] = [16, 26, 28, 22];
/** Room to drag the move's end into. */
const SPARE_TICKS = 14;

export const timeline = new Drawing("timeline", ([x]) => [(x - MARGIN) / tickWidth, 0]);
let tickWidth = 1;

const xOf = (/** @type {number} */ tick) => MARGIN + tick * tickWidth;

/** @returns {number[]} The first tick on which the move can hit, and the one after its last. It may have none. */
export function activeTicks() {
  const { hitboxes = [], shot } = at(movePath());
  const ticks = shot ? [shot.release_tick] : hitboxes.flatMap((/** @type {Json} */ box) => box.ticks);
  return ticks.length > 0 ? [Math.min(...ticks), Math.max(...ticks) + 1] : [];
}

/** @param {number} wanted Shows that tick, and edits the pose that is on it, if one is. */
function scrub(wanted) {
  const [tick, [first, end]] = [Math.max(0, Math.min(Math.floor(wanted), at(movePath()).length_ticks - 1)), activeTicks()];
  const key = first <= tick && tick < end ? ["contact"] : keys().find(([, own]) => Math.floor(own) === tick)?.[0];
  look({ tick, key, isPlaying: false });
}

/** @type {(key: string, label: string, tick: number, y: number, height: number, grip: Grip) => SVGElement} */
function edge(key, label, tick, y, height, grip) {
  const shapes = [svg("rect", { x: xOf(tick) - 9, y, width: 18, height }), svg("rect", { x: xOf(tick) - 2.5, y: y + 2, width: 5, height: height - 4, rx: 2 })];
  return svg("g", { class: "edge", ...timeline.grip(key, grip, label) }, svg("title", {}, label), shapes);
}

/** @type {(kind: string, label: string, ticks: number[], y: number, height: number) => SVGElement} */
function bar(kind, label, [first, end], y, height) {
  const size = { width: Math.max(0, (end - first) * tickWidth), height: height - 3 };
  return svg("svg", { class: `bar ${kind}`, x: xOf(first), y: y + 1, ...size }, svg("rect", { ...size, rx: 4 }), svg("text", { x: 7, y: height / 2 + 3 }, label));
}

/** @param {Json} move */
function phases({ id, length_ticks: length, shot }) {
  const bounds = [0, ...activeTicks(), length];
  const names = bounds.length > 2 ? ["startup", "active", "recovery"] : ["recovery"];
  const bars = names.map((name, index) => bar(name, `${bounds[index + 1] - bounds[index]} ${word(`ui-${name}`)}`, bounds.slice(index), KEYS_HEIGHT, PHASES_HEIGHT));
  const edges = names.map((name, index) => {
    const [start, from] = bounds.slice(index);
    /** @type {Grip} */
    const grip = { edits: ([by]) => [{ edit: "retime", id, from, to: Math.max(start + 1, from + Math.round(by)) }] };
    return !(shot && name === "active") && edge(name, word(`ui-${name}`), from, KEYS_HEIGHT, PHASES_HEIGHT, grip);
  });
  return [bars, edges];
}

/** @type {(window: { list: string, index: number, ticks: number[] }, lane: number) => Json} */
function lane({ list, index, ticks: [first, last] }, lane) {
  const [y, path, label] = [KEYS_HEIGHT + PHASES_HEIGHT + lane * LANE_HEIGHT, [...movePath(), list, index, "ticks"], word(list)];
  const lastTick = at(movePath()).length_ticks - 1;
  /** @type {(tick: number, least: number, most: number) => number} */
  const held = (tick, least, most) => Math.min(most, Math.max(least, Math.round(tick)));
  return [
    bar(list, "", [first, last + 1], y, LANE_HEIGHT),
    svg("text", { class: "lane", x: xOf(last + 1) + 9, y: y + LANE_HEIGHT / 2 + 4 }, label),
    edge(`${path} first`, `${label}: ${word("ui-first")}`, first, y, LANE_HEIGHT, { edits: ([by]) => [set(path, [held(first + by, 0, last), last])] }),
    edge(`${path} last`, `${label}: ${word("ui-last")}`, last + 1, y, LANE_HEIGHT, { edits: ([by]) => [set(path, [first, held(last + by, first, lastTick)])] }),
  ];
}

/** @param {[Path, number]} keyframe */
function diamond([key, tick]) {
  const [label, x] = [key.map(word).join(" "), xOf(Math.floor(tick) + 0.5)];
  const grip = timeline.grip(String(key), { press: () => look({ key, tick: Math.floor(tick), isPlaying: false }) }, label);
  const size = key.length > 1 ? 6 : 9;
  const shapes = [svg("rect", { x: x - 11, width: 22, height: KEYS_HEIGHT }), svg("path", { d: `M${x} ${13 - size}l${size} ${size}l${-size} ${size}l${-size} ${-size}z` })];
  return svg("g", { class: "keyframe", "aria-pressed": String(key) === String(state.key), ...grip }, svg("title", {}, label), shapes);
}

export function drawTimeline() {
  const move = at(movePath());
  if (!timeline.isDragging) tickWidth = (timeline.element.getBoundingClientRect().width - 2 * MARGIN) / (move.length_ticks + SPARE_TICKS);
  const lists = Object.entries(move).filter(([, list]) => list[0]?.ticks);
  const windows = lists.flatMap(([list, entries]) => entries.map((/** @type {Json} */ { ticks }, /** @type {number} */ index) => ({ list, index, ticks })));
  timeline.element.style.height = `${KEYS_HEIGHT + PHASES_HEIGHT + Math.max(windows.length, 3) * LANE_HEIGHT + 4}px`;
  const backing = svg("rect", { class: "backing", width: "100%", height: "100%", ...timeline.grip("scrub", { slide: ([tick]) => scrub(tick) }, word("ui-timeline")) });
  const playhead = svg("rect", { class: "playhead", x: xOf(Math.floor(state.tick)), width: Math.max(tickWidth, 2), height: "100%" });
  const chosen = keys().find(([key]) => String(key) === String(state.key));
  const caption = svg("text", { class: "lane", x: "99%", y: 17, "text-anchor": "end" }, chosen && `◆ ${chosen[0].map(word).join(" ")} · `, `${word("ui-tick")} ${Math.floor(state.tick)}`);
  timeline.show(backing, caption, phases(move), windows.map(lane), playhead, keys().map(diamond));
}
