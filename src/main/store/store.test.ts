import Database from 'better-sqlite3'
import * as fc from 'fast-check'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { demonstration, scratch } from '../../../test/scratch.ts'
import { withStore } from './database.ts'
import { countDemonstrations, dataFingerprint, eachExample, getExample, listDemonstrations } from './demonstrations.ts'
import { addCorpora } from './import.ts'
import { addModel, deleteModel, listModels, selectedModel, selectModel } from './models.ts'

const inNewStore = (work) => withStore(scratch().folder, work, { create: true })
const add = (store, name, examples, onProgress?) => addCorpora(store, [{ name, kind: 'import', examples }], onProgress)
const exported = (store) => [...eachExample(store)]
const ids = (store) => exported(store).flatMap(({ id, sentences }) => [id, ...sentences.map(({ id }) => id)])

describe('opening a project', () => {
  it('turns on the write-ahead log and foreign keys', () =>
    inNewStore((store) => {
      expect(store.pragma('journal_mode', { simple: true })).toBe('wal')
      add(store, 'a', [demonstration('1')])
      expect(() => store.exec('DELETE FROM sessions')).toThrow(/FOREIGN KEY/)
    }))

  it.each([
    ['a newer project', 'PRAGMA user_version = 99', /newer Groundwork.*Update/],
    ["another program's database", 'CREATE TABLE other (x)', /not a Groundwork project/],
  ])('refuses %s and leaves it as it was', async (_, sql, message) => {
    const { folder, at } = scratch()
    new Database(at('project.sqlite')).exec(sql).close()
    const before = readFileSync(at('project.sqlite'))
    await expect(withStore(folder, exported, { create: true })).rejects.toThrow(message)
    expect(readFileSync(at('project.sqlite')).equals(before)).toBe(true)
    expect(readdirSync(folder)).toEqual(['project.sqlite'])
  })

  it('calls a file that is no database damaged', async () => {
    const { folder, file } = scratch()
    file('project.sqlite', 'not a database, though long enough to be taken for one')
    await expect(withStore(folder, exported)).rejects.toThrow(/project\.sqlite: the project is damaged/)
  })

  it('makes nothing when asked for a project that is not there', async () => {
    const { at } = scratch()
    await expect(withStore(at('none'), exported)).rejects.toThrow(/not a project/)
    expect(existsSync(at('none'))).toBe(false)
  })
})

describe('importing', () => {
  it('adds nothing the second time, whatever the file name or the order of keys', () =>
    inNewStore((store) => {
      const example = demonstration('1')
      expect(add(store, 'a', [example])).toEqual({ added: 1, sentences: 1, unchanged: 0, prefixed: 0 })
      const reordered = Object.fromEntries(Object.entries(example).reverse())
      expect(add(store, 'b', [reordered])).toMatchObject({ added: 0, unchanged: 1 })
      expect(store.prepare('SELECT count(*) FROM sessions').pluck().get()).toBe(1)
    }))

  it('keeps corpora apart, and prefixes only the ids that clash', () =>
    inNewStore((store) => {
      add(store, 'a', [demonstration('1'), demonstration('2')])
      add(store, 'b', [demonstration('2', 'other'), { ...demonstration('3'), sentences: [{ id: '1s', text: 'x' }] }])
      add(store, 'b', [demonstration('2', 'edited')])
      expect(ids(store)).toEqual(['1', '1s', '2', '2s', 'b/2', 'b/2s', '3', 'b/1s', 'b-2/2', 'b-2/2s'])
      expect(exported(store)[1]).toEqual(demonstration('2'))
    }))

  it('gives back sentence ids that one source repeats', () =>
    inNewStore((store) => {
      const examples = ['1', '2'].map((id) => ({ id, sentences: [{ id: 'first', text: id }] }))
      add(store, 'a', examples)
      expect(exported(store)).toEqual(examples)
    }))

  it('adds nothing if it fails part of the way', () =>
    inNewStore((store) => {
      const failLate = (fraction) => expect(fraction).toBeLessThan(0.6)
      expect(() =>
        add(
          store,
          'a',
          ['1', '2', '3'].map((id) => demonstration(id)),
          failLate,
        ),
      ).toThrow(/less than/)
      expect(countDemonstrations(store)).toEqual({ demonstrations: 0, sentences: 0, generatedSentences: 0 })
    }))

  it('gives a demonstration the same id in every project', async () => {
    const identify = (store) => {
      add(store, 'a', [demonstration('1')])
      return [listDemonstrations(store, { offset: 0, limit: 1 }).rows[0].id, dataFingerprint(store)]
    }
    expect(await inNewStore(identify)).toEqual(await inNewStore(identify))
  })

  it('loses nothing, keeps ids distinct, and knows its own export, for any corpora', async () => {
    const id = fc.constantFrom('1', '2', 'c/1', 'c-2/1', '__proto__', 'é')
    const sentences = fc.uniqueArray(
      fc.record({ id, text: fc.string({ unit: 'binary' }), extra: fc.jsonValue({ maxDepth: 2 }) }),
      { selector: (sentence) => sentence.id },
    )
    const corpus = fc.uniqueArray(fc.record({ id, sentences, note: fc.uuid() }), { selector: (example) => example.id })
    const withoutIds = (examples) =>
      JSON.stringify(
        examples.map((example) => ({
          ...example,
          id: 0,
          sentences: example.sentences.map((sentence) => ({ ...sentence, id: 0 })),
        })),
      )
    const holds = (corpora) =>
      inNewStore((store) => {
        for (const examples of corpora) add(store, 'c', examples)
        const out = exported(store)
        expect(withoutIds(out)).toBe(withoutIds(corpora.flat()))
        expect(JSON.stringify(out.slice(0, corpora[0].length))).toBe(JSON.stringify(corpora[0]))
        expect(new Set(out.map((example) => example.id)).size).toBe(out.length)
        for (const examples of [...corpora, out]) expect(add(store, 'c', examples).added).toBe(0)
      })
    await fc.assert(fc.asyncProperty(fc.array(corpus, { minLength: 1, maxLength: 4 }), holds), { seed: 1, numRuns: 30 })
  })
})

describe('listing demonstrations', () => {
  const examples = [
    {
      id: 'two',
      sentences: [
        { id: 'a', text: 'the red one' },
        { id: 'b', text: 'take the BLUE cube', generated: true },
      ],
    },
    demonstration('Ärger', "100% of 'it'"),
    { id: 'silent', sentences: [] },
  ]

  it('pages in order', () =>
    inNewStore((store) => {
      add(store, 'lab', examples)
      const { total, rows } = listDemonstrations(store, { offset: 1, limit: 5 })
      expect(total).toBe(3)
      expect(rows).toMatchObject([
        { name: 'Ärger', source: 'lab', objects: 1, sentences: 1 },
        { name: 'silent', text: null },
      ])
      expect(getExample(store, rows[0].id)).toEqual(examples[1])
    }))

  it.each([
    ['cube blue', [{ text: 'take the BLUE cube', generated: true }]],
    ['red blue', []],
    ['ärger', [{ name: 'Ärger' }]],
    ['%', [{ name: 'Ärger' }]],
    ["'it'", [{ name: 'Ärger' }]],
  ])('searches for %s as plain words', (search, found) =>
    inNewStore((store) => {
      add(store, 'lab', examples)
      expect(listDemonstrations(store, { offset: 0, limit: 5, search }).rows).toMatchObject(found)
    }),
  )
})

it('selects the model last added or chosen, and the newest once that is deleted', () =>
  inNewStore((store) => {
    const rulings = [{ word: 'red', meaning: 'colour-0', verdict: 'pin' }]
    const model = {
      method: 'joint',
      seed: 4,
      sentences: { used: 2, skipped: 1 },
      file: '{}',
      run: { dataFingerprint: 'f', seconds: 1.5, rulings },
    }
    expect(selectedModel(store)).toBeNull()
    const [first, , third] = [model, model, { ...model, name: 'given', run: undefined }].map((each) =>
      addModel(store, each),
    )
    expect(first).toMatchObject({ name: 'joint 1', seed: 4, seconds: 1.5, rulings, sentences: { used: 2, skipped: 1 } })
    expect(third).toMatchObject({ name: 'given', seconds: null, rulings: [] })
    selectModel(store, first.id)
    expect(selectedModel(store)).toBe(first.id)
    deleteModel(store, first.id)
    expect(selectedModel(store)).toBe(third.id)
    expect(listModels(store)).toHaveLength(2)
    expect(() => selectModel(store, first.id)).toThrow(/not in this project/)
  }))
