// Makes a control for any field of the format, from its schema.

import { button, html, icon, inOrder, select, word } from "./workshop-dom.js";
import { counters, firstValue, idsFor, plain, schemaAt, variantValue } from "./workshop-schema.js";
import { apply, at, rehearse, set, state } from "./workshop-state.js";

/** @import { Edit, Json, Path } from "./workshop-types" */

/** An id is made for whatever needs one, and no pack is an enemy. */
const HIDDEN = ["id", "enemy"];
const SLIDER_STEPS = 400;

/** The groups that are unfolded, by their last key, so that they stay so from one move to the next. */
const unfolded = new Set(["on_hit", "body", "colors", "fill", "shape"]);

/** @type {(path: Path) => Edit} */
const remove = (path) => ({ edit: "remove", path });
/** @param {Path} path */
const keyOf = (path) => path.join(".");
/** @param {Path} path */
const foldOf = (path) => path.slice(path.findLastIndex((step) => typeof step === "string")).join(".");

/** @param {Path} path */
const marked = (path) => (keyOf(path) === state.pointed ? "pointed" : "");

/** @param {Path} path Unfolds all that leads to it. */
export function reveal(path) {
  path.forEach((_, last) => unfolded.add(foldOf(path.slice(0, last + 1))));
}

/**
 * Some fields cannot change alone.
 * @param {Path} path
 * @param {Json} value
 * @returns {Edit[]}
 */
function editsFor(path, value) {
  const { id } = at(path.slice(0, 3)) ?? {};
  if (path[0] === "fighter" && path[3] === "kind") return [{ edit: "set_kind", id, kind: value }];
  if (path[0] === "fighter" && path[3] === "length_ticks") return [{ edit: "retime", id, from: at(path, state.settled), to: value }];
  const common = path[1] === "poses" && path.length > 3 && !at(path.slice(0, 3), state.settled) && state.format.common_poses[path[2]];
  return [...(common ? [set(path.slice(0, 3), common)] : []), set(path, value)];
}

/** @type {(path: Path, schema: Json, value: number, label: string) => HTMLElement} */
function numberControl(path, { type, minimum, maximum }, value, label) {
  const isShare = path.at(-1) === "share";
  const [least, most, step] = isShare ? [-1, 1, 0.05] : [minimum, maximum, type === "number" && /rad|width|grown/.test(String(path.at(-1))) ? 0.2 : 1];
  // The slider is finer near zero, where most values are.
  const power = most - least > 150 ? 2.4 : 1;
  /** @type {(number: number, by: number) => number} */
  const raised = (number, by) => Math.sign(number) * Math.abs(number) ** by;
  const [low, high] = [raised(least, 1 / power), raised(most, 1 / power)];
  const rounded = (/** @type {number} */ number) => Math.min(most, Math.max(least, Number((Math.round(number / step) * step).toFixed(2))));
  const commit = (/** @type {number} */ number) => apply(...editsFor(path, rounded(number)));
  let allowed = value;
  const typed = /** @type {HTMLInputElement} */ (html("input", { type: "number", value, min: least, max: most, step, "aria-label": label, "data-key": keyOf(path), change: () => commit(typed.value === "" ? value : Number(typed.value)) }));
  const slide = (/** @type {Json} */ event) => {
    const wanted = rounded(raised(low + ((high - low) * event.target.value) / SLIDER_STEPS, power));
    if (rehearse(editsFor(path, wanted))) typed.value = String((allowed = wanted));
  };
  const place = ((raised(value, 1 / power) - low) / (high - low)) * SLIDER_STEPS;
  const nudge = (/** @type {number} */ way) => icon(way < 0 ? "−" : "+", `${label} ${way < 0 ? "−" : "+"}`, () => commit((at(path) ?? value) + way * step * (most >= 1500 ? 10 : 1)), { tabindex: -1 });
  const slider = html("input", { type: "range", max: SLIDER_STEPS, value: place, tabindex: -1, "aria-hidden": true, input: slide, change: () => commit(allowed) });
  return html("span", { class: "number" }, slider, nudge(-1), typed, nudge(1));
}

/** @type {(path: Path, schema: Json, value: string) => HTMLElement} */
function commandControl(path, { situations, buttons }, value) {
  const held = value.toLowerCase().split("+").map((it) => it.trim());
  const pressed = String(held.pop());
  const commit = (/** @type {string[]} */ parts) => apply(set(path, parts.join("+")));
  const toggle = (/** @type {string} */ name) => {
    const others = held.filter((it) => it !== name);
    return button(word(name), () => commit([...others, ...(held.includes(name) ? [] : [name]), pressed]), { "aria-pressed": held.includes(name), "data-key": keyOf([...path, name]) });
  };
  const last = select(buttons.map((/** @type {string} */ name) => [name, word(name)]), pressed, (name) => commit([...held, name]), { "aria-label": word("ui-button"), "data-key": keyOf(path) });
  return html("span", { class: "chips" }, situations.map(toggle), last);
}

/**
 * The control for one value, or nothing if it holds others.
 * @type {(path: Path, schema: Json, value: Json, label: string, isOptional: boolean) => Json}
 */
function control(path, schema, value, label, isOptional) {
  const attributes = { "aria-label": label, "data-key": keyOf(path) };
  const commit = (/** @type {Json} */ next) => apply(...(next === "" && isOptional ? [remove(path)] : editsFor(path, next)));
  /** @type {(choices: [string, string][], chosen: string, valueOf?: (name: string) => Json) => HTMLElement} */
  const choice = (choices, chosen, valueOf = String) => select(isOptional ? [["", word("ui-usual")], ...choices] : choices, chosen, (name) => commit(name && valueOf(name)), attributes);
  const typed = (/** @type {Json} */ event) => commit(event.target.value);
  if (schema.variants) {
    const chosen = typeof value === "object" ? Object.keys(value)[0] : value;
    return choice([...schema.variants.keys()].map((name) => [name, word(name)]), chosen, (name) => variantValue(path, schema, name));
  }
  if (schema.format === "id") return choice(idsFor(path), value);
  if (schema.format === "command") return commandControl(path, schema, value);
  if (schema.format === "color") {
    const [isFixed, names] = [value?.startsWith("#"), schema.names.map((/** @type {string} */ name) => [name, word(name)])];
    const picker = isFixed && html("input", { ...attributes, type: "color", value, input: (/** @type {Json} */ event) => rehearse([set(path, event.target.value)]), change: typed });
    return [names.length > 0 && choice([...names, [isFixed ? value : "#ff8844", word("ui-own-color")]], value), picker];
  }
  if (schema.type === "string") return html("input", { ...attributes, value, maxlength: schema.maxLength, change: typed });
  if (schema.type === "boolean") return html("input", { ...attributes, type: "checkbox", checked: Boolean(value), change: () => commit(!value) });
  return ["integer", "number"].includes(schema.type) && numberControl(path, schema, value ?? 0, label);
}

/** @type {(path: Path, label: string, inner: () => Json, extra?: Json) => HTMLElement} */
export function group(path, label, inner, extra) {
  const [fold, isOpen] = [foldOf(path), unfolded.has(foldOf(path))];
  const toggle = () => (unfolded[isOpen ? "delete" : "add"](fold), state.render(true));
  const heading = html("div", { class: "heading" }, button(label, toggle, { "aria-expanded": isOpen, "data-key": keyOf(path) }), extra);
  return html("div", { class: `group ${marked(path)}` }, heading, isOpen && html("div", { class: "inner" }, inner()));
}

/** @type {(path: Path, schema: Json, list: Json[]) => Json} */
function entries(path, schema, list) {
  const [isFixed, items] = [schema.minItems === schema.maxItems, plain(schema.items)];
  const labels = isFixed && list.length === 2 ? (path.at(-1) === "ticks" ? ["ui-first", "ui-last"] : ["x", "y"]) : [];
  const rows = list.map((value, index) => field([...path, index], { label: value.name ?? word(labels[index] ?? index), value, isRemovable: list.length > schema.minItems }));
  const index = list.length;
  const add = () => {
    reveal([...path, index]);
    apply({ edit: "insert", path, index, value: (items.properties?.hip && list.at(-1)) || firstValue([...path, index], items) });
  };
  return [rows, index < schema.maxItems && button(word("ui-add"), add, { class: "add", "data-key": keyOf([...path, "+"]) })];
}

/**
 * The control for a field, whether the file has it or not.
 * @param {Path} path
 * @param {{ label?: string, value?: Json, isOptional?: boolean, isRemovable?: boolean }} how
 * @returns {Json}
 */
export function field(path, { label = word(path[path.length - 1]), value = at(path), isOptional = false, isRemovable = isOptional } = {}) {
  const schema = schemaAt(path);
  const single = control(path, schema, value, label, isOptional);
  const hasOwnWayOut = isOptional && (schema.variants || schema.type === "boolean" || schema.type === "string" || schema.type === "array");
  const bin = isRemovable && !hasOwnWayOut && value !== undefined && icon("×", `${word("ui-remove")}: ${label}`, () => apply(remove(path)));
  if (single) {
    const held = schema.variants && typeof value === "object" && Object.keys(value)[0];
    const inner = held && (plain(schema.variants.get(held)).properties ? fields([...path, held]) : field([...path, held]));
    return [html("div", { class: `row ${marked(path)}` }, html("span", { class: "label" }, label), single, bin), inner];
  }
  if (schema.type === "array") return group(path, value?.length && schema.minItems !== schema.maxItems ? `${label} · ${value.length}` : label, () => entries(path, schema, value ?? []), bin);
  if (!schema.properties && counters().length === 0) return undefined;
  if (value !== undefined || !schema.required) return group(path, label, () => fields(path, { value }), bin);
  return button(`+ ${label}`, () => (reveal(path), apply(set(path, firstValue(path)))), { class: "add", "data-key": keyOf(path) });
}

/**
 * The controls for a table's fields.
 * @param {Path} path
 * @param {{ except?: string[], value?: Json }} how
 * @returns {Json}
 */
export function fields(path, { except = [], value = at(path) } = {}) {
  const { properties, required = [] } = schemaAt(path);
  if (!properties) return counters().map(([id, label]) => field([...path, id], { label, isOptional: true }));
  const names = inOrder(Object.keys(properties)).filter((name) => ![...HIDDEN, ...except].includes(name));
  return names.map((name) => field([...path, name], { value: value?.[name], isOptional: !required.includes(name) }));
}
