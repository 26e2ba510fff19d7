import { expect, it } from 'vitest'
import { extendCorpus } from '../../src/formats/train-robots-extended.ts'
import { readCorpus } from './shared.ts'

const byId = (examples) => examples.toSorted((a, b) => a.id.localeCompare(b.id))

it('reads the Train Robots folder as its published conversion, tags included', async () => {
  const converted = [...(await readCorpus('train-robots/train.jsonl')), ...(await readCorpus('train-robots/dev.jsonl'))]
  expect(byId(await readCorpus('train-robots/semeval'))).toEqual(byId(converted))
})

it('extends Train Robots so that no sentence names what has gone from its scene', async () => {
  const original = await readCorpus('train-robots/semeval')
  const extended = extendCorpus(original, 1)
  const changes = [
    [({ rgb }) => String(rgb) === '255,0,0', /\bred\b/i],
    [({ features }) => features.shape === 'prism', /\b(prism|pyramid|tetrahedron)/i],
    [({ features }) => features.shape === 'cube', /\b(cube|block|brick|box)/i],
  ]
  for (const [isOld, oldWords] of changes) {
    const could = extended.filter((_, index) => original[index].scene.objects.some(isOld))
    const changed = could.filter(({ scene }) => !scene.objects.some(isOld))
    expect(Math.abs(changed.length / could.length - 0.5)).toBeLessThan(0.07)
    expect(
      changed.flatMap(({ sentences }) => sentences.map(({ text }) => text)).filter((text) => oldWords.test(text)),
    ).toEqual([])
  }
  const tags = (examples) =>
    examples.flatMap(({ sentences }) => sentences.map(({ words }) => words.map(({ tag }) => tag).join()))
  expect(tags(extended)).toEqual(tags(original))
})
