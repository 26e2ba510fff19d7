import { md5, parse } from '@foxglove/rosmsg'
import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { JOINTS, LIMBS } from '../../src/core/robot/kinematics.ts'
import { sentDefinition } from '../../src/main/robot/baxter/definitions.ts'
import { dataPath } from './shared.ts'

const read = (path: string) => readFileSync(dataPath('baxter', path), 'utf8')

it.each(['JointCommand', 'EndEffectorCommand'])("defines %s with the sum of Baxter's own definition", (name) => {
  const sent = sentDefinition(`baxter_core_msgs/${name}`)
  expect(md5(parse(sent))).toBe(md5(parse(read(`baxter_core_msgs/msg/${name}.msg`))))
})

it.each(LIMBS)("has the %s arm's joints as Baxter's description gives them", (limb) => {
  const urdf = read('baxter_description/urdf/baxter.urdf')
  for (const { name, limits, at, angles } of JOINTS) {
    const [joint] = new RegExp(`<joint name="${limb}_${name}" type="revolute">[^]*?</joint>`).exec(urdf)!
    const numbers = ['lower', 'upper', 'origin[^>]*xyz', 'rpy'].flatMap((key) =>
      new RegExp(`${key}="([^"]*)"`).exec(joint)![1].split(' '),
    )
    expect([...limits, ...at, ...angles]).toEqual(numbers.map((text) => expect.closeTo(Number(text), 4)))
  }
})
