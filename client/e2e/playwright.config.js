import { defineConfig } from "@playwright/test";

/** These set firewall rules or take fixed ports, so each test needs the whole network to itself. */
const SERIAL = /(hosting|netcode|tournament)\.spec/;

// `cargo xtask test browser` builds the game and sets the CLASH_… variables.
export default defineConfig({
  reporter: "list",
  forbidOnly: true,
  workers: 3,
  // Real browsers share the cores, so a test can lose a race. One that passes only the second time is listed as flaky.
  retries: 1,
  projects: [
    { name: "parallel", testIgnore: SERIAL, fullyParallel: true, outputDir: "../test-results/parallel" },
    { name: "serial", testMatch: SERIAL, workers: 1, outputDir: "../test-results/serial" },
  ],
  // These limits only end a hung test.
  timeout: 600_000,
  expect: { timeout: 90_000 },
});
