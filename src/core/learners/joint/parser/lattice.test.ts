import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { Lattice } from './lattice.ts'

const NODES = 6
const edgeLists = fc
  .array(fc.record({ a: fc.nat(NODES - 2), step: fc.nat(3), weight: fc.double({ min: 0.1, max: 3, noNaN: true }) }), {
    maxLength: 14,
  })
  .map((edges) => edges.map(({ a, step, weight }) => ({ from: a, to: Math.min(NODES - 1, a + 1 + step), weight })))
  .map((edges) => [...edges, { from: 0, to: NODES - 1, weight: 0.5 }].sort((a, b) => a.from - b.from))

it('sums, counts and maximises over paths as listing them all does', async () => {
  const property = fc.property(edgeLists, (edges) => {
    const lattice = new Lattice()
    lattice.reset()
    while (lattice.nodes < NODES) lattice.addNode()
    edges.forEach(({ from, to, weight }, factor) => lattice.connect(from, to, factor, weight))
    const pathsFrom = (node: number): number[][] =>
      node === NODES - 1
        ? [[]]
        : edges.flatMap(({ from, to }, edge) => (from === node ? pathsFrom(to).map((rest) => [edge, ...rest]) : []))
    const weightOf = (path: number[]) => path.reduce((product, edge) => product * edges[edge].weight, 1)
    const sum = (paths: number[][]) => paths.reduce((total, path) => total + weightOf(path), 0)
    const paths = pathsFrom(0)

    expect(lattice.forward[NODES - 1]).toBeCloseTo(sum(paths))
    const ends = new Float64Array(NODES).fill(1, NODES - 1)
    const through = edges.map(() => 0)
    lattice.expectations(ends, (edge, amount) => (through[edge] += amount))
    through.forEach((amount, edge) => expect(amount).toBeCloseTo(sum(paths.filter((path) => path.includes(edge)))))
    const best = lattice.bestPath([NODES - 1]).map(({ factor }) => factor)
    expect(weightOf(best)).toBeCloseTo(Math.max(...paths.map(weightOf)))
  })
  await fc.assert(property, { seed: 1 })
})
