// Files going out, and files and links coming in: picked, dropped on the page, or put in the address.

import { dropPacks, isPackFile, openPack } from "./packs.js";

/** @type {{ bytes: Uint8Array, text: string } | undefined} */
let opened;
let mostBytes = 0;

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function saveBlob(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function saveFile(name, bytes) {
  saveBlob(name, new Blob([bytes.slice()]));
}

/** @param {File} file */
async function open(file) {
  if (await isPackFile(file.name)) return openPack(file);
  const part = file.slice(0, mostBytes);
  // A file that has gone reads as an empty one.
  opened = { bytes: new Uint8Array(await part.arrayBuffer().catch(() => new ArrayBuffer(0))), text: await readText(part) };
}

/**
 * Unlike `Blob.text`, a FileReader follows a byte order mark, and so reads UTF-16 too.
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function readText(blob) {
  const reader = new FileReader();
  reader.readAsText(blob);
  return new Promise((resolve) => (reader.onloadend = () => resolve(String(reader.result ?? ""))));
}

/** @param {(file: File) => Promise<void>} take */
export function pickFile(take = open) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("change", () => [...(input.files ?? [])].forEach(take));
  input.click();
}

/**
 * @param {number} limit No more of a file than this is read.
 * @returns What has been opened since this was last asked.
 */
export function takeOpened(limit) {
  const taken = opened;
  [opened, mostBytes] = [undefined, limit];
  return taken;
}

/** Takes a replay, a ghost, a pack or a key out of the address, so that a later invitation or reload does not carry it. */
export function openFragment() {
  if (!/^#(replay|key|ghost|pack)=/.test(location.hash)) return;
  const text = location.hash.replace(/%(20|0A|0D)/gi, " ");
  opened = { bytes: new TextEncoder().encode(text), text };
  history.replaceState(history.state, "", location.pathname + location.search);
}

// Only a link that has just been followed has no state. The game's own entries may hold one that it has opened already.
addEventListener("popstate", ({ state }) => state === null && openFragment());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const file = event.dataTransfer?.files[0];
  dropPacks(entries).then((hasPacks) => (hasPacks || !file ? undefined : open(file)));
});
