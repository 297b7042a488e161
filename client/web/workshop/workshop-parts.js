// The list of a fighter's parts or of a projectile's, and what can be done to one.

import { button, html, icon, word } from "./workshop-dom.js";
import { fields } from "./workshop-form.js";
import { firstValue } from "./workshop-schema.js";
import { apply, at, look, partsPath, set, state } from "./workshop-state.js";

/** @import { Json, Path } from "./workshop-types" */

const SHAPES = ["circle", "line", "taper", "triangle", "quad", "arc"];
const SIZES = ["radius", "width", "from_radius", "to_radius", "waist_radius", "chest_radius"];

/** @param {Json} part */
const shapeOf = ({ shape }) => (typeof shape === "string" ? shape : Object.keys(shape)[0]);

/** @returns {[string, string][]} */
export function partChoices() {
  const label = (/** @type {Json} */ part) => [word(shapeOf(part)), part.on && word(part.on)].filter(Boolean).join(" · ");
  return (at(partsPath()) ?? []).map((/** @type {Json} */ part, /** @type {number} */ index) => [String(index), `${index + 1}  ${label(part)}`]);
}

/** @param {number} index A dot of that part's colour, by which it is found in the list. */
export function swatch(index) {
  const part = at([...partsPath(), index]);
  const color = part?.fill?.color ?? "main";
  const shown = state.files.look.colors[color] ?? { dark: "#10152e", steel: "#e6efff", dull_steel: "#8fa3cf", clear: "transparent" }[String(color)] ?? color;
  return part && html("i", { style: `background: ${shown}` });
}

/**
 * @param {Path} path A part's.
 * @returns {Path[]} Those of its corners or ends.
 */
export function anchorPaths(path) {
  const form = at(path) ? [...path, "shape", shapeOf(at(path))] : path;
  const steps = Array.isArray(at(form)) ? [...at(form).keys()] : ["at", "from", "to"].filter((name) => at(form)?.[name]);
  return steps.map((step) => [...form, step]);
}

/** @type {(path: Path, factor: number) => void} */
function resize(path, factor) {
  const [form, anchors] = [[...path, "shape", shapeOf(at(path))], anchorPaths(path)];
  const rounded = (/** @type {number} */ number) => Math.round(number * 10) / 10;
  const points = ["x", "y"].flatMap((axis) => {
    const places = anchors.map((anchor) => at(anchor)[axis] ?? 0);
    const middle = places.reduce((sum, place) => sum + place, 0) / places.length;
    return anchors.map((anchor, index) => set([...anchor, axis], rounded(middle + (places[index] - middle) * factor)));
  });
  apply(...points, ...SIZES.filter((size) => at(form)?.[size]).map((size) => set([...form, size], rounded(at(form)[size] * factor))));
}

/** @param {Json} value Goes in front of the chosen part, or of them all. */
function add(value) {
  const index = state.part >= 0 ? state.part + 1 : (at(partsPath())?.length ?? 0);
  if (apply({ edit: "insert", path: partsPath(), index, value })) look({ part: index });
}

export function partButtons() {
  const [list, from] = [partsPath(), state.part];
  const path = [...list, from];
  if (!at(path)) return undefined;
  const reorder = (/** @type {number} */ to) => () => apply({ edit: "reorder", path: list, from, to }) && look({ part: to });
  return [
    icon("−", word("ui-smaller"), () => resize(path, 1 / 1.15)),
    icon("+", word("ui-larger"), () => resize(path, 1.15)),
    button(word("ui-backward"), reorder(from - 1), { disabled: from === 0 }),
    button(word("ui-forward"), reorder(from + 1), { disabled: from + 1 === at(list).length }),
    button(word("ui-copy"), () => add(at(path))),
    button(word("ui-remove"), () => apply({ edit: "remove", path }) && look({ part: -1 })),
  ];
}

export function partPanel() {
  const path = [...partsPath(), state.part];
  const adder = (/** @type {string} */ name) => {
    const bone = state.isProjectile ? {} : { on: at(path)?.on ?? "head" };
    return button(`+ ${word(name)}`, () => add({ ...bone, shape: { [name]: firstValue([...partsPath(), 0, "shape", name]) }, fill: { color: state.isProjectile ? "glow" : "accent" } }));
  };
  return [html("h3", {}, word("ui-add-part")), html("div", { class: "chips" }, SHAPES.map(adder)), at(path) && [html("h3", {}, partChoices()[state.part][1]), fields(path, { except: state.isProjectile ? ["on"] : [] })]];
}

export function shelfPanel() {
  return state.format.shelf.map((/** @type {[string, string[]]} */ [shelf, items]) => [
    html("h3", {}, word(shelf)),
    html("div", { class: "chips" }, items.map((item) => button(word(item), () => apply({ edit: "wear", shelf, item }) && look({ part: -1 })))),
  ]);
}
