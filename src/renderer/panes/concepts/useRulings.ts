import { useState } from 'react'
import type { WordRuling } from '../../../core/learners/learner.ts'
import type { ModelSummary } from '../../../main/api/models.ts'

/** These baselines learn from their data alone. */
const WITHOUT_RULINGS = new Set(['supervised', 'text-only'])

type Entry = Pick<WordRuling, 'word' | 'meaning'>

/** The rulings for the next model. They start as those of the model in use. */
export interface RulingsDraft {
  rulings: WordRuling[]
  /** What is typed in the form. */
  typed: Entry
  type(entry: Entry): void
  add(ruling: WordRuling): void
  remove(ruling: WordRuling): void
}

export function hasRuling(rulings: WordRuling[], { word, meaning, verdict }: WordRuling): boolean {
  return rulings.some((ruling) => ruling.word === word && ruling.meaning === meaning && ruling.verdict === verdict)
}

/** Nothing for a method that takes no rulings. */
export function useRulings(model: ModelSummary): RulingsDraft | undefined {
  const [drafts, setDrafts] = useState(new Map<string, Pick<RulingsDraft, 'rulings' | 'typed'>>())
  if (WITHOUT_RULINGS.has(model.method)) return undefined
  const draft = drafts.get(model.id) ?? { rulings: model.rulings, typed: { word: '', meaning: '' } }
  const change = (changes: Partial<typeof draft>): void =>
    setDrafts((all) => new Map(all).set(model.id, { ...(all.get(model.id) ?? draft), ...changes }))
  // Only a ccg word can be pinned to several meanings.
  const contradict = (a: WordRuling, b: WordRuling): boolean =>
    a.word === b.word &&
    (a.meaning === b.meaning || (a.verdict === 'pin' && b.verdict === 'pin' && model.method !== 'ccg'))
  return {
    ...draft,
    type: (typed) => change({ typed }),
    add: (added) => change({ rulings: [...draft.rulings.filter((ruling) => !contradict(ruling, added)), added] }),
    remove: (removed) => change({ rulings: draft.rulings.filter((ruling) => !hasRuling([removed], ruling)) }),
  }
}
