/** Disjoint sets of the numbers from 0. */
export class DisjointSets {
  readonly #parents: Int32Array

  constructor(size: number) {
    this.#parents = new Int32Array(size)
    for (let member = 0; member < size; member++) this.#parents[member] = member
  }

  rootOf(member: number): number {
    const parents = this.#parents
    while (parents[member] !== member) member = parents[member] = parents[parents[member]]
    return member
  }

  /** For each member, the number of its set, counting from 0. */
  numbered(): { numbers: Int32Array; count: number } {
    let count = 0
    const numbers = this.#parents.map((parent, member) => (parent === member ? count++ : -1))
    for (let member = 0; member < numbers.length; member++) numbers[member] = numbers[this.rootOf(member)]
    return { numbers, count }
  }

  /** The root of `kept` stays a root. */
  join(kept: number, added: number): void {
    this.#parents[this.rootOf(added)] = this.rootOf(kept)
  }
}
