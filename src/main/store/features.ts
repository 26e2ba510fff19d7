import { InputError } from '../../core/errors.ts'
import type { Example } from '../../core/example.ts'
import { featureChecker } from '../../formats/features.ts'
import type { Store } from './database.ts'

/** Makes a check that refuses an example whose features differ in kind or length from those in the project. */
export function featureGuard(store: Store): (example: Example, source: string) => void {
  const clashIn = featureChecker()
  const last = store.prepare('SELECT max(position) FROM demonstrations').pluck().get() as number | null
  const following = store.prepare(
    'SELECT position, body FROM demonstrations WHERE position > ? AND position <= ? AND objects > 0 ORDER BY position',
  )
  const met = new Set<string>()
  let position = 0

  // One example of a feature speaks for the whole project, so reading stops there, and goes on for the next feature.
  function readUntil(feature: string): void {
    for (const row of following.raw().iterate(position, last) as Iterable<[number, string]>) {
      const stored: Example = JSON.parse(row[1])
      position = row[0]
      clashIn(stored, 'in this project')
      for (const { features } of stored.scene?.objects ?? []) for (const name in features) met.add(name)
      if (met.has(feature)) return
    }
    position = Infinity
    met.add(feature)
  }

  return (example, source) => {
    for (const { features } of example.scene?.objects ?? [])
      for (const name in features) if (!met.has(name)) readUntil(name)
    const clash = clashIn(example, `in ${source}`)
    if (clash) throw new InputError(`${source}, example ${example.id}: ${clash}`)
  }
}
