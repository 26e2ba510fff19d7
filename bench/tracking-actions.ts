// From pixels to action. `joint` learns from rendered demonstrations, given only their frames, gripper states and
// sentences, and then carries out new commands from one frame of each new scene. Even the table is found by vision.
// Usage: node bench/tracking-actions.ts [SEED]
import { actionKey, actionOf } from '../src/core/concepts/actions.ts'
import { judge } from '../src/core/evaluation/judge.ts'
import type { Example } from '../src/core/example.ts'
import { joint } from '../src/core/learners/joint/index.ts'
import type { Model } from '../src/core/learners/learner.ts'
import type { Move, Scene, Vec3 } from '../src/core/scene/scene.ts'
import { SimulatedCamera } from '../src/core/simulator/camera/camera.ts'
import { film } from '../src/core/simulator/camera/film.ts'
import { sampleExamples } from '../src/core/simulator/sample.ts'
import { cloudOf } from '../src/core/vision/frame.ts'
import { findTable } from '../src/core/vision/table.ts'
import { toCamera, toTable } from '../src/core/vision/table-frame.ts'
import { examplesOf } from '../src/core/vision/tracking/examples.ts'
import { TakeProcessor } from '../src/core/vision/tracking/processor.ts'
import { gapBetween } from '../src/core/vision/vectors.ts'

const DEMONSTRATIONS = 200
const NEW_SCENES = 200
/** A third of a Kinect's, which makes the run shorter and tracking harder. */
const RATE = 10
const FLOOR = 90

const seed = Number(process.argv[2] ?? 1)
const lessons = sampleExamples(seed).slice(0, DEMONSTRATIONS)
const tasks = sampleExamples(seed + 1000).slice(0, NEW_SCENES)
const camera = new SimulatedCamera(lessons[0].scene!.table, { seed })
const table = findTable(cloudOf(camera.render(lessons[0].scene!)))

// The robot knows where the camera is, but not where the table is.
const toSeen = (point: Vec3): Vec3 => toTable(table, toCamera(camera.table, point))
const toTrue = (point: Vec3): Vec3 => toTable(camera.table, toCamera(table, point))

function watch({ id, scene, moves, sentences }: Example): Example {
  const processor = new TakeProcessor({ table, seed })
  for (const { frame, gripper } of film(camera, scene!, moves!, { rate: RATE }))
    processor.push(frame, { ...gripper, position: toSeen(gripper.position) })
  // Each take is one demonstration.
  return { ...examplesOf({ ...processor.result(), cuts: [] }, id)[0], sentences }
}

function look({ scene }: Example): Scene {
  const { position, holding } = scene!.gripper!
  return new TakeProcessor({ table }).push(camera.render(scene!), {
    position: toSeen(position),
    closed: holding !== null,
  })
}

/** The arm takes whatever is really within half a width of the centre that it saw. */
function carriedOut(moves: Move[] | undefined, seen: Scene, real: Scene): Move[] | undefined {
  return moves?.map((move) => {
    const centre = toTrue(seen.objects.find(({ id }) => id === move.object)!.position)
    const taken = real.objects.find(({ position, size }) => gapBetween(position, centre) < size[0] / 2)
    return { ...move, object: taken?.id ?? 'nothing', ...(move.to && { to: toTrue(move.to) }) }
  })
}

function isRight(example: Example, moves: Move[] | undefined): boolean {
  return !judge({ example, sentence: { id: '', text: '' }, reading: { moves } }).reasons.execution
}

const percent = (marks: boolean[]): number => Number(((100 * marks.filter(Boolean).length) / marks.length).toFixed(1))

function execution(read: (text: string, index: number) => Move[] | undefined): number {
  return percent(tasks.flatMap((task, index) => task.sentences.map(({ text }) => isRight(task, read(text, index)))))
}

const watched = lessons.map(watch)
const seen = tasks.map(look)
const [fromPixels, fromTruth]: Model[] = [watched, lessons].map((examples) => joint.learn(examples, { seed }))
const actionIn = ({ scene, moves }: Example): string | undefined => moves && actionKey(actionOf(scene!, moves[0]))
const overall = execution((text, at) => carriedOut(fromPixels.read(text, seen[at]).moves, seen[at], tasks[at].scene!))

console.table({
  'moves seen right, %': percent(
    watched.map(({ moves, scene }, at) => isRight(lessons[at], carriedOut(moves, scene!, lessons[at].scene!))),
  ),
  'actions seen right, %': percent(watched.map((example, at) => actionIn(example) === actionIn(lessons[at]))),
  'commands carried out from pixels, %': overall,
  'the same from true scenes, %': execution((text, at) => fromTruth.read(text, tasks[at].scene).moves),
  commands: tasks.flatMap(({ sentences }) => sentences).length,
})
console.log(
  fromPixels
    .report()
    .spaces.map(({ name, concepts }) => `${name}: ${concepts.length}`)
    .join(', '),
)
if (overall < FLOOR) process.exitCode = 1
