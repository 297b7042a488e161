// The part of wasm-bindgen's output that the page uses, so that it can be checked without a build.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function inspect(): string;
export function screen_name(): string;

declare global {
  interface Window {
    clash(): { screen: string; texts: unknown[]; fight: unknown; net: unknown; heights_px: unknown };
  }
}
