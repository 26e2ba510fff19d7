import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { fitTable } from '../../src/core/robot/calibration.ts'
import { ATTEND_MS } from '../../src/core/robot/pace.ts'
import { SimulatedCamera } from '../../src/core/simulator/camera/camera.ts'
import { RealArm } from '../../src/main/robot/real-arm.ts'
import { dataPath } from '../corpora/shared.ts'
import { kill, type Roscore } from './roscore.ts'

const SCRIPT = join(import.meta.dirname, 'baxter.py')
const EXTENT: [number, number] = [0.4, 0.4]
export const camera = new SimulatedCamera(EXTENT)
export const CORNERS = [
  [0.05, 0.05],
  [0.35, 0.05],
  [0.35, 0.35],
  [0.05, 0.35],
]

const block = (id, x, y, rgb) => ({ id, position: [x, y, 0.025], size: [0.05, 0.05, 0.05], rgb })
export const BLOCKS = [block('red', 0.12, 0.12, [220, 45, 40]), block('blue', 0.27, 0.14, [40, 85, 220])]
export const RED_ON_BLUE = [{ object: 'red', to: [0.27, 0.14, 0.075] }]

/** Builds Baxter's real messages for Python, as catkin would. */
function generateMessages(home: string) {
  const source = dataPath('baxter/baxter_core_msgs')
  const standard = ['std_msgs', 'geometry_msgs', 'sensor_msgs'].map((name) => `-I${name}:/usr/share/${name}/msg`)
  for (const kind of ['msg', 'srv']) {
    const out = join(home, 'baxter_core_msgs', kind)
    if (existsSync(out)) continue
    const files = readdirSync(join(source, kind)).map((file) => join(source, kind, file))
    const generate = [`/usr/lib/genpy/gen${kind}_py.py`, '-p', 'baxter_core_msgs', '-o', out]
    execFileSync('/usr/bin/python3', [...generate, `-Ibaxter_core_msgs:${source}/msg`, ...standard, ...files])
    execFileSync('/usr/bin/python3', [...generate, '--initpy'])
  }
}

/** The stand-in Baxter, at a table that is turned a quarter from its own axes. Places here are on that table. */
export async function startBaxter(roscore: Roscore, limb = 'left', ...options: string[]) {
  generateMessages(roscore.home)
  const args = [dataPath('baxter/baxter_description/urdf/baxter.urdf'), limb]
  const start = (more: string[]) => roscore.python(SCRIPT, [...args, ...more], { PYTHONPATH: roscore.home })
  const [robot, fingers] = await Promise.all([start(options), start(['fingers'])])
  const side = limb === 'left' ? 0.05 : -0.45
  const toBase = ([x, y, z]) => [0.85 - y, side + x, z - 0.15]
  const toTable = ([x, y, z]) => [y - side, 0.85 - x, z + 0.15]
  const placed = (objects, map) => objects.map((object) => ({ ...object, position: map(object.position) }))
  let turn: Promise<unknown> = Promise.resolve()

  /** Changes its world, and gives its report. `measure` starts the counts and the hand's `travel` from nothing. */
  function set({ guide, objects, ...changes }: Record<string, unknown> = {}) {
    const line = { ...changes, guide: guide && toBase(guide), objects: objects && placed(objects, toBase) }
    const report = turn.then(async () => {
      robot.stdin.write(`${JSON.stringify(line)}\n`)
      const told = JSON.parse((await once(robot.lines, 'line'))[0])
      return { ...told, tip: toTable(told.tip), objects: placed(told.objects, toTable) }
    })
    turn = report
    return report
  }

  const touches = CORNERS.map((seen) => ({ seen, felt: toBase([...seen, 0]) }))
  return {
    set,
    calibration: { limb, tipLength: 0.16, table: camera.table, ...fitTable(touches) },
    see: async () => ({ table: EXTENT, objects: (await set()).objects }),
    /** Ready for a move, but for being enabled. */
    async tidy(changes = {}) {
      const off =
        'enabled stopped error button cuff collision mute jammed slippery numb silent_topic sucking suction'.split(' ')
      const calm = Object.fromEntries(off.map((name) => [name, false]))
      const start = { guide: [0.2, 0.3, 0.14], objects: BLOCKS, held: null, calibrated: 1, wanted: 100, ik_error: 0 }
      await set({ ...calm, ...start, ...changes })
      await set({ measure: true })
    },
    /** Answers once the hand has gone so many metres since `measure`. */
    async travelled(metres: number) {
      while ((await set()).travel < metres) await setTimeout(20)
    },
    /** The report, after more time than any command lasts. */
    settled: () => setTimeout(600).then(() => set()),
    stop: () => Promise.all([kill(robot), kill(fingers)]),
  }
}

export type Baxter = Awaited<ReturnType<typeof startBaxter>>

/** Connected and calibrated, with a perfect camera. */
export async function connectArm(master: string, { see, calibration }: Pick<Baxter, 'see' | 'calibration'>, ros = 1) {
  if (ros === 2) {
    const modules = join(import.meta.dirname, 'fake-ros2')
    Object.assign(process.env, { ROS_DISTRO: 'fake', NODE_PATH: modules, FAKE_BRIDGE_MASTER: master })
  }
  const arm = new RealArm(see, () => {})
  await arm.robot
    .connect({ ros, master }, calibration.limb)
    .catch((error) => arm.close().then(() => Promise.reject(error)))
  await arm.robot.calibrate(calibration)
  return arm
}

/** Performs as a watching window would. `ended` gives the outcome, or the message of the failure. */
export function watch(arm, scene, moves, onState = (_state) => {}) {
  const heartbeat = setInterval(() => arm.attend?.(), ATTEND_MS)
  const leave = () => clearInterval(heartbeat)
  const ended = arm
    .perform(scene, moves, onState)
    .then(
      ({ stopped }) => (stopped ? 'stopped' : 'done'),
      (error) => error.message,
    )
    .finally(leave)
  return { ended, leave }
}
