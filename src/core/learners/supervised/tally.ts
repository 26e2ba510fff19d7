export type SavedTally = [key: string, counts: [outcome: string, count: number][]][]

const NOTHING: ReadonlyMap<string, number> = new Map()

/** How often each outcome was seen with each key. */
export class Tally {
  readonly #counts: Map<string, Map<string, number>>

  constructor(saved: SavedTally = []) {
    this.#counts = new Map(saved.map(([key, counts]) => [key, new Map(counts)]))
  }

  add(key: string, outcome: string, count = 1): void {
    const counts = this.#counts.get(key) ?? new Map<string, number>()
    this.#counts.set(key, counts.set(outcome, (counts.get(outcome) ?? 0) + count))
  }

  keys(): string[] {
    return [...this.#counts.keys()]
  }

  of(key: string): ReadonlyMap<string, number> {
    return this.#counts.get(key) ?? NOTHING
  }

  total(key: string): number {
    let total = 0
    for (const count of this.of(key).values()) total += count
    return total
  }

  commonest(key: string): string | undefined {
    let best: string | undefined
    let most = 0
    for (const [outcome, count] of this.of(key)) if (count > most) [best, most] = [outcome, count]
    return best
  }

  save(): SavedTally {
    return [...this.#counts].map(([key, counts]) => [key, [...counts]])
  }
}
