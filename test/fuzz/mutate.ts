// Ways to damage an input: by its bytes, by its lines and words, and by its JSON structure.
import { pick, randomBelow, type Random } from '../../src/core/random.ts'

export type Mutation<T> = (random: Random, value: T) => T

const DEEP = 20_000
const NUMBERS = [0, -1, 1, 2, 0.5, 255, 65_536, 2 ** 31, 2 ** 32 - 1, 2 ** 53, 1e12, -1e12, 1e-300, 1e300, -1e300]
const NAMES = ['__proto__', 'constructor', 'toString', 'length', '']
const WORDS = [
  ...NUMBERS.map(String),
  ...NAMES,
  ...'NaN Infinity -Infinity 1e999 null ( ) [ ] { } < > , : ; " \' \\ / // # $0 #0 * & é 🟥 拿起'.split(' '),
  ...'\t\r\n\0\uFEFF\u2028\uD800',
]
/** As a count or a length. */
const UINT32S = [0, 1, 255, 2 ** 16, 2 ** 24, 2 ** 30 - 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 0x7fc00000, 0x7f800000]

/** Mostly once, since the first fault that a reader meets hides the others. */
function repeatedly<T>(mutation: Mutation<T>): Mutation<T> {
  return (random, value) => {
    do value = mutation(random, value)
    while (random() < 0.35)
    return value
  }
}

export const mutateBytes = repeatedly<Uint8Array>((random, original) => {
  const bytes = Buffer.from(original)
  // Headers are at the front.
  const at = randomBelow(random, random() < 0.3 ? Math.min(300, bytes.length) : bytes.length)
  const end = at + 1 + randomBelow(random, 64)
  const overwritten = (patch: Uint8Array) => (Buffer.from(patch).copy(bytes, at), bytes)
  return pick(random, [
    () => bytes.subarray(0, at),
    () => overwritten(Uint8Array.of(bytes[at] ^ (1 << randomBelow(random, 8)))),
    () => overwritten(Uint8Array.of(randomBelow(random, 256))),
    () => overwritten(new Uint8Array(Uint32Array.of(pick(random, UINT32S)).buffer)),
    () => overwritten(new Uint8Array(Uint32Array.of(pick(random, UINT32S)).buffer).reverse()),
    () => overwritten(new Uint8Array(end - at).fill(pick(random, [0, 255]))),
    () => Buffer.concat([bytes.subarray(0, at), bytes.subarray(end)]),
    () => Buffer.concat([bytes.subarray(0, end), bytes.subarray(at)]),
  ])()
})

export const mutateText = repeatedly<string>((random, text) => {
  const pieces = text.match(pick(random, [/[^\n]*\n|[^\n]+/g, /[\w.$#-]+|[^]/g, /[^\s()]+|[^]/g])) ?? ['']
  const at = randomBelow(random, pieces.length)
  const piece = pieces[at]
  const times = (unit: string) => unit.repeat(Math.min(DEEP, Math.ceil((10 * DEEP) / (unit.length || 1))))
  const [open, close] = pick(random, ['()', '[]', '<>', '{}'])
  const change = pick(random, [
    () => '',
    () => piece + piece,
    () => pick(random, pieces),
    () => pick(random, pieces),
    () => pick(random, WORDS),
    () => piece + pick(random, WORDS),
    () => piece.replace(/\d+/, () => String(pick(random, NUMBERS))),
    () => void (pieces.length = at),
    () =>
      pick(random, [times(piece), piece + times(pick(random, [' ', ...WORDS])), times(open) + piece + times(close)]),
  ])()
  if (change !== undefined) pieces[at] = change
  return pieces.join('')
})

/** A value that JSON.stringify cannot write stands in a string, after this mark, until `printJson`. */
const RAW = '\u0001'
const RAW_VALUES = ['NaN', 'Infinity', '1e999', '-1e999', '['.repeat(DEEP) + ']'.repeat(DEEP)]

export const printJson = (value: unknown) => (JSON.stringify(value) ?? '').replace(/"\\u0001([^"\\]*)"/g, '$1')

type Branch = Record<string, unknown>

const isBranch = (value: unknown): value is Branch =>
  typeof value === 'object' && value !== null && !ArrayBuffer.isView(value)

/** Walks down at random, so that a short field is met as often as a long table. */
function placeIn(random: Random, holder: Branch): [Branch, string] {
  const key = pick(random, Object.keys(holder))
  const value = holder[key]
  return isBranch(value) && Object.keys(value).length > 0 && random() < 0.88 ? placeIn(random, value) : [holder, key]
}

/** A change that keeps the type gets past a schema, to the code behind it. */
function alike(random: Random, value: unknown, other: unknown): unknown {
  if (typeof value === 'number') return pick(random, [...NUMBERS, -value, value + 1])
  if (typeof value === 'boolean') return !value
  if (typeof value === 'string')
    return pick(random, [() => mutateText(random, value), () => pick(random, NAMES), () => String(other)])()
  if (value instanceof Uint8Array) return mutateBytes(random, value)
  if (!Array.isArray(value)) return { ...(value as object), [pick(random, NAMES)]: other }
  return pick(random, [
    () => [],
    () => value.slice(1),
    () => value.toReversed(),
    () => [...value, ...value],
    () => Array(Math.ceil((5 * DEEP) / (printJson(value[0]).length + 30))).fill(value[0]),
  ])()
}

export const mutateJson = repeatedly<unknown>((random, original) => {
  const root = { value: structuredClone(original) }
  const [holder, key] = placeIn(random, root)
  const [otherHolder, otherKey] = placeIn(random, root)
  const other = structuredClone(otherHolder[otherKey])
  const chance = random()
  if (chance < 0.7)
    holder[key] = alike(random, holder[key], isBranch(other) ? holder[pick(random, Object.keys(holder))] : other)
  else if (chance < 0.76) delete holder[key]
  else if (chance < 0.82) holder[key] = other
  else if (chance < 0.9) holder[key] = pick(random, [null, true, 0, '', [], {}, [[]]])
  else if (chance < 0.96) holder[key] = RAW + pick(random, RAW_VALUES)
  else holder.unknown = RAW + pick(random, RAW_VALUES)
  return root.value
})

/** A text file, damaged as text or as bytes. */
export const mutateFile = (random: Random, text: string) =>
  random() < 0.8 ? mutateText(random, text) : mutateBytes(random, Buffer.from(text))

/** A JSON file, damaged in its structure or as any text file. */
export const mutateJsonFile = (random: Random, value: unknown) =>
  random() < 0.8 ? printJson(mutateJson(random, value)) : mutateFile(random, JSON.stringify(value))

export function mutateOneOf(random: Random, files: Record<string, string | Uint8Array>) {
  const [name, content] = pick(random, Object.entries(files))
  return { ...files, [name]: typeof content === 'string' ? mutateFile(random, content) : mutateBytes(random, content) }
}
