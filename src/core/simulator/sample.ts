import type { Example, Sentence } from '../example.ts'
import { pick, randomBelow, seededRandom, shuffled, type Random } from '../random.ts'
import type { Scene } from '../scene/scene.ts'
import { CASUAL, DIRECTING } from './casual.ts'
import { CAREFUL, entity, type Speaker } from './describe.ts'
import {
  beside,
  intoPlace,
  nextTo,
  onto,
  shifted,
  straightDown,
  type Goal,
  type GoalMaker,
  type Setting,
} from './goals.ts'
import { node, realise, silent, spoken, wordingOf, type Phrase } from './phrase.ts'
import { buildPiles, randomWorld, sceneOf } from './world.ts'

const TAKE = ['approach', 'grasp', 'lift']
const PUT = ['lower', 'discard', 'depart']
const CARRY = [...TAKE, 'move', ...PUT]
const FEWEST_SENTENCES = 3
const WORDING_ATTEMPTS = 20

interface Task {
  count: number
  actions: string[]
  /** Absent where the thing ends in the gripper. */
  goal?: GoalMaker
  /** For a thing that starts in the gripper: the entry that lists the verbs. */
  heldVerb?: string
  /** The entry that lists the function words that end the command. */
  closing?: string
  /** The careful one, unless given. */
  speaker?: Speaker
}

const TASKS: Task[] = [
  { count: 50, actions: TAKE },
  { count: 150, actions: CARRY, goal: onto },
  { count: 45, actions: CARRY, goal: intoPlace },
  { count: 55, actions: CARRY, goal: beside },
  { count: 40, actions: CARRY, goal: shifted },
  { count: 16, actions: ['move', ...PUT], goal: onto, heldVerb: 'set' },
  { count: 6, actions: ['move', ...PUT], goal: intoPlace, heldVerb: 'set' },
  { count: 6, actions: ['move', ...PUT], goal: beside, heldVerb: 'set' },
  { count: 16, actions: PUT, goal: straightDown, heldVerb: 'lower' },
  { count: 16, actions: ['discard'], goal: straightDown, heldVerb: 'drop' },
]

const CASUAL_TASKS: Task[] = [
  { count: 40, actions: TAKE, speaker: CASUAL },
  { count: 30, actions: TAKE, speaker: DIRECTING },
  { count: 60, actions: CARRY, goal: onto, speaker: CASUAL },
  { count: 25, actions: CARRY, goal: nextTo, speaker: CASUAL },
  { count: 10, actions: CARRY, goal: beside, speaker: CASUAL },
  { count: 14, actions: ['move', ...PUT], goal: onto, heldVerb: 'set', speaker: CASUAL },
  { count: 4, actions: ['move', ...PUT], goal: intoPlace, heldVerb: 'set', speaker: CASUAL },
  { count: 4, actions: ['move', ...PUT], goal: nextTo, heldVerb: 'set', speaker: CASUAL },
  { count: 10, actions: PUT, goal: straightDown, heldVerb: 'set', closing: 'down', speaker: CASUAL },
  { count: 8, actions: ['discard'], goal: straightDown, heldVerb: 'drop', speaker: CASUAL },
]

/** Simulated demonstrations, each with generated sentences that fit it and no other move. */
export const sampleExamples = (seed: number): Example[] => simulate(seededRandom(seed), 'sample', TASKS)

/** The sample project has these as well, so that its model follows visitors. "Next to" fits several moves. */
export const casualExamples = (seed: number): Example[] => simulate(seededRandom(~seed), 'casual', CASUAL_TASKS)

function simulate(random: Random, name: string, kinds: Task[]): Example[] {
  const tasks = shuffled(
    random,
    kinds.flatMap((task) => Array<Task>(task.count).fill(task)),
  )
  return tasks.map((task, index) => {
    let example: Example | undefined
    while (!example) example = demonstrate(random, task, `${name}-${index + 1}`)
    return example
  })
}

/** Nothing if the scene that it draws has no room for the task, or no plain way to say it. */
function demonstrate(random: Random, task: Task, id: string): Example | undefined {
  const { speaker = CAREFUL } = task
  const world = randomWorld(random, task.heldVerb !== undefined)
  const setting = { random, world, speaker, moved: world.held ?? pick(random, world.piles).at(-1)! }
  const goal = task.goal?.(setting)
  if (task.goal && !goal) return undefined
  const wanted = FEWEST_SENTENCES + randomBelow(random, 3)
  const sentences: Sentence[] = []
  for (let attempt = 0; attempt < WORDING_ATTEMPTS && sentences.length < wanted; attempt++) {
    const tree = command(setting, task, goal)
    if (!tree) continue
    const said = realise([
      wordingOf(random, 'glue', speaker.opening),
      tree,
      task.closing ? wordingOf(random, 'glue', task.closing) : '',
    ])
    if (sentences.every(({ text }) => text !== said.text))
      sentences.push({ id: `${id}-${sentences.length + 1}`, ...said })
  }
  if (sentences.length < FEWEST_SENTENCES) return undefined
  const move = {
    object: setting.moved.object.id,
    ...(goal ? { to: goal.to } : { held: true }),
    actions: [...task.actions],
  }
  return { id, scene: sceneOf(world), moves: [move], sentences }
}

function command(
  { random, world, moved, speaker }: Setting,
  { heldVerb }: Task,
  goal: Goal | undefined,
): Phrase | undefined {
  const subject = speaker.describe(random, world, moved)
  if (!subject) return undefined
  const event = (action: string, verbs: string, ...parts: Phrase[]): Phrase =>
    node('event', spoken(random, 'action', action, 'action', verbs), ...parts)
  const thing = (hasId = false): Phrase =>
    entity(random, [...(hasId ? [silent('id', '1')] : []), ...subject.parts], subject.article)
  if (!goal) return event('take', speaker.take, thing())
  const wording = goal.word()
  if (!wording) return undefined
  const { parts, modifier, refersBack, isShift } = wording
  const destination = parts.length > 0 ? [node('destination', node('spatial-relation', ...parts))] : []
  if (heldVerb) return event('drop', heldVerb, thing(refersBack), ...destination)
  // "Put A on B in the corner" could also mean that the A on B goes to the corner.
  const standsAlone = !subject.modifier && world.piles.some(([base]) => base === moved)
  const needsTwoClauses = modifier === 'support' && !standsAlone
  const verbs = isShift ? 'shift' : 'move'
  if (!needsTwoClauses && random() < 0.7) return event('move', verbs, thing(refersBack), ...destination)
  const it = node('entity', spoken(random, 'type', 'reference'), silent('reference-id', '1'))
  const then = wordingOf(random, 'glue', 'then')
  return node('sequence', event('take', 'take', thing(true)), then, event('drop', verbs, it, ...destination))
}

export function randomScene(random: Random): Scene {
  return sceneOf(randomWorld(random, false))
}

/** Drive's first scene: one red pyramid, and three blue blocks of which one is plainly nearest the left edge. */
export function showcaseScene(): Scene {
  const piles = buildPiles(seededRandom(1), [
    {
      spot: [0.13, 0.17],
      kinds: [
        ['green', 'cube'],
        ['red', 'prism'],
      ],
    },
    { spot: [0.27, 0.43], kinds: [['blue', 'cube']] },
    { spot: [0.37, 0.24], kinds: [['blue', 'cube']] },
    { spot: [0.24, 0.06], kinds: [['blue', 'cube']] },
    {
      spot: [0.475, 0.475],
      kinds: [
        ['white', 'cube'],
        ['yellow', 'cube'],
      ],
    },
    { spot: [0.09, 0.35], kinds: [['yellow', 'ball']] },
    { spot: [0.42, 0.1], kinds: [['magenta', 'cylinder']] },
    { spot: [0.4, 0.35], kinds: [['green', 'prism']] },
  ])
  return sceneOf({ piles })
}
