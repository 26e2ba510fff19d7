import { readFileSync } from 'node:fs'
import type { Random } from '../../src/core/random.ts'

/** An input, by the names of its files. */
export type Files = Record<string, string | Uint8Array>

export interface Target {
  /** Must be read with no error, or else the damaged inputs would prove nothing. */
  sound: Files
  damage(random: Random): Files | Promise<Files>
  /** Inputs that chance would not find, by name. */
  extremes?: Record<string, () => Files | Promise<Files>>
  /** Reads the files in the working folder, and checks the result. It may throw only an InputError. */
  read(): unknown
}

export const textOf = (name: string) => readFileSync(name, 'utf8')

export const quiet = () => {}

/** JSON would turn such a number into null. */
export function assertFinite(result: unknown) {
  JSON.stringify(result, (key, value) => {
    if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`The result's ${key} is ${value}.`)
    return value
  })
}
