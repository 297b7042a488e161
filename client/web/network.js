// Downloads the CPU's network once the game asks for it, so that nothing else waits for it.

const RETRY_MS = 5000;

/** @type {Uint8Array | undefined} */
let downloaded;
let isBusy = false;

/** The game asks in every frame until it has a sound network, so a download that fails or is damaged is tried again. */
export function takeNetwork() {
  if (!isBusy) {
    isBusy = true;
    fetch("cpu.network")
      .then(async (response) => (downloaded = new Uint8Array(await response.arrayBuffer())))
      .catch(() => {})
      .finally(() => setTimeout(() => (isBusy = false), RETRY_MS));
  }
  const taken = downloaded;
  downloaded = undefined;
  return taken;
}
