import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { labelledProject } from '../../../test/labelled.ts'
import { demonstration } from '../../../test/scratch.ts'
import { disagreements, untagged } from '../../core/labelling/annotation.ts'
import { exampleSchema } from '../../formats/schema.ts'
import { listBin, restoreFromBin, sendToBin } from './bin.ts'
import { dataFingerprint, eachExample } from './demonstrations.ts'
import { nextStep, retrace } from './history.ts'
import { addCorpora } from './import.ts'
import { addPointing, addSentences, annotateSentence, getLabelled, rewordSentence } from './labels.ts'
import { describeQueue, listQueue } from './queue.ts'

const author = 'first labeller'

it('records who wrote a sentence and when, and filters by it', async () => {
  const { say, use, labelled } = await labelledProject()
  const before = await use(dataFingerprint)
  await say(1, 'Lift the CAFÉ cup')
  const { id, example } = await labelled(1)
  expect(example.sentences[1].writtenBy).toBe(author)
  expect(Date.now() - Date.parse(example.sentences[1].writtenAt)).toBeLessThan(60_000)
  expect(await use(dataFingerprint)).not.toBe(before)
  const queue = (query) => use((store) => listQueue(store, { author, ...query }))
  const other = (await labelled(0)).id
  expect(await queue({ search: 'café lift' })).toEqual([id])
  expect(await queue({ filter: 'mine' })).toEqual([id])
  expect(await queue({ filter: 'notMine' })).toEqual([other])
  expect(await queue({ filter: 'few', wanted: 2 })).toEqual([other])
  expect(await queue({ filter: 'few', wanted: 2, search: 'café' })).toEqual([])
})

it('undoes any edits back to the start, and redoes them to the end', async () => {
  const { use } = await labelledProject()
  const edits = fc.array(fc.tuple(fc.nat(6), fc.nat(), fc.string({ unit: 'grapheme', minLength: 1 })), {
    maxLength: 10,
  })
  await use((store) => {
    store.pragma('synchronous = OFF')
    const state = () => [dataFingerprint(store), [...eachExample(store)]]
    const start = state()
    const property = fc.property(edits, (list) => {
      for (const [kind, pick, text] of list) {
        const of = (items) => items[pick % items.length]
        const id = of(listQueue(store, {}))
        const sentence = id && of(getLabelled(store, { id }).sentenceIds)
        const binned = of(listBin(store).filter((item) => item.deletedBy === author))
        if (kind === 0 && id) addSentences(store, { author, sentences: [{ demonstration: id, text }] })
        if (kind === 1 && id) addPointing(store, { author, snapshot: id, targets: ['o0'], text })
        if (kind === 2 && id) sendToBin(store, { author, id })
        if (kind === 3 && sentence) sendToBin(store, { author, id: sentence })
        if (kind === 4 && sentence) rewordSentence(store, { author, id: sentence, text })
        if (kind === 5 && sentence)
          annotateSentence(store, { author, id: sentence, annotation: { tree: '(a: b)' }, isSuggested: true })
        if (kind === 6 && binned) restoreFromBin(store, { author, id: binned.id })
      }
      const retraceAll = (direction) => {
        while (nextStep(store, author, direction)) retrace(store, author, direction)
        return state()
      }
      const end = list.length > 0 && !nextStep(store, author, 'redo') ? state() : undefined
      for (const example of eachExample(store)) exampleSchema.parse(example)
      expect(retraceAll('undo')).toEqual(start)
      if (end) expect(retraceAll('redo')).toEqual(end)
      retraceAll('undo')
    })
    return fc.assert(property, { seed: 1, numRuns: 40 })
  })
})

it("never undoes over another person's change, and goes on to the step before", async () => {
  const { say, use, texts } = await labelledProject()
  await say(0, 'one')
  const id = await say(0, 'two')
  await use((store) => rewordSentence(store, { author: 'other', id, text: 'deux' }))
  await expect(use((store) => retrace(store, author, 'undo'))).rejects.toThrow('has been changed since')
  await use((store) => retrace(store, author, 'undo'))
  expect((await texts())[0]).toEqual(['take the block', 'deux'])
})

it("keeps another annotator's work as a second version, whoever edits or rewords it", async () => {
  const { say, use, labelled } = await labelledProject()
  const id = await say(0, 'red one')
  const annotate = (by, annotation) =>
    use((store) => annotateSentence(store, { author: by, id, annotation, isSuggested: false }))
  const versions = async () => (await labelled(0)).example.sentences.slice(1)
  const first = { text: 'red one', tree: '(colour: red)', annotatedBy: author }
  await annotate(author, { tree: first.tree })
  await annotate('second', { tree: first.tree })
  expect(await versions()).toMatchObject([first])

  await annotate('second', { logicalForm: 'a:e' })
  await annotate('second', { tree: '(colour: blue)' })
  const both = await versions()
  expect(both).toMatchObject([
    { tree: '(colour: blue)', annotatedBy: 'second' },
    { ...first, conflictsWith: id },
  ])
  expect(disagreements(both[0], both[1])).toContain('The trees differ in colour: blue, colour: red.')
  const ids = await use((store) => listQueue(store, { filter: 'conflicts' }))
  expect(await use((store) => describeQueue(store, { ids }))).toMatchObject([{ sentences: 2, conflicts: 1 }])
  expect(await use((store) => listQueue(store, { filter: 'few', wanted: 3 }))).toContain(ids[0])
  await use((store) => [1, 2].forEach(() => retrace(store, 'second', 'undo')))
  expect(await versions()).toMatchObject([first])

  await use((store) => rewordSentence(store, { author: 'second', id, text: 'blue one' }))
  expect(await versions()).toMatchObject([{ text: 'blue one' }, first])
})

it('restores a demonstration to its place, with the sentences that went with it', async () => {
  const { say, use, texts, labelled } = await labelledProject()
  const [early, { id }] = [await say(0, 'deleted first'), await labelled(0)]
  await use((store) => [early, id].forEach((each) => sendToBin(store, { author, id: each })))
  expect((await use(listBin)).map(({ text, name }) => [text, name])).toEqual([
    [null, 'a'],
    ['deleted first', 'a'],
  ])
  await use((store) => restoreFromBin(store, { author, id }))
  expect(await texts()).toEqual([['take the block'], ['take the block']])
  expect((await labelled(0)).id).toBe(id)
})

it('makes one pointing example for each set of objects', async () => {
  const { use, labelled, all } = await labelledProject()
  const { id: snapshot } = await labelled(0)
  const point = (targets, text) => use((store) => addPointing(store, { author, snapshot, targets, text }))
  expect(await point(['o0'], 'the cube')).toBe(await point(['o0'], 'the block'))
  expect((await all())[2]).toMatchObject({ id: 'a/o0', group: 'a', targets: ['o0'], sentences: [{}, {}] })
  await expect(point(['o9'], 'it')).rejects.toThrow('no longer in this scene')
})

it.each(['ضع المكعب الأحمر', '把红色方块放在上面', 'put 👩🏽‍🔬 on 🟥'])('tags %s word by word', async (text) => {
  const { say, use, labelled } = await labelledProject()
  const id = await say(0, text)
  const annotate = (annotation, isSuggested = false) =>
    use((store) => annotateSentence(store, { author, id, annotation, isSuggested }))
  const saved = async () => (await labelled(0)).example.sentences[1]
  const words = untagged(text)
  expect(words.length).toBeGreaterThan(2)
  await annotate({ words, tree: '(event: (colour: red (token: 2)))' }, true)
  await annotate({ words: words.with(1, { ...words[1], tag: 'colour' }) })
  expect(await saved()).toMatchObject({ text, suggested: ['tree'], annotatedBy: author })
  expect((await saved()).words.map((word) => word.text).join('')).toBe(text.replaceAll(' ', ''))
  await expect(annotate({ tree: '(colour: red (token: 40))' })).rejects.toThrow('no word 40')
  await expect(annotate({ logicalForm: '(mug:<e,t> a:e b:e)' })).rejects.toThrow('ill-typed')
  await use((store) => rewordSentence(store, { author, id, text: `now ${text}` }))
  expect(await saved()).not.toHaveProperty('tree')
})

it("refuses an import whose feature differs from the project's, and adds none of it", async () => {
  const withMark = (id, mark) => {
    const example = demonstration(id)
    return { ...example, scene: { ...example.scene, objects: [{ ...example.scene.objects[0], features: { mark } }] } }
  }
  const { use, all } = await labelledProject([withMark('a', [1, 2])])
  for (const mark of ['star', [1, 2, 3]]) {
    const examples = [demonstration('c'), withMark('b', mark)]
    await expect(use((store) => addCorpora(store, [{ name: 'second', kind: 'import', examples }]))).rejects.toThrow(
      /second, example b: the feature "mark".*in this project it is a list of length 2/,
    )
  }
  const spaced = [{ name: 'second', kind: 'import', examples: [withMark('b', ' star')] }]
  await expect(use((store) => addCorpora(store, spaced))).rejects.toThrow('Remove the spaces')
  expect(await all()).toHaveLength(1)
})
