// A walk through every screen.

/** Each screen, by what is clicked to reach it from the one before. A key is in lower case. */
const TOUR = [
  ["menu"],
  ["options", "OPTIONS"],
  ["settings", "BACK", "SETTINGS"],
  ["effects", "EFFECTS"],
  ["touch", "TOUCH"],
  ["name", "ONLINE"],
  ["controls", "CONTROLS"],
  ["rebinding", "KEYBOARD…"],
  ["about", "BACK", "escape", "ABOUT"],
  ["replays", "BACK", "REPLAYS"],
  ["lobby", "BACK", "ONLINE", "START FIGHT"],
  ["terms", "MATCH OPTIONS"],
  ["join", "BACK", "JOIN BY CODE"],
  ["training", "BACK", "BACK", "TRAINING", "START FIGHT"],
  ["tools", "TOOLS"],
  ["room", "ROOM"],
  ["trials", "TRIALS"],
  ["pause", "escape", "MENU"],
  ["moves", "MOVE LIST"],
  ["versus", "escape", "QUIT TO MENU", "VERSUS", "START FIGHT"],
  ["question", "escape", "QUIT TO MENU"],
  ["heroes", "QUIT TO MENU", "ROOFTOP", "OPTIONS"],
  ["rooftop", "BACK", "START FIGHT"],
];

/** Calls `visit` with each screen's name while it is shown. The player's clock must have been taken. */
export async function tour(player, visit) {
  for (const [name, ...steps] of TOUR) {
    for (const step of steps) await (step === "escape" ? player.press("Escape").then(() => player.frames(3)) : player.click(step));
    await player.advance(84, 28);
    await visit(name);
  }
}
