// Reads the loader's JSON Schema, which is the only place where the format's fields and ranges are written.

import { at, state } from "./workshop-state.js";

/** @import { Json, Path } from "./workshop-types" */

/**
 * The same schema without its `null`. One that is a choice also gets `variants`: each name, with the schema of what it
 * holds, if anything.
 * @param {Json} schema
 * @returns {Json}
 */
export function plain(schema) {
  if (schema.anyOf) return plain(schema.anyOf.find((/** @type {Json} */ choice) => choice.type !== "null"));
  /** @type {(choice: Json) => [string, Json][]} */
  const variantsOf = (choice) => (choice.properties ? Object.entries(choice.properties) : (choice.enum ?? [choice.const]).filter(Boolean).map((/** @type {string} */ name) => [name]));
  const variants = (schema.oneOf ?? (schema.enum && [schema]))?.flatMap(variantsOf);
  return { ...schema, type: [schema.type].flat()[0], variants: variants && new Map(variants) };
}

/** @param {Path} path */
export function schemaAt(path) {
  return path.reduce((schema, step) => plain(schema.items ?? schema.variants?.get(step) ?? schema.properties?.[step] ?? schema.additionalProperties), state.format.schema);
}

/** @type {(list: Json[] | undefined) => [string, string][]} */
const named = (list) => (list ?? []).map(({ id, name }) => [id, name ?? id.replaceAll("_", " ")]);

export const counters = () => named(state.files.fighter.counters);

/** @param {Path} path A field that holds an id. */
export function idsFor(path) {
  return named(path.at(-1) === "rival" ? state.fighters.filter(({ id, pack }) => id === pack) : state.files.fighter.moves);
}

/**
 * A first value for a field that is being added. It is a copy of one like it where that is more use than the least allowed.
 * @param {Path} path
 * @param {Json} schema
 * @returns {Json}
 */
export function firstValue(path, schema = schemaAt(path)) {
  const key = path.findLast((step) => typeof step === "string") ?? "";
  /** @type {Record<string, Json>} */
  const usual = {
    ticks: [Math.floor(state.tick), Math.floor(state.tick)], range_px: 80, bottom_px: 50, top_px: 90, radius: 6, width: 4, radians: 4, from_radius: 5, to_radius: 2,
    waist_radius: 9, chest_radius: 12, opponent_hp: 30, full_damage: 20, caution_percent: 80, spacing_px: typeof path.at(-1) === "number" ? 120 : [120],
    mirror_colors: state.files.look.colors, stride_px: 160,
    line: path.includes("shape") ? { from: { x: 0, y: 0 }, to: { x: 14, y: 14 }, width: 4 } : undefined,
    taper: { from: { x: 0, y: 0 }, to: { x: 14, y: 14 }, from_radius: 5, to_radius: 1 },
    triangle: [{ x: -8, y: -8 }, { x: 12, y: 0 }, { x: -8, y: 8 }],
    quad: [{ x: -8, y: -8 }, { x: 8, y: -8 }, { x: 8, y: 8 }, { x: -8, y: 8 }],
  };
  if (schema.properties?.hip) return at(["look", "poses", "stance"]) ?? state.format.common_poses.stance;
  if (usual[key] !== undefined) return usual[key];
  if (schema.variants) return variantValue(path, schema, [...schema.variants.keys()][0]);
  if (key === "id") return `${String(path[1]).slice(0, -1)}_${[...Array(99).keys()].find((number) => !at(path.slice(0, -2))?.some((/** @type {Json} */ it) => it.id.endsWith(`_${number}`)))}`;
  if (schema.format) return { id: () => idsFor(path)[0][0], color: () => schema.names[0] ?? "#ffffff", command: () => "toward+heavy" }[/** @type {"id"} */ (schema.format)]();
  if (schema.type === "array") return Array.from({ length: schema.minItems }, (_, index) => firstValue([...path, index], plain(schema.items)));
  if (schema.type === "object") return Object.fromEntries((schema.required ?? []).map((/** @type {string} */ field) => [field, firstValue([...path, field], plain(schema.properties[field]))]));
  if (schema.type === "string") return state.files.fighter.name;
  return schema.type === "boolean" ? false : Math.max(schema.minimum, 0);
}

/** @type {(path: Path, schema: Json, name: string) => Json} */
export function variantValue(path, schema, name) {
  const held = schema.variants.get(name);
  return held ? { [name]: firstValue([...path, name], plain(held)) } : name;
}
