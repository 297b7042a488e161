// Which pose is being edited, its neighbours, and what can be done to a whole pose.

import { button, word } from "./workshop-dom.js";
import { schemaAt } from "./workshop-schema.js";
import { animationPath, apply, at, look, set, state } from "./workshop-state.js";

/** @import { Edit, Json, Path } from "./workshop-types" */

/** @type {Json} */
let copied;

/** @param {Path} path A fighter that leaves out a named pose has the common one. */
export function poseAt(path) {
  return at(path) ?? (path[1] === "poses" ? state.format.common_poses[path[2]] : undefined);
}

/** @returns {[Path, number][]} The move's poses in order, each from its animation and with its tick. */
export function keys() {
  return (state.handles?.keys ?? []).map(([field, index, tick]) => [index === null ? [field] : [field, index], tick]);
}

/** @returns {Path[]} The poses that belong to no move, from `look.toml`'s root. */
export function otherPoses() {
  const named = Object.keys(schemaAt(["look", "poses"]).properties).sort((one, other) => Number(other === "stance") - Number(one === "stance"));
  const lists = [["motion", "idle"], ["motion", "entrance"], ["motion", "walk", "poses"]];
  const inMotion = lists.flatMap((list) => [...(at(["look", ...list]) ?? []).keys()].map((index) => [...list, index]));
  return [...named.map((name) => ["poses", name]), ...inMotion, ...Object.keys(at(["look", "counter_poses"]) ?? {}).map((id) => ["counter_poses", id])];
}

/** @returns {Path | undefined} */
export function posePath() {
  const inMove = state.key && !state.isProjectile && !state.isPlaying ? [...animationPath(), ...state.key] : undefined;
  const path = { moves: inMove, poses: ["look", ...state.pose] }[state.tab];
  return path && poseAt(path) ? path : undefined;
}

/** @returns {Json[]} The poses before and after the one that is being edited. */
export function neighbours() {
  const [path, stance] = [posePath(), poseAt(["look", "poses", "stance"])];
  const last = path?.at(-1);
  if (!path || (state.tab === "poses" && typeof last !== "number")) return [];
  if (state.tab === "poses") return [-1, 1].map((way) => at([...path.slice(0, -1), Number(last) + way]) ?? stance);
  const place = keys().findIndex(([key]) => String(key) === String(state.key));
  return [-1, 1].map((way) => (keys()[place + way] ? at([...animationPath(), ...keys()[place + way][0]]) : stance));
}

/** @type {(path: Path, changes: Json) => Edit[]} */
function changePose(path, changes) {
  const pose = poseAt(path);
  const isNew = (/** @type {[string, Json]} */ [name, value]) => String(value) !== String(pose[name] ?? 0);
  return at(path) ? Object.entries(changes).filter(isNew).map(([name, value]) => set([...path, name], value)) : [set(path, { ...pose, ...changes })];
}

/** @type {(one: Json, other: Json) => Json} */
function halfway(one = 0, other = 0) {
  if (typeof one === "number") return Math.round((one + other) / 2);
  return Array.isArray(one) ? one.map((it, axis) => halfway(it, other[axis])) : Object.fromEntries(Object.keys({ ...one, ...other }).map((name) => [name, halfway(one[name], other[name])]));
}

/** Makes a keyframe of the pose that is on show. */
function addKeyframe() {
  const tickOf = (/** @type {string} */ name) => keys().find(([key]) => key[0] === name)?.[1] ?? 0;
  const list = state.tick < tickOf("wind_up") ? "preparation" : state.tick < tickOf("contact") ? "swing" : "recovery";
  const index = keys().filter(([key, tick]) => key[0] === list && tick < state.tick).length;
  const value = Object.fromEntries(Object.entries(state.handles?.pose).filter(([name, it]) => it !== 0 || !["slide", "spin"].includes(name)));
  if (apply({ edit: "insert", path: [...animationPath(), list], index, value })) look({ key: [list, index] });
}

export function poseButtons() {
  const path = posePath();
  if (!path) return state.tab === "moves" && !state.isProjectile && !state.isPlaying && button(word("ui-add-keyframe"), addKeyframe, { class: "primary" });
  const pose = poseAt(path);
  const change = (/** @type {Json} */ changes) => apply(...changePose(path, changes));
  const swapped = { near_hand: pose.far_hand, far_hand: pose.near_hand, near_foot: pose.far_foot, far_foot: pose.near_foot };
  const removal = () => apply({ edit: "remove", path }) && look({ key: undefined });
  return [
    state.tab === "moves" && button(word("ui-keyframe"), () => look({ notice: word("ui-keyframe-remark") })),
    button(word("ui-copy"), () => ((copied = { slide: 0, spin: 0, ...pose }), look({}))),
    button(word("ui-paste"), () => change(copied), { disabled: !copied }),
    button(word("ui-mirror"), () => change(swapped)),
    neighbours().length > 0 && button(word("ui-ease"), () => change(halfway(neighbours()[0], neighbours()[1]))),
    typeof path.at(-1) === "number" && button(word("ui-remove"), removal),
  ];
}
