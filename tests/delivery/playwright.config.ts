import { defineConfig } from "@playwright/test";
import pageConfig from "../../playwright.config.ts";

export default defineConfig({ ...pageConfig, testDir: ".", outputDir: "../../test-results/delivery" });
