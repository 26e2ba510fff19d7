// Bundles src/library into out/library, with the type declarations that its entry points reach.
import { execFileSync } from 'node:child_process'
import { globSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { build } from 'vite'
import { ROOT } from './launcher.js'

const OUT = join(ROOT, 'out/library')
const TYPES = join(OUT, 'types')

await build({
  root: ROOT,
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true, external: ['better-sqlite3'] },
  build: {
    ssr: true,
    outDir: OUT,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: ['index', 'core', 'formats'].map((name) => join(ROOT, `src/library/${name}.ts`)),
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
})

const tsc = (...args: string[]): string =>
  execFileSync(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...args], { encoding: 'utf8' })

tsc('--project', join(ROOT, 'src/library'), '--outDir', TYPES)
const listed = tsc('--ignoreConfig', '--listFilesOnly', join(TYPES, 'library/index.d.ts'))
const reached = new Set(listed.split(/\r?\n/).map((file) => resolve(file)))
for (const file of globSync('**/*.d.ts', { cwd: TYPES })) if (!reached.has(join(TYPES, file))) rmSync(join(TYPES, file))
