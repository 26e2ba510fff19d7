import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Move, Scene } from '../scene/scene.ts'
import { actionOf } from './actions.ts'
import { learnConcepts } from './concepts.ts'

const sceneOf = (isHeld: boolean): Scene => ({
  table: [1, 1],
  objects: [{ id: 'a', position: [0.5, 0.5, 0.025], size: [0.05, 0.05, 0.05] }],
  gripper: { position: [0.5, 0.5, 0.2], holding: isHeld ? 'a' : null },
})
const moveOf = (actions: string, staysHeld = false): Move => ({
  object: 'a',
  ...(staysHeld ? { held: true } : { to: [0.2, 0.2, 0.025] }),
  actions: actions.split(' '),
})

test('noisy showings of one action make one concept, and different actions stay apart', () => {
  const kinds: [boolean, boolean, string[]][] = [
    [false, true, ['approach grasp lift', 'grasp lift move', 'approach grasp discard approach grasp lift rotate lift']],
    [
      false,
      false,
      [
        'approach grasp lift move lower discard depart',
        'grasp lift move lower move lower discard',
        'approach grasp move lower discard',
        'grasp lift rotate move lift move lower discard depart',
      ],
    ],
    [true, false, ['lower discard depart', 'lift lower lower discard']],
    [true, false, ['discard', 'discard depart', 'lift discard']],
    [false, false, ['approach grasp lift move discard', 'grasp lift move discard depart']],
    [false, false, ['move', 'approach move move depart']],
    [false, false, ['approach grasp rotate discard depart', 'grasp rotate rotate discard']],
  ]
  const groups = kinds.map(([before, after, showings]) =>
    showings.map((actions) => ({
      id: actions,
      scene: sceneOf(before),
      moves: [moveOf(actions, after)],
      sentences: [],
    })),
  )
  const concepts = learnConcepts(groups.flat(), 1)
  const ids = groups.map((group) => [...new Set(group.map(({ scene, moves }) => concepts.ofMove(scene, moves[0])?.id))])
  expect(ids).toEqual(kinds.map((_, index) => [`action-${index}`]))
})

test('actions of other names are kept as they were given', () => {
  expect(actionOf(sceneOf(false), moveOf('grasp pour pour discard')).actions).toEqual(['grasp', 'pour', 'discard'])
})

test('the sequence that stands for an action is itself a showing of that action', async () => {
  const atomic = fc.constantFrom('approach', 'grasp', 'lift', 'move', 'rotate', 'lower', 'discard', 'depart')
  await fc.assert(
    fc.property(fc.array(atomic, { minLength: 1 }), fc.boolean(), fc.boolean(), (seen, before, after) => {
      const move = moveOf(seen.join(' '), after)
      const action = actionOf(sceneOf(before), move)
      expect(actionOf(sceneOf(before), { ...move, actions: action.actions })).toEqual(action)
    }),
    { seed: 1, numRuns: 500 },
  )
})
