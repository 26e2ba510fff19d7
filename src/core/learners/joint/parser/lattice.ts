/** A step with no parameter behind it. */
export const FIXED = -1

function grown<T extends Int32Array | Float64Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(2 * array.length)
  larger.set(array)
  return larger
}

/**
 * A weighted graph of all derivations, with node 0 as its start. It is built from left to right, so every edge into
 * a node comes before any edge out of it, and one sweep in either direction sums over all paths.
 * Edge e runs from `from[e]` to `to[e]`; `factor[e]` names the parameter that its weight comes from.
 */
export class Lattice {
  /** For each node, the summed weight of the paths that reach it. */
  forward = new Float64Array(1024)
  nodes = 0
  #edges = 0
  #from = new Int32Array(1024)
  #to = new Int32Array(1024)
  #factor = new Int32Array(1024)
  #weight = new Float64Array(1024)

  reset(): void {
    this.nodes = 0
    this.#edges = 0
    this.forward[this.addNode()] = 1
  }

  addNode(): number {
    if (this.nodes === this.forward.length) this.forward = grown(this.forward)
    this.forward[this.nodes] = 0
    return this.nodes++
  }

  connect(from: number, to: number, factor: number, weight: number): void {
    const edge = this.#edges++
    if (edge === this.#from.length) {
      this.#from = grown(this.#from)
      this.#to = grown(this.#to)
      this.#factor = grown(this.#factor)
      this.#weight = grown(this.#weight)
    }
    this.#from[edge] = from
    this.#to[edge] = to
    this.#factor[edge] = factor
    this.#weight[edge] = weight
    this.forward[to] += this.forward[from] * weight
  }

  /** The summed weight of the paths that stop at these nodes. */
  weightOf(endings: { node: number }[]): number {
    return endings.reduce((sum, { node }) => sum + this.forward[node], 0)
  }

  /** A new node, one edge on from `from`. */
  extend(from: number, factor: number, weight: number): number {
    const to = this.addNode()
    this.connect(from, to, factor, weight)
    return to
  }

  /**
   * Visits each edge with the summed value of the paths through it, where a path that stops at node n is worth its
   * weight times `ends[n]`. With `ends` at 1/Z that is the edge's expected count. Overwrites `ends`.
   */
  expectations(ends: Float64Array, visit: (factor: number, amount: number) => void): void {
    for (let edge = this.#edges - 1; edge >= 0; edge--) {
      const onward = ends[this.#to[edge]] * this.#weight[edge]
      if (onward === 0) continue
      const from = this.#from[edge]
      ends[from] += onward
      if (this.#factor[edge] !== FIXED) visit(this.#factor[edge], onward * this.forward[from])
    }
  }

  /** The heaviest path that stops at one of `ends`: each node on it, with the factor of the edge into it. */
  bestPath(ends: number[]): { node: number; factor: number }[] {
    const best = new Float64Array(this.nodes)
    const arrival = new Int32Array(this.nodes)
    best[0] = 1
    for (let edge = 0; edge < this.#edges; edge++) {
      const weight = best[this.#from[edge]] * this.#weight[edge]
      if (weight < best[this.#to[edge]]) continue
      best[this.#to[edge]] = weight
      arrival[this.#to[edge]] = edge
    }
    const path = []
    for (let node = ends.reduce((a, b) => (best[b] > best[a] ? b : a)); node > 0; node = this.#from[arrival[node]]) {
      path.push({ node, factor: this.#factor[arrival[node]] })
    }
    return path.reverse()
  }
}
