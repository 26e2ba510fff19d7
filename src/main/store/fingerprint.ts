import { hash } from 'node:crypto'

/** 128 bits that depend on JSON content alone, whatever the order of its keys. */
export function fingerprint(data: unknown): string {
  return hash('sha256', JSON.stringify(withSortedKeys(data))).slice(0, 32)
}

function withSortedKeys(data: unknown): unknown {
  if (typeof data !== 'object' || data === null) return data
  if (Array.isArray(data)) return data.map(withSortedKeys)
  const record = data as Record<string, unknown>
  // Pairs in an array are faster to build than an object, and any key is safe in them.
  const pairs = []
  for (const key of Object.keys(record).sort())
    if (record[key] !== undefined) pairs.push(key, withSortedKeys(record[key]))
  return { pairs }
}
