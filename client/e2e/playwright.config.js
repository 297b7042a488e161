import { defineConfig } from "@playwright/test";

// These are matched against a test's file name, title and tags.
/** These set firewall rules or take fixed ports, so each needs the whole network to itself. */
const SERIAL = /@serial/;
/** These need root, a daemon or another browser, or else they take a minute or so. */
const SYSTEM = /(domain|engines|outages|paths|share)\.spec|@system/;

const project = (name, options) => ({ name, outputDir: `../test-results/${name}`, ...options });

// `cargo xtask test` builds the game and sets the CLASH_… variables.
export default defineConfig({
  reporter: "list",
  forbidOnly: true,
  workers: 3,
  fullyParallel: true,
  projects: [
    project("basic", { grepInvert: [SYSTEM, SERIAL] }),
    project("system-parallel", { grep: SYSTEM, grepInvert: SERIAL }),
    project("system-serial", { grep: SERIAL, workers: 1 }),
  ],
  // These limits only end a hung test.
  timeout: 600_000,
  expect: { timeout: 90_000 },
});
