import { defineConfig, mergeConfig } from "vitest/config";

const project = (name: string, include: string[], timeoutMs: number, fileParallelism = false) => ({
  test: { name, include, fileParallelism, testTimeout: timeoutMs, hookTimeout: timeoutMs },
});

export default defineConfig({
  test: {
    // Many tests wait on a server, so more workers than cores is quicker.
    maxWorkers: 3,
    projects: [
      project("main", ["test/{unit,scenario}/**/*.test.ts"], 60_000, true),
      mergeConfig(project("browser", ["test/browser/**/*.test.ts"], 180_000), {
        test: {
          globalSetup: "test/browser/support/buildPage.ts",
          expect: { poll: { timeout: 30_000 } },
        },
      }),
      project("cluster", ["test/cluster/**/*.test.ts"], 120_000),
      project("deploy", ["test/deploy/**/*.test.ts"], 60_000),
      project("package", ["test/package/**/*.test.ts"], 400_000),
    ],
  },
});
