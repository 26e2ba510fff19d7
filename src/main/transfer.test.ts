import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { expect, it } from 'vitest'
import { demonstration, parseLines, scratch } from '../../test/scratch.ts'
import { readSentenceRows } from '../formats/sentence-table.ts'
import { exportProject, importCorpora } from './transfer.ts'

const corpora = [{ name: 'a', kind: 'import', examples: [demonstration('1')] }]
const quiet = () => {}
const fail = () => {
  throw new Error('interrupted')
}

it('leaves no project after a first import that fails, and keeps one that was there', async () => {
  const { at } = scratch()
  await expect(importCorpora(at('p'), corpora, fail)).rejects.toThrow('interrupted')
  expect(existsSync(at('p'))).toBe(false)
  await importCorpora(at('p'), [], quiet)
  await expect(importCorpora(at('p'), corpora, fail)).rejects.toThrow('interrupted')
  expect(readdirSync(at('p'))).toEqual(['project.sqlite'])
})

it('leaves the old file, and no draft, after an export that fails', async () => {
  const { folder, at, file } = scratch()
  await importCorpora(at('p'), corpora, quiet)
  await expect(exportProject(at('p'), file('out.jsonl', 'old'), fail)).rejects.toThrow('interrupted')
  expect(readFileSync(at('out.jsonl'), 'utf8')).toBe('old')
  expect(readdirSync(folder)).toEqual(['out.jsonl', 'p'])
})

it('exports through a link, and keeps a private file private', async () => {
  const { at, file } = scratch()
  await importCorpora(at('p'), corpora, quiet)
  chmodSync(file('real.jsonl', 'old'), 0o600)
  symlinkSync(at('real.jsonl'), at('link.jsonl'))
  await exportProject(at('p'), at('link.jsonl'), quiet)
  expect(lstatSync(at('link.jsonl')).isSymbolicLink()).toBe(true)
  expect(statSync(at('real.jsonl')).mode & 0o777).toBe(0o600)
  expect(parseLines(readFileSync(at('real.jsonl'), 'utf8'))).toEqual(corpora[0].examples)
})

it('refuses to export over a project', async () => {
  const { at } = scratch()
  await importCorpora(at('p'), corpora, quiet)
  for (const name of ['project.sqlite', 'project.sqlite-wal', 'recordings/take.mcap'])
    await expect(exportProject(at('p'), at('p', name), quiet)).rejects.toThrow(/would destroy/)
})

it('keeps a second version tied to its original, and leaves it out of a .ccg file, which cannot mark it', async () => {
  const { at } = scratch()
  const sentences = [
    { id: '1s', text: 'ours', logicalForm: 'a:e' },
    { id: 'other', text: 'theirs', logicalForm: 'b:e', conflictsWith: '1s' },
  ]
  await importCorpora(at('p'), [...corpora, { name: 'b', kind: 'import', examples: [{ id: '2', sentences }] }], quiet)
  expect(await exportProject(at('p'), at('out.jsonl'), quiet)).toEqual({ demonstrations: 2, secondVersions: 0 })
  expect(parseLines(readFileSync(at('out.jsonl'), 'utf8'))[1].sentences).toMatchObject([
    { id: 'b/1s' },
    { conflictsWith: 'b/1s' },
  ])
  expect(await exportProject(at('p'), at('out.csv'), quiet)).toEqual({ demonstrations: 2, secondVersions: 0 })
  expect((await readSentenceRows(at('out.csv'))).at(-1).sentence).toMatchObject({
    text: 'theirs',
    conflictsWith: 'b/1s',
  })
  expect(await exportProject(at('p'), at('out.ccg'), quiet)).toEqual({ demonstrations: 1, secondVersions: 1 })
  expect(readFileSync(at('out.ccg'), 'utf8')).not.toContain('theirs')
})
