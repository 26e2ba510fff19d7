import { defineConfig } from 'vitest/config'

const MINUTE = 60_000

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.{ts,tsx}'], testTimeout: MINUTE } },
      { test: { name: 'e2e', include: ['test/e2e/**/*.test.ts'], testTimeout: 2 * MINUTE, hookTimeout: 2 * MINUTE } },
      // Against Debian's ROS 1 packages.
      { test: { name: 'ros', include: ['test/ros/**/*.test.ts'], testTimeout: 2 * MINUTE, hookTimeout: 2 * MINUTE } },
      // The only tests that read ../shared.
      {
        test: {
          name: 'corpora',
          include: ['test/corpora/**/*.test.ts'],
          testTimeout: 10 * MINUTE,
          hookTimeout: 10 * MINUTE,
        },
      },
    ],
  },
})
