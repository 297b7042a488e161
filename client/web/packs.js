// A player-made fighter that is dropped on the page. It is read again and again, so that edits show at once.

const READ_INTERVAL_MS = 250;
/** More than a pack may hold, so that the game can say that one is too large. */
const MOST_BYTES = 128 * 1024;
/** More than a pack may have, so that the game can name one that does not belong. */
const MOST_FILES = 8;
/** More than a device keeps, so that the game can say that there is no room. */
const MOST_WAITING = 16;

/** @typedef {string | [string, string][]} PackFiles A single file's text, or each name and text in a folder. */

/** @type {FileSystemEntry | undefined} */
let watched;
/** @type {string[]} */
const waiting = [];

/** @param {string} name */
export function isPackFile(name) {
  return /\.(fighter(\.txt)?|toml)$/i.test(name);
}

/** @param {File} file */
function textOf(file) {
  return file.slice(0, MOST_BYTES).text();
}

/** @param {FileSystemEntry} entry */
async function readFile(entry) {
  return textOf(await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)));
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<PackFiles>}
 */
async function read(entry) {
  if (entry.isFile) return readFile(entry);
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {FileSystemEntry[]} */
  const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const files = entries.filter(({ isFile, name }) => isFile && /^[^.].*\.toml$/i.test(name)).slice(0, MOST_FILES);
  files.sort((first, second) => first.name.localeCompare(second.name));
  return Promise.all(files.map(async (file) => /** @type {[string, string]} */ ([file.name, await readFile(file)])));
}

/**
 * @param {string} name
 * @param {PackFiles} files
 * @param {boolean} isEdit
 */
function hand(name, files, isEdit) {
  if (waiting.push(JSON.stringify([name, files, isEdit])) > MOST_WAITING) waiting.shift();
}

/** @param {FileSystemEntry} entry */
async function watch(entry) {
  watched = entry;
  /** @type {string | undefined} */
  let last;
  for (; watched === entry; await new Promise((resolve) => setTimeout(resolve, READ_INTERVAL_MS))) {
    // An editor may take a file away for a moment as it saves. Only a first reading that fails is reported.
    const files = await read(entry).catch(() => undefined);
    const json = files === undefined ? (last ?? '""') : JSON.stringify(files);
    if (json !== last && watched === entry) hand(entry.name, files ?? "", last !== undefined);
    last = json;
  }
}

/** @param {FileSystemEntry[]} entries The first is added last, and is the one that is watched. */
export async function dropPacks([first, ...others]) {
  stopWatching();
  for (const entry of others.slice(0, MOST_WAITING - 1)) hand(entry.name, await read(entry).catch(() => ""), false);
  await watch(first);
}

/** @param {File} file A picked file cannot be read again once it has changed, so it is not watched. */
export async function openPack(file) {
  stopWatching();
  hand(file.name, await textOf(file).catch(() => ""), false);
}

export function stopWatching() {
  watched = undefined;
}

/** @returns {string | undefined} As JSON: the name, the files, and whether they are an edit of the last. */
export function takePack() {
  return waiting.shift();
}
