import { createHmac, randomUUID } from 'node:crypto'
import type { Sentence } from '../../core/example.ts'
import type { SentenceImport } from '../../core/labelling/reports.ts'
import { wordKey } from '../../core/text/tokenize.ts'
import type { SentenceRow } from '../../formats/sentence-table.ts'
import { quote } from '../../formats/text.ts'
import type { Store } from './database.ts'
import { fingerprint } from './fingerprint.ts'
import { edit, type Editor } from './history.ts'
import { namer } from './import.ts'

export interface ImportOptions {
  author: string
  /** The file's name. */
  source: string
  /** `whole` writes only if every row can be used, and `preview` never. */
  mode: 'preview' | 'whole' | 'usable'
}

const SAMPLE_ROWS = 200

/** What two versions of a sentence must share to count as the same. */
export const gistOf = ({ text, words, tree, logicalForm }: Omit<Sentence, 'id'>): string =>
  fingerprint([text.trim(), words, tree?.trim(), logicalForm?.trim()])

/** Keyed with a secret that stays in the project, so that a list of worker ids cannot be matched to them. */
function pseudonyms(store: Store): (text: string, worker: string) => Pick<Sentence, 'text' | 'writtenBy'> {
  const key = store.prepare(`SELECT value FROM settings WHERE name = 'pseudonym_key'`).pluck().get() as string
  return (text, worker) => {
    const writtenBy = `worker-${createHmac('sha256', key).update(worker).digest('hex').slice(0, 10)}`
    // Some workers sign their answers.
    return {
      text: text.replace(/[A-Z\d]{8,}/gi, (word) => (word.toUpperCase() === worker ? writtenBy : word)),
      writtenBy,
    }
  }
}

function addRows(store: Store, editor: Editor, rows: SentenceRow[], source: string, report: SentenceImport): void {
  const { items } = editor
  const demonstrations = store.prepare('SELECT id, name FROM demonstrations').all() as { id: string; name: string }[]
  const exact = new Map(demonstrations.flatMap((each) => [[each.id, each] as const, [each.name, each] as const]))
  const loose = Map.groupBy(demonstrations, ({ name }) => wordKey(name))
  const pseudonymous = pseudonyms(store)
  const nameOf = namer(store, 'sentences', source)
  /** Each demonstration's sentences from before the import that no row has matched yet. */
  const unmatched = new Map<string, Sentence[]>()
  const repeats = new Map<string, number>()
  // What a person threw out stays out. What went with an undone step, or was rejected in an earlier file, may return.
  const thrownOut = store.prepare(
    `SELECT 1 FROM bin JOIN steps ON steps.position = step WHERE item = ? AND NOT is_undone AND summary NOT LIKE 'import %'`,
  )

  for (const { row, demonstration: named, sentence, fault, assignment } of rows) {
    const alike = loose.get(wordKey(named))
    const demonstration = exact.get(named) ?? (alike?.length === 1 ? alike[0] : undefined)
    // Two people may well write the same words, so a row that repeats another is a sentence of its own.
    const key = fingerprint(assignment?.id ?? [demonstration?.id, sentence.id, sentence.writtenBy, gistOf(sentence)])
    // One with an id is the same sentence again, as when two exports are pasted together.
    const isCopy = Boolean(sentence.id) && repeats.has(key)
    repeats.set(key, assignment || sentence.id ? 0 : (repeats.get(key) ?? -1) + 1)
    const id = `${key}-${repeats.get(key)}`
    if (assignment?.isRejected) {
      report.rejected++
      if (items.sentence(id)) editor.set(id, null)
      continue
    }
    if (fault || !demonstration) {
      const missing = named ? `No demonstration is named ${quote(named)}.` : 'It names no demonstration.'
      report.unusable.push({ row, text: sentence.text, reason: fault ?? missing })
      continue
    }
    const earlier =
      unmatched.get(demonstration.id) ?? items.sentenceIds(demonstration.id).map((each) => items.sentence(each)!.body)
    const namesake = earlier.find((each) => each.id === sentence.id)
    const isSame = (other: Sentence): boolean =>
      gistOf({ ...other, ...sentence }) === gistOf(other) && (sentence.writtenBy ?? other.writtenBy) === other.writtenBy
    const match = assignment ? undefined : (namesake ? [namesake] : earlier).find(isSame)
    unmatched.set(
      demonstration.id,
      earlier.filter((each) => each !== match),
    )
    if (match || isCopy || items.sentence(id) || thrownOut.get(id)) {
      report.known++
      continue
    }
    const body: Sentence = {
      ...sentence,
      id: sentence.id && !namesake ? nameOf(sentence.id) : id,
      ...(assignment && pseudonymous(sentence.text, assignment.worker)),
      ...(namesake && { conflictsWith: namesake.id }),
    }
    editor.set(id, { demonstration: demonstration.id, sourceName: sentence.id ?? id, body })
    if (namesake) report.conflicts++
    if (report.added++ < SAMPLE_ROWS)
      report.sample.push({ row, demonstration: demonstration.name, text: body.text, writtenBy: body.writtenBy })
  }
}

/** A preview is the import itself, rolled back, so the two cannot differ. */
export function importSentences(store: Store, rows: SentenceRow[], options: ImportOptions): SentenceImport {
  const { author, source, mode } = options
  const report: SentenceImport = {
    added: 0,
    conflicts: 0,
    known: 0,
    rejected: 0,
    unusable: [],
    sample: [],
    isWritten: false,
  }
  // Before the rest, so that a preview shows the pseudonyms that will be stored.
  if (rows.some(({ assignment }) => assignment))
    store.prepare(`INSERT OR IGNORE INTO settings VALUES ('pseudonym_key', ?)`).run(randomUUID())
  store.exec('BEGIN IMMEDIATE')
  try {
    edit(store, { author, summary: `import “${source}”` }, (editor) => addRows(store, editor, rows, source, report))
    report.isWritten = mode === 'usable' || (mode === 'whole' && report.unusable.length === 0)
    if (report.isWritten) store.exec('COMMIT')
    return report
  } finally {
    if (store.inTransaction) store.exec('ROLLBACK')
  }
}
