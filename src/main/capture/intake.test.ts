import { expect, it } from 'vitest'
import { scratch } from '../../../test/scratch.ts'
import { importRecording } from './intake.ts'

/** A wall of 20 by 20 points, a metre away. */
function wall(colour: number) {
  const points = Array.from({ length: 400 }, (_, at) => `${(at % 20) / 100} ${Math.floor(at / 20) / 100} 1 ${colour}`)
  return ['FIELDS x y z rgb', 'SIZE 4 4 4 4', 'TYPE F F F U', 'WIDTH 20', 'HEIGHT 20', 'DATA ascii', ...points].join(
    '\n',
  )
}

it('takes a recording for one that it has only if the colours are the same too', async () => {
  const { at, file } = scratch()
  const isNew = async (name: string, colour: number) =>
    (await importRecording(at('project'), file(name, wall(colour)), {}, () => {})).isNew
  expect([await isNew('red.pcd', 0xff0000), await isNew('blue.pcd', 0xff), await isNew('copy.pcd', 0xff)]).toEqual([
    true,
    true,
    false,
  ])
})
