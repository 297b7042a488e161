// The part of wasm-bindgen's output that the workshop uses. `client/workshop/src/browser.rs` is its source.

export default function start(options: { module_or_path: string }): Promise<unknown>;
export function format(): string;

export class Editor {
  constructor(fighter: string);
  state(): string;
  rehearse(edits: string): string;
  apply(edits: string): void;
  adopt(pack: string): void;
  undo(): void;
  redo(): void;
  free(): void;
}

export class Checker {
  constructor(text: string);
  static install_network(bytes: Uint8Array): void;
  advantage(slot: number): string;
  steps(): number;
  step(number: number): string;
  free(): void;
}
