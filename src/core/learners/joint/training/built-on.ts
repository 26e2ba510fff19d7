import type { Grammar } from '../grammar/grammar.ts'
import { isAttribute } from '../meanings.ts'
import type { Demonstration } from './lessons.ts'

/** Counts what demonstrations built on, against what they could have built on. */
export function countBuiltOn({ builtOn }: Grammar, demonstrations: Demonstration[]): void {
  for (const { situation, theme, destinations } of demonstrations) {
    const { referents, scene } = situation.world
    const support = referents[destinations[0]?.support]
    if (!support) continue
    for (const { index } of support.properties) builtOn[index].seen++
    const free = referents.slice(0, scene.objects.length).filter(({ index, clear }) => clear && index !== theme)
    for (const { properties } of free) {
      for (const { index } of properties.filter(isAttribute)) builtOn[index].expected += 1 / free.length
    }
  }
}
