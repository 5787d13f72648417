import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./scripts/browser.ts";

export default defineConfig({
  testDir: "tests/browser",
  workers: 1,
  // A test that passes only the second time is reported as flaky.
  retries: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 900 },
    reducedMotion: "reduce",
    // The tests that are about the service worker turn it on.
    serviceWorkers: "block",
    launchOptions: { executablePath: chromiumPath(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
