import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, it } from 'vitest'
import { scratch } from '../../../test/scratch.ts'
import { interpret } from '../../core/vision/tracking/cuts.ts'
import { exampleSchema } from '../../formats/schema.ts'
import { takePath } from '../capture/take/files.ts'
import { proposePairs } from '../labelling/advice.ts'
import { takeTasks } from '../tasks/takes.ts'
import { listBin, restoreFromBin, sendToBin } from './bin.ts'
import { withStore } from './database.ts'
import { eachExample } from './demonstrations.ts'
import { addCorpora } from './import.ts'
import { addPointing, getLabelled } from './labels.ts'
import { emptyTakeBin, listBinnedTakes } from './take-bin.ts'
import { addTake, correctTake, discardTake, getTake, listTakes, restoreTake, saveProcessed } from './takes.ts'

/** A block that is slid 20 cm from `start` on, or else never. */
function block(id, y, start?) {
  const stops = start
    ? [
        [0, 0.1],
        [start, 0.1],
        [start + 1, 0.3],
        [10, 0.3],
      ]
    : [
        [0, 0.1],
        [10, 0.1],
      ]
  return { id, size: [0.05, 0.05, 0.05], track: stops.map(([time, x]) => ({ time, position: [x, y, 0.025], yaw: 0 })) }
}
const seen = (...objects) =>
  interpret({ start: 0, end: 10, table: { fromCamera: Array(12).fill(0), extent: [0.5, 0.5] }, objects })
const TWO_MOVES = [block('o0', 0.1, 2), block('o1', 0.3, 7), block('o2', 0.4)]

function withTake(processed, test) {
  return withStore(
    scratch().folder,
    (store) => {
      const report = {
        flow: { frames: 300, seconds: 10, rate: 30, dropped: 0, lag: null },
        freeBytes: null,
        loss: null,
      }
      addTake(store, 't', { kind: 'take', source: 'test', createdAt: new Date().toISOString() }, report, 0, 10)
      saveProcessed(store, 't', processed)
      const say = (index, text) =>
        store
          .prepare(
            'INSERT INTO sentences (id, demonstration, source_name, name, search_text, generated, body) VALUES (?, ?, ?, ?, ?, 0, ?)',
          )
          .run(
            text,
            getTake(store, 't').clips[index].demonstration,
            text,
            text,
            text,
            JSON.stringify({ id: text, text }),
          )
      const deeds = () =>
        [...eachExample(store)].map((example) => {
          const { moves = [], sentences } = exampleSchema.parse(example)
          return [...moves.map(({ object }) => object), ...sentences.map(({ text }) => text)].join(' ')
        })
      return test({ store, say, deeds })
    },
    { create: true },
  )
}

it('keeps each sentence with its deed through moved cuts, edits and new processing', () =>
  withTake(seen(...TWO_MOVES), ({ store, say, deeds }) => {
    say(0, 'first')
    say(1, 'second')
    const [{ demonstration }] = getTake(store, 't').clips
    correctTake(store, 't', { cuts: [4], edits: [{ kind: 'remove', object: 'o2' }] })
    expect(deeds()).toEqual(['o0 first', 'o1 second'])
    const action = { start: expect.closeTo(1.6, 0), end: expect.closeTo(3.4, 0) }
    expect(getLabelled(store, { id: demonstration }).footage).toMatchObject({ take: 't', start: 0, end: 4, action })
    expect(saveProcessed(store, 't', seen(...TWO_MOVES))).toBe(false)
    expect([...eachExample(store)][0].scene.objects).toHaveLength(2)

    expect(saveProcessed(store, 't', seen(block('o7', 0.305, 7), block('o8', 0.1, 2)))).toBe(true)
    expect(deeds()).toEqual(['o8 first', 'o7 second'])
  }))

it('never gives a sentence to another deed, and takes it back when the correction is undone', () =>
  withTake(seen(...TWO_MOVES), ({ store, say, deeds }) => {
    say(0, 'first')
    correctTake(store, 't', { cuts: [] })
    expect(deeds()).toEqual(['o0 first', 'o0 o1'])
    expect(getTake(store, 't').clips.map(({ isOutdated }) => isOutdated)).toEqual([true, false])
    correctTake(store, 't', {})
    expect(deeds()).toEqual(['o0 first', 'o1'])
    expect(getTake(store, 't').clips.some(({ isOutdated }) => isOutdated)).toBe(false)
    correctTake(store, 't', { trim: { start: 0, end: 5 } })
    expect(deeds()).toEqual(['o0 first'])
    expect(() => correctTake(store, 't', { edits: [{ kind: 'remove', object: 'none' }] })).toThrow(/no object/)
    expect(getTake(store, 't').corrections).toEqual({ trim: { start: 0, end: 5 } })
  }))

it('follows the objects pointed at to their new ids', () =>
  withTake(seen(block('o0', 0.1), block('o1', 0.3)), ({ store }) => {
    store
      .prepare(`UPDATE demonstrations SET body = json_set(body, '$.targets', json('["o1"]'), '$.note', 'kept')`)
      .run()
    saveProcessed(store, 't', seen(block('o0', 0.3), block('o1', 0.1)))
    expect([...eachExample(store)]).toMatchObject([{ targets: ['o0'], note: 'kept' }])
  }))

it('hides a discarded take from learning, and restores all of it', () =>
  withTake(seen(...TWO_MOVES), ({ store, say, deeds }) => {
    say(1, 'second')
    const examples = [...eachExample(store)]
    discardTake(store, 't')
    discardTake(store, 't')
    saveProcessed(store, 't', seen(...TWO_MOVES))
    expect(deeds()).toEqual([])
    restoreTake(store, 't')
    expect([...eachExample(store)]).toEqual(examples)

    discardTake(store, 't')
    addCorpora(store, [{ name: 'export', kind: 'import', examples }])
    restoreTake(store, 't')
    expect(deeds()).toEqual(['o0', 'o1 second', 'o0', 'o1 second'])
  }))

it('leaves a deleted demonstration in the bin, and gives it back as the take now is', () =>
  withTake(seen(...TWO_MOVES), ({ store, say, deeds }) => {
    say(0, 'first')
    const first = { id: getTake(store, 't').clips[0].demonstration, author: 'a' }
    sendToBin(store, first)
    correctTake(store, 't', { cuts: [] })
    expect(deeds()).toEqual(['o0 o1'])
    correctTake(store, 't', { cuts: [4] })
    expect(deeds()).toEqual(['o1'])
    saveProcessed(store, 't', seen(block('o7', 0.305, 7), block('o8', 0.1, 2)))
    expect(deeds()).toEqual(['o7'])

    discardTake(store, 't')
    restoreFromBin(store, first)
    restoreTake(store, 't')
    expect(deeds()).toEqual(['o8 first', 'o7'])
    expect(getTake(store, 't').clips[0]).toMatchObject({ demonstration: first.id, end: 4, isOutdated: false })
  }))

it('never restores a deleted sentence to another deed', () =>
  withTake(seen(...TWO_MOVES), ({ store, say, deeds }) => {
    for (const [index, text] of ['first', 'second'].entries()) {
      say(index, text)
      sendToBin(store, { id: text, author: 'a' })
    }
    correctTake(store, 't', { cuts: [] })
    expect(listBin(store)).toHaveLength(2)
    for (const id of ['first', 'second']) expect(() => restoreFromBin(store, { id, author: 'a' })).toThrow(/no longer/)
    expect(deeds()).toEqual(['o0 o1'])
  }))

it.each([false, true])(
  'corrects, discards and restores pointing examples with their snapshot (deleted: %s)',
  (isDeleted) =>
    withTake(seen(block('o0', 0.1), block('o1', 0.3), block('o2', 0.4)), ({ store, deeds }) => {
      const [{ demonstration: snapshot }] = getTake(store, 't').clips
      for (const id of ['o1', 'o2']) addPointing(store, { author: 'a', snapshot, targets: [id], text: `at ${id}` })
      if (isDeleted) sendToBin(store, { id: snapshot, author: 'a' })
      correctTake(store, 't', { edits: [{ kind: 'remove', object: 'o2' }] })
      const examples = [...eachExample(store)]
      // One whose target is gone stays as it was.
      expect(examples.map(({ scene, targets }) => [scene.objects.length, targets])).toEqual([
        ...(isDeleted ? [] : [[2, undefined]]),
        [2, ['o1']],
        [3, ['o2']],
      ])
      discardTake(store, 't')
      expect(deeds()).toEqual([])
      restoreTake(store, 't')
      expect([...eachExample(store)]).toEqual(examples)
      expect(deeds().slice(-2)).toEqual(['at o1', 'at o2'])
    }),
)

it('keeps the order of demonstrations through the bin, and pairs commands in the order of the take', () =>
  withTake(seen(...TWO_MOVES), async ({ store, say, deeds }) => {
    addCorpora(store, [{ name: 'later', kind: 'import', examples: [{ id: 'later', sentences: [] }] }])
    discardTake(store, 't')
    restoreTake(store, 't')
    expect(deeds()).toEqual(['o0', 'o1', ''])
    say(1, 'second')
    correctTake(store, 't', { trim: { start: 5, end: 10 } })
    correctTake(store, 't', {})
    expect(deeds()).toEqual(['o1 second', '', 'o0'])
    const proposals = await proposePairs({ project: dirname(store.name), queue: {}, lines: 'a\nb\nc' }, () => {})
    const [first, second] = getTake(store, 't').clips
    expect(proposals.map(({ demonstration }) => demonstration.name)).toEqual([first.name, second.name, 'later'])
  }))

function recordingOf(store) {
  const file = takePath(dirname(store.name), 't')
  mkdirSync(dirname(file))
  writeFileSync(file, 'frames')
  return file
}

it('empties the bin of recordings alone, and never gives their names again', () =>
  withTake(seen(...TWO_MOVES), ({ store, say, deeds }) => {
    const file = recordingOf(store)
    say(0, 'first')
    const { flow } = getTake(store, 't')
    expect([emptyTakeBin(store, { ids: ['t'] }), existsSync(file)]).toEqual([[], true])
    discardTake(store, 't')
    expect([emptyTakeBin(store, { ids: [] }), existsSync(file)]).toEqual([[], true])
    expect(emptyTakeBin(store, { ids: ['t', 't'] })).toEqual([
      { id: 't', name: 'take-1', bytes: 6, sentences: 1, isInUse: false },
    ])
    expect([existsSync(file), listTakes(store), deeds()]).toEqual([false, [], []])
    restoreFromBin(store, { id: listBin(store).find(({ name }) => name === 'take-1-1').id, author: 'me' })
    expect(deeds()).toEqual(['o0 first'])
    const about = { kind: 'take', source: 'test', createdAt: new Date().toISOString() } as const
    for (const id of ['u', 'v']) addTake(store, id, about, { flow, freeBytes: null, loss: null }, 0, 10)
    expect(listTakes(store).map(({ name }) => name)).toEqual(['take-3', 'take-2'])
  }))

it('keeps a discarded take that a demonstration has come to use since the bin was listed', () =>
  withTake(seen(...TWO_MOVES), ({ store }) => {
    const file = recordingOf(store)
    const deleted = { id: getTake(store, 't').clips[0].demonstration, author: 'me' }
    sendToBin(store, deleted)
    discardTake(store, 't')
    expect(listBinnedTakes(store)).toMatchObject([{ isInUse: false }])
    restoreFromBin(store, deleted)
    expect([emptyTakeBin(store, { ids: ['t'] }), existsSync(file)]).toEqual([[], true])
    expect(listBinnedTakes(store)).toMatchObject([{ isInUse: true }])
  }))

it('finishes emptying the bin after a kill between deleting a recording and the commit', () =>
  withTake(seen(...TWO_MOVES), async ({ store, say }) => {
    say(0, 'first')
    discardTake(store, 't')
    rmSync(recordingOf(store))
    await expect(takeTasks.restoreTake({ project: dirname(store.name), id: 't' })).rejects.toThrow('Empty the bin')
    expect(emptyTakeBin(store, { ids: ['t'] })).toMatchObject([{ bytes: 0, sentences: 1 }])
    expect(listBin(store)).toHaveLength(2)
  }))
