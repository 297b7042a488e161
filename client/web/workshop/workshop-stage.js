// The stage. The game draws the fighter under it, and this adds the floor, the boxes and whatever can be dragged.

import { svg, word } from "./workshop-dom.js";
import { Drawing } from "./workshop-grips.js";
import { anchorPaths } from "./workshop-parts.js";
import { neighbours, poseAt, posePath } from "./workshop-poses.js";
import { at, give, look, movePath, partsPath, set, slot, state } from "./workshop-state.js";

/** @import { Edit, Handles, Json, Path, Point } from "./workshop-types" */

/** Where each is among the game's `joints`. */
const JOINTS = { far_foot: 10, far_hand: 6, hip: 2, near_foot: 8, near_hand: 4 };
const [HEAD, NECK] = [0, 1];
/** How near to a part a press must be to choose it. */
const PICK_PX = 26;

export const stage = new Drawing("stage", ([x, y]) => [(x - origin[0]) / zoom, (origin[1] - y) / zoom]);
let [origin, zoom, lastView] = [[0, 0], 1, ""];

/** @type {(point: Point, scale?: number) => Point} */
const toScreen = ([x, y], scale = 1) => [origin[0] + x * zoom * scale, origin[1] - y * zoom * scale];
/** @type {(point: Point, degrees: number) => Point} */
function turned([x, y], degrees) {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}
/** @type {(points: Point[]) => Point} */
const middleOf = (points) => /** @type {Point} */ ([0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length));
/** @returns {Point} Where a shot is shown, a little way into its flight. */
const shotPlace = () => [90, at(movePath()).shot?.height_px ?? 0];
const isOfMove = () => state.tab === "moves";
const isOfParts = () => state.tab === "looks" || state.isProjectile;

/** Fits the fighter, and a move's boxes, to the stage. It holds still through a drag. */
function frame() {
  const { width, height } = stage.element.getBoundingClientRect();
  const ranges = isOfMove() ? (at(movePath()).hitboxes ?? []).map((/** @type {Json} */ box) => box.range_px) : [];
  const [left, right, bottom, top] = state.isProjectile ? [-50, 50, -45, 45] : [-95, Math.max(isOfMove() ? 130 : 95, ...ranges), -22, 175];
  zoom = Math.min(width / (right - left), height / (top - bottom));
  origin = [width / 2 - (zoom * (left + right)) / 2, height / 2 + (zoom * (top + bottom)) / 2];
}

/** Tells the game what to draw. It answers with the handles' places. */
export function aim(isForced = false) {
  if (!stage.isDragging) frame();
  const [own, canvas] = [stage.element, /** @type {Element} */ (document.getElementById("game"))].map((it) => it.getBoundingClientRect());
  const path = posePath();
  const model = { slot: isOfMove() ? slot() : null, tick: state.tick, pose: path && poseAt(path), onion_skins: [0, 1].map((side) => neighbours()[side] ?? null), is_projectile: state.isProjectile, projectile_at: shotPlace() };
  const view = { origin: [origin[0] + own.left - canvas.left, origin[1] + own.top - canvas.top], zoom, is_ink: state.isInk, model };
  if (isForced || JSON.stringify(view) !== lastView) give({ order: "view", view });
  lastView = JSON.stringify(view);
}

/** @type {(key: string, label: string, at: Point, kind: string, edits: (by: Point) => Edit[]) => SVGElement} */
function handle(key, label, [cx, cy], kind, edits) {
  const grip = stage.grip(key, { edits }, label);
  return svg("g", { class: `handle ${kind}`, ...grip }, svg("title", {}, label), svg("circle", { cx, cy, r: 18 }), svg("circle", { cx, cy, r: 6.5 }));
}

/** @type {(path: Path, handles: Handles) => Json} */
function jointHandles(path, { joints, weapon_tip: tip, scale }) {
  const pose = poseAt(path);
  /** A drag on screen, as it is for a body that has not been spun. @type {(by: Point, spin?: number) => Point} */
  const inPose = ([x, y], spin = pose.spin ?? 0) => turned([x / scale, y / scale], -spin);
  /** @type {(name: string, by: Point) => Json} */
  const moved = (name, by) => ({ [name]: [0, 1].map((axis) => Math.round(pose[name][axis] + by[axis])) });
  // A common pose is written into the file whole, so its edits are made from how it was when the drag began.
  const isCommon = !at(path);
  /** @type {(changes: Json) => Edit[]} */
  const edits = (changes) => (isCommon ? [set(path, { ...pose, ...changes })] : Object.entries(changes).map(([name, value]) => set([...path, name], value)));
  /** The far end of a lever, which turns one of the pose's angles. @type {(name: string, pivot: Point, end: Point, way: number) => SVGElement[]} */
  const lever = (name, pivot, end, way) => {
    const arm = [end[0] - pivot[0], end[1] - pivot[1]];
    const turn = (/** @type {Point} */ [x, y]) => {
      const to = [arm[0] + x / scale, arm[1] + y / scale];
      const degrees = (Math.atan2(arm[0] * to[1] - arm[1] * to[0], arm[0] * to[0] + arm[1] * to[1]) * 180) / Math.PI;
      return edits({ [name]: Math.round(pose[name] + way * degrees) });
    };
    const [[x1, y1], [x2, y2]] = [toScreen(pivot, scale), toScreen(end, scale)];
    return [svg("line", { class: "lever", x1, y1, x2, y2 }), handle(name, word(name), [x2, y2], "turn", turn)];
  };
  const [hand, reach] = [joints[JOINTS.near_hand], Math.hypot(tip[0] - joints[JOINTS.near_hand][0], tip[1] - joints[JOINTS.near_hand][1])];
  const pointer = turned([Math.max(reach, 26), 0], pose.aim + (pose.spin ?? 0));
  const points = Object.entries(JOINTS).map(([name, index]) => handle(name, word(name), toScreen(joints[index], scale), name.split("_")[0], (by) => edits(moved(name, inPose(by, name === "hip" ? 0 : undefined)))));
  return [lever("lean", joints[JOINTS.hip], middleOf([joints[NECK], joints[HEAD]]), -1), lever("aim", hand, [hand[0] + pointer[0], hand[1] + pointer[1]], 1), points];
}

/** @param {Handles} handles */
function partHandles({ parts, scale }) {
  const [path, points] = [[...partsPath(), state.part], parts[state.part] ?? []];
  const anchors = anchorPaths(path).map((anchor) => ({ path: anchor, x: 0, y: 0, share: 0, ...at(anchor) }));
  if (points.length === 0 || anchors.length !== points.length) return [];
  /** @type {(index: number, by: Point) => Edit[]} */
  const moved = (index, [right, up]) =>
    /** @type {const} */ (["x", "y"]).map((axis, order) => {
      const [anchor, along] = [anchors[index], points[index][order + 1]];
      const share = anchor.toward ? Math.max(1 - anchor.share, 0.1) : 1;
      return set([...anchor.path, axis], Math.round(anchor[axis] + (right * along[0] + up * along[1]) / scale / share));
    });
  const places = points.map(([point]) => toScreen(point, scale));
  const corners = places.length > 1 && places.map((place, index) => handle(`point ${index}`, `${word("ui-point")} ${index + 1}`, place, "far", (by) => moved(index, by)));
  return [svg("polygon", { class: "lever", points: places.join(" ") }), corners, handle("part", word("ui-whole-part"), middleOf(places), "hip", (by) => places.flatMap((_, index) => moved(index, by)))];
}

/** @param {Point} point */
function pickPart(point) {
  const { parts = [], scale = 1 } = state.handles ?? {};
  const distances = parts.map((points) => (points.length > 0 ? Math.hypot(...middleOf(points.map(([it]) => it)).map((it, axis) => it * scale - point[axis])) : Infinity));
  look({ part: Math.min(...distances) < PICK_PX ? distances.lastIndexOf(Math.min(...distances)) : -1 });
}

/** @type {(list: string) => Json} */
function boxes(list) {
  return at([...movePath(), list])?.map((/** @type {Json} */ box, /** @type {number} */ index) => {
    const { ticks, from_px: from = 0, range_px: range, bottom_px: bottom, top_px: top } = box;
    const [[x, y], [right, low]] = [toScreen([from, top]), toScreen([range - state.format.half_width_px, bottom])];
    const isLive = ticks[0] <= state.tick && state.tick < ticks[1] + 1;
    /** @type {(field: string, place: Point, axis: number) => SVGElement} */
    const edge = (field, place, axis) => handle(`${list} ${index} ${field}`, `${word(list)} ${index + 1}: ${word(field)}`, place, list, (by) => [set([...movePath(), list, index, field], Math.round((box[field] ?? 0) + by[axis]))]);
    const [across, down] = [(x + right * 3) / 4, (y + low) / 2];
    const edges = isLive && !state.isPlaying && [edge("from_px", [x, low], 0), edge("top_px", [across, y], 1), edge("bottom_px", [across, low], 1), edge("range_px", [right, down], 0)];
    return [svg("rect", { class: `box ${list} ${isLive ? "live" : ""}`, x, y, width: right - x, height: low - y }), edges];
  });
}

export function drawStage() {
  const [{ handles }, path, shot] = [state, posePath(), at(movePath()).shot];
  const backing = svg("rect", { class: "backing", width: "100%", height: "100%", ...stage.grip("backing", isOfParts() ? { press: pickPart } : {}) });
  const floor = !state.isProjectile && svg("line", { class: "floor", x2: "100%", y1: origin[1], y2: origin[1] });
  const [cx, cy] = toScreen(state.isProjectile ? [0, 0] : shotPlace());
  const shotBox = isOfMove() && shot && svg("circle", { class: "box hitboxes", cx, cy, r: shot.radius_px * zoom });
  const moveBoxes = isOfMove() && !state.isProjectile && ["hurtboxes", "hitboxes"].map(boxes);
  stage.show(backing, floor, shotBox, moveBoxes, handles && path && jointHandles(path, handles), handles && isOfParts() && partHandles(handles));
}
