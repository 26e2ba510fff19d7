import { expect, it } from 'vitest'
import { toElements } from './elements.ts'
import { parseTree } from './parse.ts'
import { printTree } from './tree.ts'

it.each([
  [
    'joins a take and a drop, and gives "one" the type that it stands for',
    `(sequence: (event: (action: take (token: 1)) (entity: (id: 1) (cardinal: 1 (token: 2)) (color: red (token: 3)) (type: cube (token: 4))))
      (event: (action: drop (token: 6)) (entity: (type: reference (token: 7)) (reference-id: 1))
        (destination: (spatial-relation: (relation: above (token: 8)) (entity: (color: blue (token: 10)) (type: type-reference (token: 11)) (reference-id: 1))))))`,
    `(event: (action: take (token: 1)) (entity: (colour: red (token: 3)) (shape: cube (token: 4)))
      (destination: (sp-relation: (direction: above (token: 8)) (entity: (colour: blue (token: 10)) (shape: cube (token: 11))))))`,
  ],
  [
    'makes a measure one distance',
    '(spatial-relation: (measure: (entity: (cardinal: 2 (token: 5)) (type: tile (token: 6)))) (relation: left (token: 7)))',
    '(sp-relation: (distance: 2 (token: 5 6)) (direction: left (token: 7)))',
  ],
  [
    'makes locations of indicators and places',
    '(entity: (indicator: left (token: 3)) (type: region))',
    '(entity: (location: left (token: 3)) (location: region))',
  ],
  [
    'keeps apart events that are moves of their own',
    '(sequence: (event: (action: move) (destination:)) (event: (action: move) (destination:)))',
    '(sequence: (event: (action: move) (destination:)) (event: (action: move) (destination:)))',
  ],
  [
    'keeps apart a take and a drop of different objects',
    '(sequence: (event: (entity: (color: red))) (event: (entity: (color: blue)) (destination:)))',
    '(sequence: (event: (entity: (colour: red))) (event: (entity: (colour: blue)) (destination:)))',
  ],
])('%s', (_, treebank, elements) => {
  const given = parseTree(treebank)
  const converted = toElements(given)
  expect(printTree(converted)).toBe(printTree(parseTree(elements)))
  expect(toElements(converted)).toEqual(converted)
  expect(given).toEqual(parseTree(treebank))
})
