import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

const license = { fileName: 'LICENSES.md' }

export default defineConfig({
  main: {
    build: {
      // All but package.json's `dependencies` is bundled: it installs and starts sooner. Those
      // bring files of their own, or call eval on names that a bundler may change.
      license,
      rolldownOptions: {
        // ws asks for these, and does without them.
        external: ['bufferutil', 'utf-8-validate'],
        input: {
          index: 'src/main/index.ts',
          cli: 'src/cli/index.ts',
          worker: 'src/main/jobs/worker.ts',
          'camera-thread': 'src/main/capture/camera-thread.ts',
          'robot-thread': 'src/main/robot/robot-thread.ts',
          'ros2-process': 'src/main/robot/ros2-process.ts',
        },
        // One flat folder, so that any chunk finds the worker and the page by the same relative path.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  // A sandboxed preload cannot be an ES module.
  preload: { build: { rolldownOptions: { output: { format: 'cjs' } } } },
  // The page loads from this machine, and its large libraries load lazily.
  renderer: { plugins: [react()], build: { license, minify: true, chunkSizeWarningLimit: Infinity } },
})
