import { randomUUID } from 'node:crypto'
import type { Example } from '../../core/example.ts'
import { wordKey } from '../../core/text/tokenize.ts'
import { write, type Store } from './database.ts'
import { featureGuard } from './features.ts'
import { fingerprint } from './fingerprint.ts'

export interface Corpus {
  name: string
  kind: 'import' | 'sample'
  examples: Example[]
}

export interface ImportCounts {
  /** Demonstrations that were new, and their sentences. */
  added: number
  sentences: number
  /** Demonstrations that the project already had. */
  unchanged: number
  /** Of those added, how many have an id that different content had taken, and so export with a prefix. */
  prefixed: number
}

/**
 * Adds every corpus or, if anything throws (`onProgress` too), none.
 * A demonstration's id is the fingerprint of what was imported, so two machines that import one file agree on it.
 */
export function addCorpora(store: Store, corpora: Corpus[], onProgress?: (fraction: number) => void): ImportCounts {
  const addSession = store.prepare('INSERT OR IGNORE INTO sessions VALUES (?, ?, ?, ?)')
  // The second test knows a project's own export, in which ids may have gained a prefix.
  const isKnown = store.prepare('SELECT 1 FROM demonstrations WHERE id = :id OR fingerprint = :id')
  const addDemonstration = store.prepare(
    `INSERT INTO demonstrations (id, session, source_name, name, fingerprint, search_text, objects, body)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
  )
  const addSentence = store.prepare(
    'INSERT INTO sentences (id, demonstration, source_name, name, search_text, generated, body) VALUES (?, ?, ?, ?, ?, ?, ?)',
  )
  const total = corpora.reduce((sum, { examples }) => sum + examples.length, 0)
  const counts = { added: 0, sentences: 0, unchanged: 0, prefixed: 0 }

  function add(example: Example, id: string, session: string, nameDemonstration: Namer, nameSentence: Namer): void {
    const name = nameDemonstration(example.id)
    const names = new Map(example.sentences.map((sentence) => [sentence.id, nameSentence(sentence.id)]))
    const sentences = example.sentences.map((sentence) => {
      const original = names.get(sentence.conflictsWith!)
      return { ...sentence, id: names.get(sentence.id)!, ...(original && { conflictsWith: original }) }
    })
    const isRenamed = name !== example.id || sentences.some((named, index) => named.id !== example.sentences[index].id)
    const exported = isRenamed ? fingerprint({ ...example, id: name, sentences }) : id
    const body = JSON.stringify({ ...example, id: name, sentences: [] })
    const objects = example.scene?.objects.length ?? 0
    addDemonstration.run(id, session, example.id, name, exported, wordKey(name), objects, body)
    sentences.forEach((sentence, index) => {
      const ids = [example.sentences[index].id, sentence.id]
      const generated = Number(sentence.generated === true)
      addSentence.run(`${id}-${index}`, id, ...ids, wordKey(sentence.text), generated, JSON.stringify(sentence))
    })
    counts.added++
    counts.sentences += sentences.length
    if (isRenamed) counts.prefixed++
  }

  write(store, () => {
    const checkFeatures = featureGuard(store)
    for (const { name, kind, examples } of corpora) {
      const session = randomUUID()
      const createdAt = new Date().toISOString()
      const namers = [namer(store, 'demonstrations', name), namer(store, 'sentences', name)] as const
      for (const example of examples) {
        onProgress?.((counts.added + counts.unchanged) / total)
        const id = fingerprint(example)
        if (isKnown.get({ id })) counts.unchanged++
        else {
          checkFeatures(example, name)
          addSession.run(session, kind, name, createdAt)
          add(example, id, session, ...namers)
        }
      }
    }
  })
  return counts
}

type Namer = (sourceId: string) => string

/** Gives one source its ids for export. The first source to use an id keeps it, so an exported id never changes. */
export function namer(store: Store, table: 'demonstrations' | 'sentences', prefix: string): Namer {
  const isStored = store.prepare(`SELECT 1 FROM ${table} WHERE name = ?`)
  const names = new Map<string, string>()
  const given = new Set<string>()
  return (sourceId) => {
    const known = names.get(sourceId)
    if (known) return known
    let name = sourceId
    for (let attempt = 1; given.has(name) || isStored.get(name); attempt++)
      name = `${prefix}${attempt > 1 ? `-${attempt}` : ''}/${sourceId}`
    names.set(sourceId, name)
    given.add(name)
    return name
  }
}
