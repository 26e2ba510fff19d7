import { describe, expect, test } from 'vitest'
import { InputError } from '../../errors.ts'
import type { Vec3 } from '../../scene/scene.ts'
import { applyCorrections } from './corrections.ts'
import { interpret } from './cuts.ts'
import { examplesOf, sceneAt } from './examples.ts'
import type { ProcessedTake, TrackedObject, Tracks } from './take.ts'

/** Each key is a time, x and z, and perhaps a yaw. */
const pathOf = (...keys: number[][]) =>
  keys.map(([time, x, z, yaw = 0]) => ({ time, position: [x, 0.2, z] as Vec3, yaw }))
const block = (id: string, ...keys: number[][]): TrackedObject => ({
  id,
  size: [0.05, 0.05, 0.05],
  track: pathOf(...keys),
})
const takeOf = (objects: TrackedObject[], gripper?: Tracks['gripper']): ProcessedTake =>
  interpret({ start: 0, end: 10, table: { fromCamera: [], extent: [0.5, 0.5] }, objects, gripper })
const storyOf = (take: ProcessedTake) =>
  examplesOf(take, 't').map(({ moves = [] }) =>
    moves.map(({ object, actions }) => `${object}: ${actions!.join(' ')}`).join('; '),
  )

const DOWN = 0.025
const UP = 0.2
const still = (id: string, x: number) => block(id, [0, x, DOWN], [10, x, DOWN])
const carried = (id: string, from: number, to: number, at: number) =>
  block(
    id,
    [0, from, DOWN],
    [at, from, DOWN],
    [at + 0.5, from, UP],
    [at + 1, to, UP],
    [at + 1.5, to, DOWN],
    [10, to, DOWN],
  )
const CARRY = 'grasp lift move lower discard'

describe('with tracks alone', () => {
  test('two carries are two demonstrations, and the second starts where the first ended', () => {
    const take = takeOf([carried('a', 0.1, 0.2, 1), carried('b', 0.3, 0.4, 5)])
    expect(storyOf(take)).toEqual([`a: ${CARRY}`, `b: ${CARRY}`])
    const [first, second] = examplesOf(take, 't')
    expect(first.moves![0].to).toEqual([0.2, 0.2, DOWN])
    expect(second.scene!.objects.map(({ position }) => position[0])).toEqual([0.2, 0.3])
  })

  test('holding an object up ends one demonstration, and dropping it is the next', () => {
    const take = takeOf([
      block(
        'a',
        [0, 0.1, DOWN],
        [1, 0.1, DOWN],
        [2, 0.1, UP],
        [5, 0.1, UP],
        [5.1, 0.1, 0.15],
        [5.19, 0.1, DOWN],
        [10, 0.1, DOWN],
      ),
    ])
    expect(storyOf(take)).toEqual(['a: grasp lift', 'a: discard'])
    const [first, second] = examplesOf(take, 't')
    expect([first.moves![0].held, second.scene!.gripper!.holding, second.moves![0].to]).toEqual([
      true,
      'a',
      [0.1, 0.2, DOWN],
    ])
  })

  test('a slide along the table is a push, and a wobble is nothing', () => {
    const pushed = block('a', [0, 0.1, DOWN], [1, 0.1, DOWN], [2, 0.2, DOWN], [10, 0.2, DOWN])
    const jogged = block('b', [0, 0.4, DOWN], [4, 0.4, DOWN], [4.1, 0.408, DOWN], [10, 0.408, DOWN])
    expect(storyOf(takeOf([pushed, jogged]))).toEqual(['a: move'])
  })

  test('what rides on a carried object is not itself handled', () => {
    const under = carried('a', 0.1, 0.2, 1)
    const track = under.track.map((pose) => ({
      ...pose,
      position: pose.position.with(2, pose.position[2] + 0.05) as Vec3,
    }))
    expect(storyOf(takeOf([under, { ...under, id: 'b', track }]))).toEqual([`a: ${CARRY}`])
  })

  test('a jolt that moves everything is no demonstration', () => {
    const objects = [0.1, 0.2, 0.3].map((x) =>
      block(`at ${x}`, [0, x, DOWN], [1, x, DOWN], [1.3, x + 0.04, DOWN], [10, x + 0.04, DOWN]),
    )
    expect(examplesOf(takeOf(objects), 't').map(({ moves }) => moves)).toEqual([undefined])
  })
})

describe('with the robot’s state', () => {
  const reach = (yaw: number) =>
    pathOf(
      [0, 0.1, UP],
      [1, 0.1, UP],
      [2, 0.1, DOWN],
      [3, 0.1, DOWN],
      [4, 0.1, DOWN, yaw],
      [5, 0.1, DOWN, yaw],
      [6, 0.1, UP, yaw],
      [10, 0.1, UP, yaw],
    )
  const closed = [{ start: 2.5, end: 4.7 }]

  test('a turn of the wrist is a rotation, and a hand that tidies up afterwards is passed over', () => {
    const take = takeOf([still('a', 0.1), carried('b', 0.3, 0.4, 7)], { track: reach(1.5), closed })
    expect(storyOf(take)).toEqual(['a: approach grasp rotate discard depart'])
    expect([2, 3.5, 5].map((time) => sceneAt(take, time).gripper!.holding)).toEqual([null, 'a', null])
  })

  test('two moves with no halt between them are still cut apart', () => {
    const [a, b] = [carried('a', 0.1, 0.2, 1), carried('b', 0.3, 0.4, 5)]
    const track = [...a.track.slice(0, -1), ...pathOf([3.5, 0.25, UP], [4.5, 0.3, DOWN]), ...b.track.slice(1)]
    const take = takeOf([a, b], { track, closed: [1, 5].map((start) => ({ start, end: start + 1.5 })) })
    expect(storyOf(take)).toEqual([`a: ${CARRY} depart`, `b: approach ${CARRY}`])
  })

  test('closing on nothing is no move', () => {
    expect(takeOf([still('a', 0.3)], { track: reach(0), closed }).actions).toEqual([])
  })
})

describe('corrections', () => {
  const take = takeOf([carried('a', 0.1, 0.2, 1), carried('b', 0.3, 0.4, 5)])

  test('none change nothing, and any leave the take as it was', () => {
    const before = JSON.stringify(take)
    expect(applyCorrections(take, {})).toEqual(take)
    applyCorrections(take, { trim: { start: 2, end: 6 }, edits: [{ kind: 'merge', object: 'a', other: 'b' }] })
    expect(JSON.stringify(take)).toBe(before)
  })

  test('cuts can be removed, added and moved', () => {
    expect(storyOf(applyCorrections(take, { cuts: [] }))).toEqual([`a: ${CARRY}; b: ${CARRY}`])
    const cut = applyCorrections(take, { cuts: [9, 3, 3, 77] })
    expect([cut.cuts, storyOf(cut)]).toEqual([
      [3, 9],
      [`a: ${CARRY}`, `b: ${CARRY}`, ''],
    ])
  })

  test('a trim drops what is outside it, and one in mid-air starts with the object in hand', () => {
    const trimmed = applyCorrections(take, { trim: { start: 5.7, end: 20 } })
    expect([trimmed.end, storyOf(trimmed), sceneAt(trimmed, 5.7).gripper!.holding]).toEqual([
      10,
      ['b: move lower discard'],
      'b',
    ])
  })

  test('removing an object removes what was done to it', () => {
    expect(storyOf(applyCorrections(take, { edits: [{ kind: 'remove', object: 'a' }] }))).toEqual([`b: ${CARRY}`])
  })

  test('a split gives two halves, and merging them gives the whole again', () => {
    const tall = takeOf([{ ...block('a', [0, 0.1, 0.05], [10, 0.1, 0.05]), size: [0.05, 0.05, 0.1] }])
    const split = applyCorrections(tall, { edits: [{ kind: 'split', object: 'a' }] })
    expect(sceneAt(split, 0).objects.map(({ position, size }) => [position[2], size[2]])).toEqual([
      [0.025, 0.05],
      [0.075, 0.05],
    ])
    const [whole] = sceneAt(
      applyCorrections(split, { edits: [{ kind: 'merge', object: 'aa', other: 'ab' }] }),
      0,
    ).objects
    expect([whole.position, whole.size[2]]).toEqual([[0.1, 0.2, 0.05], expect.closeTo(0.1)])
  })

  test('merging an object that was lost with the one that was found recovers the move', () => {
    const broken = takeOf([block('a', [0, 0.1, DOWN], [3, 0.1, DOWN]), block('b', [4, 0.3, DOWN], [10, 0.3, DOWN])])
    const mended = applyCorrections(broken, { edits: [{ kind: 'merge', object: 'a', other: 'b' }] })
    expect(examplesOf(mended, 't')[0].moves).toMatchObject([{ object: 'a', to: [0.3, 0.2, DOWN] }])
  })

  test('one that cannot apply is refused', () => {
    expect(() => applyCorrections(take, { edits: [{ kind: 'remove', object: 'z' }] })).toThrow(InputError)
    expect(() => applyCorrections(take, { edits: [{ kind: 'merge', object: 'a', other: 'a' }] })).toThrow(InputError)
    expect(() => applyCorrections(take, { trim: { start: 11, end: 12 } })).toThrow(InputError)
  })
})
