// Whether the model's help in the Label pane helps, on Train Robots.
import { Concepts } from '../src/core/concepts/concepts.ts'
import type { Example } from '../src/core/example.ts'
import { fitOf, misfitOf } from '../src/core/labelling/fit.ts'
import { pairInOrder } from '../src/core/labelling/pairing.ts'
import { joint } from '../src/core/learners/joint/index.ts'
import type { Model } from '../src/core/learners/learner.ts'
import { pick, seededRandom, shuffled, type Random } from '../src/core/random.ts'
import { readCorpus } from '../test/corpora/shared.ts'

const ORDERING_SEEDS = 30
const FLAGGING_SEEDS = 5
const [train, dev] = [await readCorpus('train-robots/train.jsonl'), await readCorpus('train-robots/dev.jsonl')]

/** Demonstrations in a random order, each with one of its sentences. */
const drawn = (random: Random, from: Example[]): Example[] =>
  shuffled(random, from).map((example) => ({ ...example, sentences: [pick(random, example.sentences)] }))
const textOf = ({ sentences }: Example): string => sentences[0].text
const percent = <Item>(items: Item[], test: (item: Item) => unknown): number =>
  (100 * items.filter(test).length) / items.length
const fitIn = (model: Model, example: Example): number =>
  fitOf(model.read(textOf(example), example.scene), example).outcome
const rising = (examples: Example[], key: (example: Example) => number): Example[] =>
  examples
    .map((example) => ({ example, key: key(example) }))
    .sort((a, b) => a.key - b.key)
    .map(({ example }) => example)

const figures = new Map<string, number[]>()
const note = (name: string, value: number): unknown => figures.set(name, [...(figures.get(name) ?? []), value])

/** After 80 sentences, each ordering chooses the demonstrations that get the next 40. */
function measureOrderings(seed: number, random: Random, pool: Example[], test: Example[]): void {
  const [first, rest] = [pool.slice(0, 80), pool.slice(80)]
  const model = joint.learn(first, { seed })
  const concepts = new Concepts(model.report().spaces)
  const conceptsOf = ({ scene, moves }: Example): string[] =>
    concepts.ofObject(scene!.objects.find(({ id }) => id === moves![0].object)!).map(({ id }) => id)
  const uses = Map.groupBy(first.flatMap(conceptsOf), String)
  const another = (example: Example): Example[] => {
    const others = train.find(({ id }) => id === example.id)!.sentences.filter(({ text }) => text !== textOf(example))
    return others.length > 0 ? [{ ...example, sentences: [pick(random, others)] }] : []
  }
  const orderings = {
    'rarest concepts': rising(rest, (each) => Math.min(...conceptsOf(each).map((id) => uses.get(id)?.length ?? 0))),
    'worst read, again': rising(first, (example) => fitIn(model, example)).flatMap(another),
    'fewest objects': rising(rest, ({ scene }) => scene!.objects.length),
  }
  const score = (ordered: Example[]): number => {
    const next = joint.learn([...first, ...ordered.slice(0, 40)], { seed })
    return percent(test, (example) => fitIn(next, example) > 0.5)
  }
  const byChance = score(rest)
  note('Dev commands read rightly, after a random order', byChance)
  for (const [name, ordered] of Object.entries(orderings)) note(`Points gained by ${name}`, score(ordered) - byChance)
}

function measureFlags(seed: number, random: Random, pool: Example[], test: Example[]): void {
  const planted = pool.slice(0, 30).map((example, at) => ({ ...example, sentences: pool[300 + at].sentences }))
  const sound = pool.slice(30, 300)
  const model = joint.learn(shuffled(random, [...planted, ...sound]), { seed })
  const isFlagged = (example: Example): unknown => misfitOf(model, textOf(example), example)
  note('Flagged, of 30 mismatches planted among 300 learned sentences', percent(planted, isFlagged))
  note('Flagged, of the other 270', percent(sound, isFlagged))
  note('Flagged, of dev commands', percent(test, isFlagged))

  const recording = test.slice(0, 40)
  const missing = new Set(shuffled(random, recording).slice(0, 8))
  const said = recording.filter((example) => !missing.has(example))
  const pairings = pairInOrder(said.map(textOf), recording, model)
  const isRight = (at: number): boolean => recording[pairings[at].example ?? -1] === said[at]
  note('Paired rightly, of 32 sentences for 40 demonstrations', percent([...said.keys()], isRight))
}

for (let seed = 1; seed <= ORDERING_SEEDS; seed++) {
  const random = seededRandom(seed)
  const [pool, test] = [drawn(random, train), drawn(random, dev)]
  measureOrderings(seed, random, pool, test)
  if (seed <= FLAGGING_SEEDS) measureFlags(seed, random, pool, test)
}
for (const [name, values] of figures) {
  const mean = values.reduce((a, b) => a + b) / values.length
  const error = Math.sqrt(
    values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1) / values.length,
  )
  console.log(`${name}: ${mean.toFixed(1)} ± ${error.toFixed(1)} (standard error, ${values.length} seeds)`)
}
