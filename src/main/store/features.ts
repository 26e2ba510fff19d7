import { InputError } from '../../core/errors.ts'
import type { Example } from '../../core/example.ts'
import { featureChecker } from '../../formats/features.ts'
import type { Store } from './database.ts'

/** Makes a check that refuses an example whose features differ in kind or length from those in the project. */
export function featureGuard(store: Store): (example: Example, source: string) => void {
  const clashIn = featureChecker()
  let isPrimed = false
  return (example, source) => {
    if (!isPrimed) {
      const scenes = store.prepare(`SELECT body FROM demonstrations WHERE objects > 0`).pluck()
      for (const body of scenes.iterate()) clashIn(JSON.parse(body as string), 'in this project')
      isPrimed = true
    }
    const clash = clashIn(example, `in ${source}`)
    if (clash) throw new InputError(`${source}, example ${example.id}: ${clash}`)
  }
}
