import { describe, expect, it } from 'vitest'
import type { Concept } from '../concepts/concept.ts'
import type { Scene } from '../scene/scene.ts'
import { execute, referentsOf } from './execute.ts'
import { parseTree } from './parse.ts'
import { World, type Perception } from './world.ts'

const known: Record<string, Partial<Concept>> = {
  take: { grip: { before: false, after: true } },
  put: { grip: { before: true, after: false } },
  point: {},
  east: { mean: [1, 0, 0] },
  two: { mean: [2] },
  spot: { mean: [6.5, 2.5] },
  ...Object.fromEntries(['red', 'blue', 'green'].map((id) => [id, { tag: 'colour' }])),
}
const byId = (id: string) => (known[id] ? ({ id, ...known[id] } as Concept) : undefined)
const concepts: Perception = { byId, ofObject: ({ id }) => [byId(id.replace(/\d/g, ''))!], ofOffset: () => ({}) }

/** Unit cubes on a table of 8 by 8, each named by its colour and its cell: `red120` is at x 1, y 2, on the table. */
function sceneOf(blocks: string, holding: string | null = null): Scene {
  const objects = blocks
    .split(' ')
    .map((id) => ({ id, position: Array.from(id.slice(-3), (cell) => Number(cell) + 0.5), size: [1, 1, 1] }))
  return { table: [8, 8], objects, gripper: { position: [0, 0, 7], holding } } as Scene
}

const entity = (...parts: string[]) =>
  `(entity: ${parts.map((part) => (part.startsWith('(') ? part : `(location: ${part})`)).join(' ')})`
const relation = (direction: string, rest = '') => `(sp-relation: (direction: ${direction}) ${rest})`
const take = (...parts: string[]) => `(event: (action: take) ${entity(...parts)})`
const put = (destination: string) => `(event: (action: put) ${entity('red')} (destination: ${destination}))`
const run = (tree: string, blocks: string, holding?: string) =>
  execute(parseTree(tree), sceneOf(blocks, holding), concepts).map(
    ({ object, to }) => `${object} ${to?.map(Math.floor).join('') ?? 'held'}`,
  )

describe('which object', () => {
  it.each([
    ['every one that fits', take('red'), 'red000 red330 blue550', ['red000', 'red330']],
    ['none if none fits', take('green'), 'red000', []],
    ['none for an unknown concept', take('mauve'), 'red000', []],
    ['none with something on it', take('red'), 'red000 blue001', []],
    ['the extreme among its look-alikes', take('x-high', 'red'), 'red000 red330 blue550', ['red330']],
    ['the extreme among those that can be taken', take('x-high', 'red'), 'red000 red330 blue331', ['red000']],
    ['both of a tie', take('x-high', 'red'), 'red300 red330', ['red300', 'red330']],
    [
      'the extreme among those in a relation',
      take('x-high', 'red', relation('on', entity('blue'))),
      'blue000 red001 blue220 red221 red550',
      ['red221'],
    ],
    ['the one alone', take('alone', 'red'), 'blue000 red001 red550', ['red550']],
    [
      'the nearest to a landmark',
      take('red', relation('nearest', entity('blue'))),
      'red000 red440 blue660',
      ['red440'],
    ],
    ['the one in a corner', take('red', relation('at', entity('corner'))), 'red070 red440', ['red070']],
    ['none far from every corner', take('red', relation('at', entity('corner'))), 'red440', []],
    ['the one in a direction', take('red', relation('east', entity('blue'))), 'red230 blue330 red430', ['red430']],
    [
      'the one on a stack of just those colours',
      take('red', relation('on', entity('blue', 'stack'))),
      'blue000 blue001 red002 green330 blue331 red332',
      ['red002'],
    ],
    [
      'the one on a mixed stack, if there is no other',
      take('red', relation('on', entity('blue', 'stack'))),
      'red000 green330 blue331 red332',
      ['red332'],
    ],
  ])('takes %s', (_, tree, blocks, objects) => {
    expect(run(tree, blocks)).toEqual(objects.map((object) => `${object} held`))
  })

  it('moves only what a full gripper holds', () => {
    expect(run(take('blue'), 'red115 blue330', 'red115')).toEqual([])
    expect(run(put(relation('on', entity('blue'))), 'red115 red550 blue330', 'red115')).toEqual(['red115 331'])
  })

  it('points at objects that cannot be moved, and moves none for it', () => {
    expect(run(`(event: (action: point) ${entity('red')})`, 'red000')).toEqual([])
    expect(referentsOf(parseTree(entity('red')), new World(sceneOf('red000 blue001'), concepts))).toEqual(['red000'])
  })
})

describe('where to', () => {
  it.each([
    ['on a free landmark', relation('on', entity('blue')), 'blue330 blue550 green551', ['331']],
    ['on top of a stack', relation('on', entity('blue', 'green', 'stack')), 'blue330 blue550 green551', ['552']],
    ['on the landmark nearest to it', relation('on', entity('nearest-to-moved', 'blue')), 'blue330 blue550', ['331']],
    ['in a corner, on what is there', relation('at', entity('x-high', 'y-low', 'corner')), 'blue700', ['701']],
    ['at a place named by leaves', '(location: x-low) (location: y-high) (location: corner)', 'blue700', ['070']],
    ['at a learned location', '(location: spot)', 'blue700', ['620']],
    ['beside a landmark', relation('east', entity('blue')), 'blue330', ['430']],
    ['at a distance from itself', relation('east', '(distance: two)'), 'blue330', ['310']],
    ['at an offset from a corner', relation('east', entity('x-low', 'y-high', 'corner')), 'blue330', ['170']],
    ['nowhere off the table', relation('east', entity('blue')), 'blue730', []],
    ['nowhere on itself', relation('on', entity('red')), 'blue730', []],
  ])('puts it %s', (_, destination, blocks, cells) => {
    expect(run(put(destination), `red110 ${blocks}`)).toEqual(cells.map((cell) => `red110 ${cell}`))
  })

  it('with no destination, sets down what is held and nothing else', () => {
    const setDown = `(event: (action: put) ${entity('red')})`
    expect(run(setDown, 'red335 blue330', 'red335')).toEqual(['red335 331'])
    expect(run(setDown, 'red330')).toEqual([])
    expect(run(take('red'), 'red335', 'red335')).toEqual([])
  })
})
