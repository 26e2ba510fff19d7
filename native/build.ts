// Compiles each kernel into a module of bytes, which Node, vitest and the bundler all import alike.
import { hash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const KERNELS = {
  'native/mixture.ts': 'src/core/concepts/mixture/kernel.generated.ts',
  'native/fpfh.ts': 'src/core/vision/fpfh.generated.ts',
  'native/lzf.ts': 'src/formats/lzf.generated.ts',
}
const FLAGS = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--noAssert', '--outFile', 'kernel.wasm']
const ROOT = join(import.meta.dirname, '..')

for (const [source, target] of Object.entries(KERNELS)) {
  const path = join(ROOT, target)
  const stamp = `// Generated from ${source} (${hash('sha1', FLAGS + readFileSync(join(ROOT, source), 'utf8'))}).\n`
  if (existsSync(path) && readFileSync(path, 'utf8').startsWith(stamp)) continue
  const { main } = await import('assemblyscript/asc')
  const { error } = await main([source, '--baseDir', ROOT, ...FLAGS], {
    stderr: process.stderr,
    writeFile: (_, bytes) => writeFileSync(path, `${stamp}export const bytes = new Uint8Array([${bytes}])\n`),
  })
  if (error) throw error
}

// The same goes for the bundled seed lexicon, which core cannot read as a file.
const lexicon = JSON.stringify(readFileSync(join(ROOT, 'resources/english.lex'), 'utf8'))
writeFileSync(
  join(ROOT, 'src/core/learners/ccg/grounding/english.generated.ts'),
  `// Generated from resources/english.lex.\nexport const english: string = ${lexicon}\n`,
)
