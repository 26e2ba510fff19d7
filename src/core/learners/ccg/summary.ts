import { printTerm } from '../../lambda/print.ts'
import { constantsOf } from '../../lambda/term.ts'
import type { GrammarRule } from '../learner.ts'
import { leavesOf, type Item } from './chart.ts'
import { saveParser, type SavedParser } from './saved.ts'
import type { Lesson, Trained } from './trainer.ts'

function increment<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1)
}

/** How often each syntax was built from each pair of others. */
function rulesOf(roots: Item[]): GrammarRule[] {
  const counts = new Map<string, number>()
  const totals = new Map<string, number>()
  const visit = (item: Item): void => {
    if (!item.left || !item.right) return
    increment(counts, [item, item.left, item.right].map(({ category }) => category.syntax.text).join(' '))
    increment(totals, item.category.syntax.text)
    visit(item.left)
    visit(item.right)
  }
  roots.forEach(visit)
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([rule, count]) => {
      const [left, ...right] = rule.split(' ')
      return { left, right, probability: count / totals.get(left)! }
    })
}

/** The trained parser as plain data, with counts from the best parses of `lessons`, out of `offered` sentences. */
export function summarise({ parser, best }: Trained, lessons: Lesson[], offered: number): SavedParser {
  const [seen, skipped, used, uses] = [0, 1, 2, 3].map(() => new Map<string, number>())
  const roots: Item[] = []
  for (const lesson of lessons) {
    for (const word of lesson.words) increment(seen, word)
    const root = best.get(lesson)?.root
    if (!root) continue
    roots.push(root)
    const isUsed = lesson.words.map(() => false)
    for (const { entry, category, start } of leavesOf(root)) {
      increment(uses, `${category.id} ${entry!.phrase}`)
      isUsed.fill(true, start, start + entry!.length)
    }
    lesson.words.forEach((word, at) => increment(isUsed[at] ? used : skipped, word))
  }
  return {
    version: 1,
    constants: constantsOf(lessons.map(({ gold }) => gold)).map((each) => printTerm(each)),
    ...saveParser(parser, (phrase, category) => uses.get(`${category} ${phrase}`) ?? 0),
    words: [...seen].map(([word, count]) => [word, count, skipped.get(word) ?? 0, used.get(word) ?? 0]),
    rules: rulesOf(roots),
    sentences: { used: roots.length, skipped: offered - roots.length },
  }
}
