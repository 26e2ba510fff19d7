import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

export const jsonLines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('')

export const parseLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))

/** A folder that lasts as long as the running test. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'groundwork-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  const at = (...names: string[]) => join(folder, ...names)
  return {
    folder,
    at,
    /** Writes text, or records as JSON Lines, and gives the path. */
    file(name: string, content: string | unknown[]) {
      writeFileSync(at(name), typeof content === 'string' ? content : jsonLines(content))
      return at(name)
    },
  }
}

/** A small valid example whose one sentence has the id `${id}s`. */
export function demonstration(id: string, text = 'take the block') {
  return {
    id,
    scene: { table: [0.4, 0.4], objects: [{ id: 'o0', position: [0.1, 0.1, 0.025], size: [0.05, 0.05, 0.05] }] },
    moves: [{ object: 'o0', held: true }],
    sentences: [{ id: `${id}s`, text }],
  }
}
