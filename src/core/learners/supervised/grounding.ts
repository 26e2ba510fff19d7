import type { Concepts } from '../../concepts/concepts.ts'
import type { Example } from '../../example.ts'
import { childOf, nodesOf, toElements } from '../../rcl/elements.ts'
import { referentsOf } from '../../rcl/execute.ts'
import type { RclNode } from '../../rcl/tree.ts'
import { World } from '../../rcl/world.ts'
import { isLevel, offsetFrom } from '../../scene/offset.ts'
import { SIDES } from '../../scene/places.ts'
import { AXES, lower, outcomesOf, perceptionOf, type Denotations } from './denotations.ts'
import { sameOutcome } from './outcomes.ts'
import { Tally } from './tally.ts'
import { labelOf, symbolOf, valueOf, type Annotated, type LeafSymbol } from './treebank.ts'

/** A gold tree in Table 1's elements, beside what it has to bring about. */
interface Demonstration {
  elements: RclNode
  example: Example
  world: World
}

/** How many of a symbol's uses its meanings are tried on. */
const TRIALS = 60
const MOST_ROUNDS = 6
/** An indicator picks among things; it does not say what kind of place is meant. */
const TYPES_ONLY = ['corner', 'edge', 'table']
/** Meanings whose mean fit differs by less are as good as each other. */
const NEAR_ENOUGH = 0.015

/** Narrowest first. The last is where the search starts. */
function optionsFor(label: string, isPlace: boolean, concepts: Concepts): string[][] {
  const idsWhere = (test: (concept: Concepts['all'][number]) => boolean): string[][] =>
    concepts.all
      .filter(test)
      .sort((a, b) => Number(!a.count) - Number(!b.count) || a.count - b.count)
      .map(({ id }) => [id])
  if (label === 'direction')
    return [
      ['at'],
      ['on'],
      ['nearest'],
      ...idsWhere(({ tag }) => tag === 'direction'),
      ...AXES.map(({ id }) => [id]),
      [],
    ]
  const looks = idsWhere(
    ({ tag }) => (tag === 'colour') === (label === 'colour') && (tag === 'colour' || tag === 'shape'),
  )
  if (label !== 'location') return [...looks, []]
  if (!isPlace)
    return [
      ['alone'],
      ...idsWhere(({ id, tag, mean }) => tag === 'location' && !mean && !TYPES_ONLY.includes(id)),
      ...looks,
      [],
    ]
  return [['centre'], ['corner'], ['table'], ...Object.keys(SIDES).map((side) => [side, 'edge']), ['edge']]
}

/** From 0 to 1: the chance that the tree leads to what was shown, with a little for the right object alone. */
function fit({ elements, example, world }: Demonstration, denotations: Denotations): number {
  const { outcomes, loose } = outcomesOf(elements, denotations, world)
  if (outcomes.length === 0) return 0
  const isRight = outcomes.some((outcome) => sameOutcome(outcome, example, world.scene))
  const rightObjects = outcomes.filter(({ moves }) => moves && moves[0].object === example.moves?.[0]?.object).length
  return (loose ? 0.9 : 1) * (isRight ? 0.3 + 0.6 / outcomes.length : 0) + (0.1 * rightObjects) / outcomes.length
}

/** Gives the symbol the meaning under which its uses fit best; of equals, the narrowest. Says whether that changed it. */
function improve(
  symbol: LeafSymbol,
  uses: Demonstration[],
  options: string[][],
  denotations: Denotations,
  isLast: boolean,
): boolean {
  const before = denotations.symbols.get(symbol)!
  const misfit = (option: string[], limit: number): number => {
    denotations.symbols.set(symbol, option)
    let total = 0
    for (let at = 0; at < uses.length && total <= limit; at++) total += 1 - fit(uses[at], denotations)
    return total
  }
  const slack = NEAR_ENOUGH * uses.length
  const current = misfit(before, Infinity)
  let least = current
  const misfits = options.map((option) => {
    const total = misfit(option, least + slack)
    least = Math.min(least, total)
    return total
  })
  // A choice among equals waits for the last round, since a wrong one early on misleads every other symbol.
  const best =
    least >= (isLast ? uses.length : current) - slack
      ? before
      : options[misfits.findIndex((total) => total <= least + slack)]
  denotations.symbols.set(symbol, best)
  return best !== before
}

/** The lengths, from where objects were put beside a landmark or shifted from where they stood. */
function measureLengths(demonstrations: Demonstration[], denotations: Denotations): void {
  const lengths = { tile: [] as number[], gap: [] as number[] }
  for (const { elements, example, world } of demonstrations) {
    const relation = childOf(childOf(elements, 'destination'), 'sp-relation')
    const { object, to } = example.moves?.[0] ?? {}
    if (!relation || !to) continue
    const entity = childOf(relation, 'entity')
    const landmarks = entity
      ? referentsOf(lower(entity, denotations)[0], world).filter((id) => id !== object)
      : [object]
    if (landmarks.length !== 1) continue
    const [moved, landmark] = [object, landmarks[0]].map((name) => world.scene.objects.find(({ id }) => id === name))
    const offset = moved && landmark && offsetFrom(landmark, moved, to)
    const steps = Number(childOf(relation, 'distance')?.value)
    if (!offset || !isLevel(offset.direction)) continue
    if (steps > 0) lengths.tile.push(offset.distance / steps)
    else if (offset.distance < 3) lengths.gap.push(offset.distance)
  }
  const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 1
  denotations.tile = median(lengths.tile)
  denotations.gap = median(lengths.gap)
}

/** A cluster that no symbol took joins the one that is named when its objects are moved. */
function findAliases(demonstrations: Demonstration[], denotations: Denotations, concepts: Concepts): void {
  const taken = new Set([...denotations.symbols.values()].flat())
  const namedAs = new Tally()
  for (const { elements, example, world } of demonstrations) {
    const moved = world.scene.objects.find(({ id }) => id === (example.moves?.[0]?.object ?? example.targets?.[0]))
    const named = childOf(elements, 'entity')?.children.flatMap((node) => denotations.symbols.get(symbolOf(node)) ?? [])
    for (const { id, space } of moved ? concepts.ofObject(moved) : []) {
      const name = named?.find((each) => concepts.byId(each)?.space === space)
      if (name && !taken.has(id)) namedAs.add(id, name)
    }
  }
  for (const id of namedAs.keys()) denotations.aliases.set(id, namedAs.commonest(id)!)
}

function groundActions(demonstrations: Demonstration[], denotations: Denotations, concepts: Concepts): void {
  const shown = new Tally()
  for (const { elements, example, world } of demonstrations) {
    const action = childOf(elements, 'action')
    const concept = example.moves?.length
      ? concepts.ofMove(world.scene, example.moves[0])
      : concepts.inSpace('action').find(({ grip }) => !grip)
    // An action shows its own meaning best where no destination speaks for it.
    if (action && concept) shown.add(symbolOf(action), concept.id, childOf(elements, 'destination') ? 1e-6 : 1)
  }
  for (const symbol of shown.keys()) denotations.symbols.set(symbol, [shown.commonest(symbol)!])
}

/**
 * Learns what each symbol denotes by coordinate ascent: every symbol starts by saying nothing, and then each in turn,
 * commonest first, takes the meaning under which the most gold trees execute to their demonstrations.
 */
export function learnDenotations(sentences: Annotated[], concepts: Concepts): Denotations {
  const denotations: Denotations = { symbols: new Map(), aliases: new Map(), tile: 1, gap: 1 }
  const perception = perceptionOf(concepts, denotations)
  const demonstrations = [...Map.groupBy(sentences, ({ example }) => example)].flatMap(([example, said]) => {
    if (!example.scene || !(example.moves?.length || example.targets?.length)) return []
    const world = new World(example.scene, perception)
    return said.map(({ tree }) => ({ elements: toElements(tree), example, world }))
  })
  groundActions(demonstrations, denotations, concepts)

  const uses = demonstrations.flatMap((demonstration) => {
    const leaves = nodesOf(demonstration.elements).filter(
      ({ label, value }) => value !== undefined && label !== 'action' && label !== 'distance',
    )
    return [...new Set(leaves.map(symbolOf))].map((symbol) => ({ symbol, demonstration }))
  })
  const types = new Set(sentences.flatMap(({ tree }) => nodesOf(tree).map((node) => childOf(node, 'type')?.value)))
  const isPlace = (symbol: LeafSymbol): boolean => labelOf(symbol) === 'location' && types.has(valueOf(symbol))
  // Which kind of place a type is shows only once the sides named with it are known.
  const symbols = [...Map.groupBy(uses, ({ symbol }) => symbol)]
    .sort((a, b) => Number(isPlace(a[0])) - Number(isPlace(b[0])) || b[1].length - a[1].length)
    .map(([symbol, all]) => {
      const options = optionsFor(labelOf(symbol), isPlace(symbol), concepts)
      denotations.symbols.set(symbol, options.at(-1)!)
      const stride = Math.ceil(all.length / TRIALS)
      return {
        symbol,
        options,
        trials: all.filter((_, index) => index % stride === 0).map(({ demonstration }) => demonstration),
      }
    })
  const runRound = (isLast: boolean): boolean => {
    const changed = symbols.filter(({ symbol, trials, options }) =>
      improve(symbol, trials, options, denotations, isLast && !isPlace(symbol)),
    )
    measureLengths(demonstrations, denotations)
    return changed.length > 0
  }
  for (let round = 1; round < MOST_ROUNDS; round++) if (!runRound(false)) break
  runRound(true)
  findAliases(demonstrations, denotations, concepts)
  return denotations
}
