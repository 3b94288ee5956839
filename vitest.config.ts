import { defineConfig } from "vitest/config";

const alias = { "@": import.meta.dirname };

export default defineConfig({
  test: {
    // Even on two cores: the integration tests spend half their time waiting for timers and restarts.
    maxWorkers: 3,
    projects: [
      { resolve: { alias }, test: { name: "unit", include: ["{lib,components}/**/*.test.ts"] } },
      {
        resolve: { alias },
        test: {
          name: "integration",
          include: ["tests/**/*.test.ts"],
          globalSetup: "tests/support/servers.ts",
          setupFiles: "tests/support/lane.ts",
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
