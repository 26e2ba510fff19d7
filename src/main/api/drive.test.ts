import { expect, it, onTestFinished } from 'vitest'
import { scratch } from '../../../test/scratch.ts'
import { sampleExamples } from '../../core/simulator/sample.ts'
import { Backend } from '../backend.ts'
import { directApi } from './direct.ts'

const ORANGE = [245, 135, 20]
const OTHERS = [
  [220, 45, 40],
  [40, 85, 220],
  [50, 175, 70],
  [240, 210, 45],
]

/** Five cubes in a row, and the orange one at `place`. */
function sceneWithOrange(place: number) {
  const objects = OTHERS.toSpliced(place, 0, ORANGE).map((rgb, index) => ({
    id: `o${index}`,
    position: [0.08 + 0.06 * ((index * 2 + place) % 5), 0.05 + 0.075 * index, 0.025],
    size: [0.05, 0.05, 0.05],
    rgb: rgb.map((level) => level + ((place + index) % 3)),
    features: { shape: 'cube' },
  }))
  return { id: `orange-${place}`, scene: { table: [0.4, 0.4], objects }, targets: ['o0'], sentences: [] }
}

it('uses a new colour word rightly after at most three demonstrations', { timeout: 180_000 }, async () => {
  const files = scratch()
  const backend = new Backend({ projectsFolder: files.at('projects') })
  onTestFinished(() => backend.shutDown())
  const api = directApi(backend)
  await api.projects.create({ name: 'lesson' })
  await api.demonstrations.import({ paths: [files.file('sample.jsonl', sampleExamples(1))] })
  await api.models.learn({ method: 'joint' })
  const { demonstrations: offset } = await api.projects.current()
  await api.demonstrations.import({ paths: [files.file('new.jsonl', [0, 1, 2, 3, 4].map(sceneWithOrange))] })
  const { rows } = await api.demonstrations.list({ offset, limit: 5 })
  async function say(text: string, place: number) {
    await api.drive.setScene({ demonstration: rows[place].id })
    return api.drive.read({ text })
  }

  const first = await say('pick up the orange block', 0)
  expect(first.reading.words).toContainEqual(expect.objectContaining({ text: 'orange', unknown: true }))
  await expect(api.drive.correct({ preview: first.id, move: { object: 'o0', to: [2, 2, 0] } })).rejects.toThrow(
    /would fall/,
  )
  for (const place of [0, 1, 2]) {
    const { id } = await say('pick up the orange block', place)
    const { name } = await api.drive.correct({ preview: id, move: { object: `o${place}` } })
    expect(name).toBe(`joint 1 +${place + 1}`)
  }
  expect((await api.projects.current()).demonstrations).toBe(offset + 5 + 3)

  for (const place of [3, 4]) {
    const { reading, scene } = await say('put the orange block on the blue block', place)
    const [x, y] = scene.objects[1].position
    expect(reading.moves).toMatchObject([{ object: `o${place}`, to: [x, y, 0.075].map((at) => expect.closeTo(at, 2)) }])
    expect(reading.confidence).toBeGreaterThan(0.8)
  }
})
