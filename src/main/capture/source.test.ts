import { expect, it } from 'vitest'
import { numberedFrame } from '../../../test/frames.ts'
import { InputError } from '../../core/errors.ts'
import { DamagedData } from '../../formats/pictures.ts'
import { decoded } from './source.ts'

const pending = (items) =>
  items.map((item) => async () => (item instanceof Error ? Promise.reject(item) : numberedFrame(item)))

it('skips and counts what is damaged or from the past, once a sound frame has come', async () => {
  const faults = []
  const items = [new DamagedData('first'), 100, new InputError('garbled'), 0, 101]
  const frames = await Array.fromAsync(decoded(pending(items), ({ message }) => faults.push(message)))
  expect(frames.map(({ depth, skipped }) => [depth[0], skipped])).toEqual([
    [1100, 1],
    [1101, 2],
  ])
  expect(faults).toEqual(['first', 'garbled', "the camera's clock jumped back."])
})

it('refuses a wrong format at once, and a camera that no longer gives sound frames', async () => {
  await expect(Array.fromAsync(decoded(pending([new InputError('wrong'), 1])))).rejects.toThrow('wrong')
  await expect(Array.fromAsync(decoded(pending([100, ...Array(200).fill(0)])))).rejects.toThrow(
    /cannot be used.*jumped back/,
  )
})
