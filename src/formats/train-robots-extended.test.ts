import { expect, it } from 'vitest'
import { extendCorpus } from './train-robots-extended.ts'

const block = (id, rgb, shape) => ({ id, position: [0, 0, 0], size: [1, 1, 1], rgb, features: { shape } })
const example = {
  id: 'a',
  scene: { table: [1, 1], objects: [block('p', [255, 0, 0], 'prism'), block('c', [0, 0, 255], 'cube')] },
  sentences: [
    {
      id: '1',
      text: 'Red pyramid, block, stack of blocks.',
      tree: '(x: (color: red (token: 1)) (type: prism (token: 2)) (type: cube (token: 4)) (type: stack (token: 6 8)))',
    },
  ],
}

it('makes all eight kinds of scene, and words and trees follow', () => {
  const kinds = new Set()
  for (const { scene, sentences } of extendCorpus(Array(100).fill(example), 1)) {
    const colour = scene.objects[0].rgb[0] === 0 ? 'Black' : 'Red'
    const [top, base] = scene.objects.map(({ features }) => features.shape)
    const noun = base === 'cube' ? 'block' : 'cylinder'
    expect(sentences[0].text.replace('sphere', 'ball')).toBe(
      `${colour} ${top === 'ball' ? top : 'pyramid'}, ${noun}, stack of ${noun}s.`,
    )
    expect(sentences[0].tree).toContain(`${colour.toLowerCase()} (token: 1)) (type: ${top} (token: 2)) (type: ${base} `)
    expect(sentences[0].words[3]).toEqual({ text: noun, tag: 'shape' })
    kinds.add(colour + top + base)
  }
  expect(kinds.size).toBe(8)
})

it('refuses a corpus without trees', () => {
  expect(() => extendCorpus([{ ...example, sentences: [{ id: '1', text: 'red' }] }], 1)).toThrow('annotation.txt')
})
