import type { Category, Grammar } from './grammar/grammar.ts'
import { POSTMODIFIERS, type Rule } from './grammar/rules.ts'
import type { Syntax } from './grammar/syntax.ts'
import type { Entry, Match } from './lexicon/lexicon.ts'

/**
 * The best derivation of a category over a span. A leaf has an entry, and covers its words and the skipped words
 * that follow them, so each way of skipping has one derivation. A silent entry's leaf is empty.
 */
export interface Item {
  category: Category
  start: number
  end: number
  /** Of the entries, skips and rules. */
  score: number
  /** With the category's own score added: what the beam ranks by. */
  merit: number
  entry: Entry | undefined
  rule: Rule | undefined
  left: Item | undefined
  right: Item | undefined
}

/** All that the chart knows of the model. A score of -Infinity forbids. */
export interface Scores {
  entry(entry: Entry, start: number): number
  skip(at: number): number
  rule(rule: Rule, split: number): number
  category(category: Category): number
}

export interface Beam {
  /** The most items of one syntax kept for a span. Items of different syntax have different work left, so compare badly. */
  width: number
  /** How far an item may fall below the best of its span and syntax. */
  margin: number
  /** How far it may fall below the best of its span. */
  reach: number
}

/** How many pairings a span may build, for each place in the beam. */
const TRIES_PER_PLACE = 12

const NO_ITEMS: Item[] = []

interface Pairing {
  left: Item
  right: Item
  rule: Rule
  index: number
  score: number
  hope: number
}

/** The items of one span, while it is being filled. */
class Cell {
  private readonly beam: Beam
  private readonly groups = new Map<Syntax, Item[]>()
  private best = -Infinity

  constructor(beam: Beam) {
    this.beam = beam
  }

  /** Whether an item of this syntax and merit would be kept. */
  hasRoom(syntax: Syntax, merit: number): boolean {
    if (merit === -Infinity || merit < this.best - this.beam.reach) return false
    const group = this.groups.get(syntax)
    if (!group) return true
    return merit >= group[0].merit - this.beam.margin && (group.length < this.beam.width || merit > group.at(-1)!.merit)
  }

  offer(item: Item): void {
    const { category, merit } = item
    if (!this.hasRoom(category.syntax, merit)) return
    this.best = Math.max(this.best, merit)
    const group = this.groups.get(category.syntax)
    if (!group) return void this.groups.set(category.syntax, [item])
    let at = group.findIndex((other) => other.category === category)
    if (at >= 0 && group[at].merit >= merit) return
    if (at < 0) at = Math.min(group.length, this.beam.width - 1)
    for (; at > 0 && group[at - 1].merit < merit; at--) group[at] = group[at - 1]
    group[at] = item
  }

  items(): Item[] {
    const items: Item[] = []
    for (const group of this.groups.values()) {
      const least = Math.max(this.best - this.beam.reach, group[0].merit - this.beam.margin)
      for (const item of group) if (item.merit >= least) items.push(item)
    }
    return items
  }
}

/** CKY. Returns the items that end at the last word, whichever word they start at. */
export function fillChart(grammar: Grammar, length: number, matches: Match[], scores: Scores, beam: Beam): Item[] {
  const leaves: Item[][] = Array.from({ length }, () => [])
  const silent = matches.filter(({ entry }) => entry.length === 0).map(({ entry }) => entry)
  const leaf = (entry: Entry, start: number, end: number, score: number): Item => {
    const { category } = entry
    const merit = score + scores.category(category)
    return { category, start, end, score, merit, entry, rule: undefined, left: undefined, right: undefined }
  }
  for (const { entry, start } of matches) {
    if (entry.length) leaves[start].push(leaf(entry, start, start + entry.length, scores.entry(entry, start)))
  }
  const silentLeaves = leaves.map((_, at) => silent.map((entry) => leaf(entry, at, at, scores.entry(entry, at))))
  // Composition only pays where a shift or some entry asks for its result.
  const wanted = new Set<Syntax | undefined>(POSTMODIFIERS)
  for (const { entry } of matches) {
    for (let syntax = entry.category.syntax; syntax.result; syntax = syntax.result) wanted.add(syntax.argument)
  }

  const cells: Item[][][] = leaves.map(() => [])
  let pairings: Pairing[] = []
  let cell: Cell

  const pair = (lefts: Item[], rights: Item[], split: number): void => {
    for (const left of lefts) {
      for (const right of rights) {
        const rules = grammar.rules(left.category.kind, right.category.kind)
        for (let index = 0; index < rules.length; index++) {
          const rule = rules[index]
          if (rule.isComposition && !wanted.has(rule.syntax)) continue
          const score = scores.rule(rule, split)
          const hope = left.merit + right.merit + score
          if (!cell.hasRoom(rule.syntax, hope)) continue
          pairings.push({ left, right, rule, index, score: left.score + right.score + score, hope })
        }
      }
    }
  }

  /** Building terms is the costly step, so the likeliest pairings go first and the rest are never built. */
  const buildPairings = (): void => {
    if (pairings.length === 0) return
    pairings.sort((a, b) => b.hope - a.hope)
    let tries = TRIES_PER_PLACE * beam.width
    for (const { left, right, rule, index, score, hope } of pairings) {
      if (!cell.hasRoom(rule.syntax, hope)) continue
      if (tries-- === 0) break
      const category = grammar.combine(left.category, right.category, index)
      if (!category) continue
      const merit = score + scores.category(category)
      cell.offer({ category, start: left.start, end: right.end, score, merit, entry: undefined, rule, left, right })
    }
    pairings = []
  }

  for (let end = 1; end <= length; end++) {
    for (let start = end - 1; start >= 0; start--) {
      cells[start][end] = NO_ITEMS
      if (leaves[start].length === 0) continue
      cell = new Cell(beam)
      for (const item of leaves[start]) {
        if (item.end > end) continue
        let skips = 0
        for (let at = item.end; at < end; at++) skips += scores.skip(at)
        if (cell.hasRoom(item.category.syntax, item.merit + skips)) {
          cell.offer(leaf(item.entry!, start, end, item.score + skips))
        }
      }
      for (let split = start + 1; split < end; split++) pair(cells[start][split], cells[split][end], split)
      buildPairings()
      pair(silentLeaves[start], cell.items(), start)
      buildPairings()
      cells[start][end] = cell.items()
    }
  }
  return cells.flatMap((row) => row[length])
}

export function leavesOf(item: Item): Item[] {
  return item.entry ? [item] : [...leavesOf(item.left!), ...leavesOf(item.right!)]
}
