import { expect, it } from 'vitest'
import { planMotion, stateAt } from './motion.ts'
import { sampleExamples } from './sample.ts'

const cube = (id, ...position) => ({ id, position, size: [0.1, 0.1, 0.1] })
const scene = {
  table: [1, 1],
  objects: [cube('a', 0.1, 0.1, 0.05), cube('b', 0.5, 0.5, 0.05), cube('c', 0.5, 0.5, 0.15)],
}

it('approaches, grasps, lifts, carries, lowers, releases and departs', () => {
  const legs = planMotion(scene, [{ object: 'a', to: [0.9, 0.9, 0.05] }])
  expect([...new Set(legs.map(({ phase }) => phase))].join(' ')).toBe('approach grasp lift carry lower release depart')
  const end = stateAt(legs, Infinity)
  expect([end.scene.objects[0].position, end.scene.gripper.holding, end.grip]).toEqual([[0.9, 0.9, 0.05], null, 0])
})

it('plans each move in the scene that the one before leaves', () => {
  const legs = planMotion(scene, [
    { object: 'c', to: [0.1, 0.1, 0.15] },
    { object: 'b', held: true },
  ])
  expect(stateAt(legs, Infinity).scene.gripper.holding).toBe('b')
})

it.each([
  [[{ object: 'z', held: true }], 'no object "z"'],
  [[{ object: 'b', held: true }], 'rests on'],
  [[{ object: 'a', to: [1.2, 0.5, 0.05] }], 'would fall'],
  [[{ object: 'a', to: [0.5, 0.5, 0.05] }], 'is taken'],
  [[{ object: 'a', to: [0.8, 0.8, 0.4] }], 'Nothing would hold'],
  [
    [
      { object: 'a', held: true },
      { object: 'c', held: true },
    ],
    'holding something else',
  ],
])('refuses %j', (moves, message) => expect(() => planMotion(scene, moves)).toThrow(message))

it('never carries an object through another', () => {
  for (const example of sampleExamples(1).slice(0, 100)) {
    const legs = planMotion(example.scene, example.moves)
    for (let seconds = 0; seconds < 6; seconds += 0.05) {
      const { objects } = stateAt(legs, seconds).scene
      const moved = objects.find(({ id }) => id === example.moves[0].object)
      const inside = objects.filter(({ position }) =>
        position.every((value, axis) => Math.abs(value - moved.position[axis]) < 0.044),
      )
      expect(inside).toEqual([moved])
    }
  }
})
