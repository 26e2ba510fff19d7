import { InputError } from '../../core/errors.ts'
import { doubtsAbout, isStop, kindOf, optionsOf, questionFor, refusalOf, type Option } from '../../core/robot/decide.ts'
import { ATTEND_MS } from '../../core/robot/pace.ts'
import { describeObjects, describeOutcome } from '../../core/scene/describe.ts'
import { clearOfNeighbours, landingAt } from '../../core/scene/support.ts'
import type { Preview } from '../../main/api/drive.ts'
import type { Api } from '../../main/api/index.ts'

const HELP = `:scene                       list the objects, or what keeps a robot from moving
:new                         a new simulated scene
:undo                        put the simulated scene back as it was before the last move
:no OBJECT [OTHER | X Y]     teach the last command: pick OBJECT up, or put it on OTHER, or at X Y cm
:enable :reset :gripper      enable or reset the robot; calibrate its gripper
:estop                       the robot's software e-stop`

/** Turns typed lines into calls, and prints what came of them. */
export class Dialogue {
  readonly #api: Api
  #last?: Preview
  #options: Option[] = []
  /** The previews that were carried out, oldest first. */
  readonly #moves: string[] = []
  #stops = 0

  constructor(api: Api) {
    this.#api = api
  }

  stop(): void {
    this.#stops++
    this.#options = []
    void this.#api.drive.stop()
  }

  async hear(line: string): Promise<void> {
    const options = this.#options
    this.#options = []
    const chosen = options.find(({ letter }) => letter === line.toUpperCase())
    if (chosen) await this.#carryOut(chosen, true)
    else if (isStop(line) || (options.length > 0 && /^(n|no|)$/i.test(line))) console.log('Not done.')
    else if (line.startsWith(':')) await this.#obey(line.split(/\s+/))
    else if (line) await this.#read(line)
  }

  async #obey([name, ...words]: string[]): Promise<void> {
    const { drive, robot } = this.#api
    if (name === ':no') return this.#correct(words)
    const act = new Map<string, () => Promise<unknown>>([
      [':scene', async () => {}],
      [':new', () => drive.setScene({})],
      [':undo', () => this.#undo()],
      [':enable', () => robot.enable({})],
      [':reset', robot.reset],
      [':gripper', robot.calibrateGripper],
      [':estop', robot.emergencyStop],
    ]).get(name)
    if (!act) return console.log(HELP)
    await act()
    const { faults = [] } = (await robot.status()) ?? {}
    if (faults.length === 0) await drive.look()
    console.log((faults.length > 0 ? faults : describeObjects((await drive.state()).scene)).join('\n'))
  }

  async #read(text: string, stops = this.#stops): Promise<void> {
    const { reading, scene } = (this.#last = await this.#api.drive.read({ text }))
    const { isReal } = await this.#api.drive.state()
    if (stops !== this.#stops) return console.log('Not done.')
    const kind = kindOf(reading)
    if (kind === 'nonsense') return console.log(`I did not understand. ${refusalOf(reading)}`)
    if (kind === 'problem') return console.log(`I cannot do that. ${refusalOf(reading)}`)
    if (kind === 'no move') return console.log(`Read, with no move. ${describeOutcome(scene, reading)}`)
    const [doubts, options] = [doubtsAbout(reading), optionsOf(reading)]
    if (doubts.length === 0 && !isReal) return this.#carryOut(options[0], false)
    this.#options = options
    console.log([...doubts, questionFor(reading)].join(' '))
    for (const option of options) console.log(`  ${option.letter}  ${describeOutcome(scene, option)}`)
    console.log(`Type its letter${isReal ? ' to move the real arm' : ''}, or N.`)
  }

  async #carryOut(option: Option, confirmed: boolean): Promise<void> {
    const { drive } = this.#api
    const { id: preview, scene } = this.#last!
    const heartbeat = setInterval(() => drive.attend({ preview }), ATTEND_MS)
    const { outcome } = await drive
      .carryOut({ preview, alternative: option.alternative, confirmed })
      .finally(() => clearInterval(heartbeat))
    this.#moves.push(preview)
    console.log(`${outcome === 'done' ? 'Done' : 'Stopped'}. ${describeOutcome(scene, option)}`)
  }

  async #undo(): Promise<void> {
    const preview = this.#moves.pop()
    if (!preview) throw new InputError('There is no move to undo.')
    await this.#api.drive.setScene({ preview })
  }

  async #correct([object, ...place]: string[]): Promise<void> {
    if (!this.#last) throw new InputError('There is no command to correct. Give one first.')
    const [{ id, text, scene }, stops] = [this.#last, this.#stops]
    const moved = scene.objects.findIndex((candidate) => candidate.id === object)
    if (moved < 0) throw new InputError('Name an object by its id, as :scene shows it.')
    const [x, y] = scene.objects.find((other) => other.id === place[0])?.position ?? place.map((cm) => Number(cm) / 100)
    const to = Number.isFinite(x + y)
      ? clearOfNeighbours(scene, moved, landingAt(scene, moved, x, y))?.position
      : undefined
    if (place.length > 0 && !to)
      throw new InputError("It cannot rest there. Give another object's id, or X and Y in cm.")
    const { name } = await this.#api.drive.correct({ preview: id, move: { object, to } })
    console.log(`Learned “${name}”.`)
    await this.#read(text, stops)
  }
}
