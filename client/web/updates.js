// Installs the service worker, and moves to a new release when that would interrupt nothing.

/** A reload keeps a seat in a lobby, and a notice may be the one that says to update. */
const IDLE_SCREENS = ["menu", "lobby", "notice", "stream"];
const LOOK_EVERY_MS = 500;

/** @param {() => string} currentScreen */
export async function stayCurrent(currentScreen) {
  // Browsers offer it only over HTTPS or from localhost, and not with storage blocked.
  const registration = await Promise.resolve().then(() => navigator.serviceWorker.register("worker.js")).catch(() => undefined);
  if (!registration) return;
  const first = navigator.serviceWorker.controller;
  let [isReplaced, lastScreen] = [false, ""];
  navigator.serviceWorker.addEventListener("controllerchange", () => (isReplaced = first !== null));
  setInterval(() => {
    const screen = currentScreen();
    if (screen !== lastScreen && lastScreen !== "" && IDLE_SCREENS.includes(screen) && navigator.onLine) registration.update().catch(() => {});
    lastScreen = screen;
    if (!IDLE_SCREENS.includes(screen)) return;
    if (isReplaced) location.reload();
    else if (registration.waiting && registration.active) {
      const { waiting } = registration;
      waiting.addEventListener("statechange", () => (isReplaced ||= waiting.state === "activated"));
      waiting.postMessage("take over");
    }
  }, LOOK_EVERY_MS);
}
