import type { Concepts } from '../concepts/concepts.ts'
import { cached } from '../learners/cached.ts'
import type { Scene } from '../scene/scene.ts'
import { findCovered, findSupports, heldIndex } from '../scene/support.ts'

/** What the executor asks of a model's concepts. */
export type Perception = Pick<Concepts, 'byId' | 'ofObject' | 'ofOffset'>

/** A scene as a model perceives it. Make one to run many trees in the same scene. Objects go by their index. */
export class World {
  readonly scene: Scene
  readonly concepts: Perception
  readonly objects: number[]
  readonly supports: Int32Array
  readonly covered: Uint8Array
  /** The object in the gripper, or -1. */
  readonly held: number
  readonly #conceptIds: string[][] = []
  readonly #havers = new Map<string, number[]>()
  readonly #pairAnswers = new Map<string, Int8Array>()

  constructor(scene: Scene, concepts: Perception) {
    this.scene = scene
    this.concepts = concepts
    this.objects = scene.objects.map((_, index) => index)
    this.supports = findSupports(scene)
    this.covered = findCovered(this.supports)
    this.held = heldIndex(scene)
  }

  conceptIds(object: number): string[] {
    return (this.#conceptIds[object] ??= this.concepts.ofObject(this.scene.objects[object]).map(({ id }) => id))
  }

  /** The objects that have all of these concepts. */
  objectsWith([first, ...others]: string[]): number[] {
    if (first === undefined) return this.objects
    const has = (object: number, id: string): boolean => this.conceptIds(object).includes(id)
    const havers = cached(this.#havers, first, () => this.objects.filter((object) => has(object, first)))
    return havers.filter((object) => others.every((id) => has(object, id)))
  }

  /** Where to keep a question's answer for each pair of objects: 1, -1, or 0 until it is known. */
  pairAnswers(question: string): Int8Array {
    return cached(this.#pairAnswers, question, () => new Int8Array(this.objects.length ** 2))
  }

  /** The object and everything under it, from the top down. */
  column(top: number): number[] {
    const column: number[] = []
    for (let object = top; object >= 0; object = this.supports[object]) column.push(object)
    return column
  }

  /** A full gripper can move only what it holds, and an empty one only what has nothing on it. */
  canMove(object: number): boolean {
    return this.held >= 0 ? object === this.held : !this.covered[object]
  }
}
