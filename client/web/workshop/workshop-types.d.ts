// What the workshop's modules pass to one another, to their model in wasm, and to the game.

/** A pack's files are TOML of many shapes, which the schema describes as the workshop runs. */
export type Json = any;
/** A file's name, and then a step to each key or entry. */
export type Path = (string | number)[];
export type Point = [number, number];

/** `client/workshop/src/edit.rs` lists them. */
export type Edit = { edit: string; [field: string]: Json };
/** `Order` in `client/src/modes/workshop.rs` lists them. */
export type Order = { order: string; [field: string]: Json };

export interface Fighter { id: string; name: string; color: string; pack: string; is_own: boolean }

/** `Handles` in `client/src/view/model.rs` explains them. */
export interface Handles {
  scale: number;
  joints: Point[];
  weapon_tip: Point;
  pose: Json;
  keys: [field: string, index: number | null, tick: number][];
  parts: [at: Point, ahead: Point, up: Point][][];
}

export type News =
  | { news: "place"; place: "outside" | "inside" | "trying" | "covered" }
  | { news: "roster"; fighters: Fighter[]; chosen: string; page: string; is_full: boolean }
  | { news: "drawn"; handles: Handles }
  | { news: "saved"; trouble: string | null }
  | { news: "notice"; words: string }
  | { news: "edited"; pack: string };

export interface Page { root: HTMLElement; give(order: Order): void; copy(text: string): boolean; isReload: boolean }

export interface Finding { kind: string; id: string; field: string; replay: string }

/** Something that a pointer or the arrow keys can move. `edits` is given how far, in the units of its drawing. */
export interface Grip { edits?(by: Point): Edit[]; press?(at: Point): void; slide?(at: Point): void }
