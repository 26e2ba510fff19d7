import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config'

const MINUTE = 60_000

/** The tests of one folder under test/. */
function suite(name: string, minutes: number, fileParallelism = true): TestProjectInlineConfiguration {
  const timeout = minutes * MINUTE
  return {
    test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: timeout, hookTimeout: timeout, fileParallelism },
  }
}

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.{ts,tsx}'], testTimeout: MINUTE } },
      suite('e2e', 2),
      suite('fuzz', 2),
      suite('fixtures', 2),
      suite('faults', 20, false),
      // Needs the package registry.
      suite('install', 10, false),
      // Needs Electron's binary and a display.
      suite('electron', 2),
      // Needs Debian's ROS 1 packages.
      suite('ros', 2),
      // The only tests that read ../shared.
      suite('corpora', 10),
    ],
  },
})
