import { defineConfig } from "@playwright/test";

// `cargo xtask test browser` builds the game and sets the CLASH_… variables.
export default defineConfig({
  outputDir: "../test-results",
  reporter: "list",
  forbidOnly: true,
  // Drawing is done in software, on whatever cores there are. These limits only end a hung test.
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 90_000 },
});
