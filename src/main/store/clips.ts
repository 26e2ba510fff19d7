// The demonstrations that come from takes, and the stretch of its take that each one is.
import { randomUUID } from 'node:crypto'
import type { Example } from '../../core/example.ts'
import type { SceneObject } from '../../core/scene/scene.ts'
import { wordKey } from '../../core/text/tokenize.ts'
import { examplesOf, segmentsOf } from '../../core/vision/tracking/examples.ts'
import type { ProcessedTake, Span } from '../../core/vision/tracking/take.ts'
import { overlap } from '../../core/vision/tracking/track.ts'
import { gapBetween } from '../../core/vision/vectors.ts'
import type { Store } from './database.ts'
import { getExample } from './demonstrations.ts'
import { fingerprint } from './fingerprint.ts'
import type { DemonstrationItem } from './items.ts'

export interface Clip extends Span {
  take: string
  demonstration: string
  name: string
  sentences: number
  /** The take no longer gives it. It stays as it was, because someone has labelled it. */
  isOutdated: boolean
}

const CLIPS = `
  SELECT take, demonstration, name, start, end, is_outdated AS isOutdated,
    (SELECT count(*) FROM sentences WHERE sentences.demonstration = clips.demonstration) AS sentences
  FROM clips JOIN demonstrations ON demonstrations.id = demonstration`

const toClip = (row: unknown): Clip => ({ ...(row as Clip), isOutdated: Boolean((row as Clip).isOutdated) })

export function clipsOf(store: Store, take: string): Clip[] {
  return store.prepare(`${CLIPS} WHERE take = ? ORDER BY start, position`).all(take).map(toClip)
}

const BINNED = `SELECT item FROM bin WHERE item = demonstration AND record ->> '$.clip.take' = :take`
const OWN = 'SELECT demonstration FROM clips WHERE take = :take'
/** The examples that point at objects in the scenes of a take. They share its session, which has an index. */
const POINTING = `
  SELECT id FROM demonstrations WHERE session = (SELECT session FROM takes WHERE id = :take)
    AND body ->> 'snapshot' IN (${OWN} UNION ${BINNED})`

function idsOf(store: Store, query: string, take: string): string[] {
  return store.prepare(query).pluck().all({ take }) as string[]
}

/** A demonstration that a take gave before. */
interface Former extends Span {
  demonstration: string
  example: Example
  /** The examples that point into its scene. */
  pointing: { id: string; example: Example }[]
  isLabelled: boolean
  /** Someone has written of it or deleted it, so it must not become another deed. */
  isJudged: boolean
  binned?: DemonstrationItem
}

function formerOf(store: Store, take: string): Former[] {
  const pointers = idsOf(store, POINTING, take).map((id) => ({ id, example: getExample(store, id) }))
  const pointingAt = (id: string): Former['pointing'] => pointers.filter(({ example }) => example.snapshot === id)
  const inBin = store.prepare('SELECT record FROM bin WHERE item = ?').pluck()
  const hasBinnedSentences = store.prepare('SELECT 1 FROM bin WHERE demonstration = ?')
  const live = clipsOf(store, take).map(({ demonstration, start, end, sentences }) => {
    const [example, pointing] = [getExample(store, demonstration), pointingAt(demonstration)]
    const isLabelled = sentences + pointing.length > 0 || example.targets !== undefined
    const isJudged = isLabelled || Boolean(hasBinnedSentences.get(demonstration))
    return { demonstration, start, end, example, pointing, isLabelled, isJudged }
  })
  const deleted = idsOf(store, BINNED, take).map((demonstration) => {
    const binned: DemonstrationItem = JSON.parse(inBin.get(demonstration) as string)
    const [example, pointing] = [binned.body, pointingAt(demonstration)]
    return { ...binned.clip!, demonstration, example, pointing, isLabelled: false, isJudged: true, binned }
  })
  return [...live, ...deleted]
}

/** The new example with the old one's labels. With `mustAgree`, only if they still say the same of it. */
function relabelled(
  old: Example,
  { scene, moves = [] }: Pick<Example, 'scene' | 'moves'>,
  mustAgree = true,
): Example | undefined {
  const isNear = ({ size }: SceneObject, ...places: (SceneObject['position'] | undefined)[]): boolean =>
    places[0] && places[1] ? gapBetween(places[0], places[1]) < 0.6 * Math.max(...size) : places[0] === places[1]
  const oldObject = (id: string): SceneObject => old.scene!.objects.find((object) => object.id === id)!
  const successor = (id: string): string | undefined => {
    const before = oldObject(id)
    const gap = ({ position }: SceneObject): number => gapBetween(position, before.position)
    const [nearest] = scene!.objects.toSorted((a, b) => gap(a) - gap(b))
    return nearest && isNear(before, before.position, nearest.position) ? nearest.id : undefined
  }
  const { moves: oldMoves = [], ...rest } = old
  const targets = old.targets?.map(successor)
  const isSame =
    oldMoves.length === moves.length &&
    oldMoves.every(
      ({ object, to }, at) => successor(object) === moves[at].object && isNear(oldObject(object), to, moves[at].to),
    ) &&
    !targets?.includes(undefined)
  if (mustAgree && !isSame) return undefined
  return {
    ...rest,
    scene,
    ...(moves.length > 0 && { moves }),
    ...(targets && { targets: [...new Set(targets as string[])] }),
  }
}

function freeName(store: Store, stem: string): string {
  const isTaken = store.prepare('SELECT 1 FROM demonstrations WHERE name = ?')
  let number = 1
  while (isTaken.get(`${stem}-${number}`)) number++
  return `${stem}-${number}`
}

function columnsOf(example: Example): Record<string, string | number> {
  const body = JSON.stringify({ ...example, sentences: [] })
  const objects = example.scene?.objects.length ?? 0
  return { name: example.id, search_text: wordKey(example.id), fingerprint: fingerprint(example), objects, body }
}

function insert(store: Store, table: string, row: object): void {
  const names = Object.keys(row)
  store
    .prepare(`INSERT INTO ${table} ("${names.join('", "')}") VALUES (${names.map(() => '?')})`)
    .run(Object.values(row))
}

function rewrite(store: Store, id: string, example: Example): void {
  store
    .prepare('UPDATE demonstrations SET fingerprint = :fingerprint, objects = :objects, body = :body WHERE id = :id')
    .run({ ...columnsOf(example), id })
}

/** One in the bin is brought up to date there. */
function renew(store: Store, old: Former, example: Example, { start, end }: Span): void {
  const { demonstration, binned } = old
  if (binned) {
    const record = { ...binned, body: example, clip: { ...binned.clip, start, end, isOutdated: 0 } }
    store.prepare('UPDATE bin SET record = ? WHERE item = ?').run(JSON.stringify(record), demonstration)
  } else {
    rewrite(store, demonstration, example)
    store
      .prepare('UPDATE clips SET start = ?, end = ?, is_outdated = 0 WHERE demonstration = ?')
      .run(start, end, demonstration)
  }
  for (const pointer of old.pointing) {
    const followed = relabelled(pointer.example, { scene: example.scene })
    if (followed) rewrite(store, pointer.id, followed)
  }
}

function retire(store: Store, { demonstration, binned, isLabelled }: Former): void {
  const change = binned
    ? `UPDATE bin SET record = json_set(record, '$.clip.isOutdated', 1) WHERE item = ?`
    : isLabelled
      ? 'UPDATE clips SET is_outdated = 1 WHERE demonstration = ?'
      : 'DELETE FROM demonstrations WHERE id = ?'
  store.prepare(change).run(demonstration)
}

/** Makes the project's demonstrations those of the take as it now is. No label is lost, or moved to another deed. */
export function publishClips(store: Store, take: string, takeName: string, seen: ProcessedTake): void {
  const segments = segmentsOf(seen)
  const all = examplesOf(seen, take).map((example, at) => ({ example, ...segments[at] }))
  const deeds = all.filter(({ example }) => example.moves)
  // A take in which nothing moves is a scene to point at.
  const fresh = new Set(deeds.length > 0 ? deeds : all.filter(({ example }) => example.scene!.objects.length > 0))
  const stale = new Set(formerOf(store, take))

  const pairs = [...stale].flatMap((old) =>
    [...fresh]
      .filter((next) => overlap(old, next))
      .map((next) => ({ old, next, shared: Math.min(old.end, next.end) - Math.max(old.start, next.start) })),
  )
  const claimOf = ({ isLabelled, isJudged }: Former): number => Number(isLabelled) + Number(isJudged)
  pairs.sort((a, b) => claimOf(b.old) - claimOf(a.old) || b.shared - a.shared)
  for (const { old, next } of pairs) {
    const example = stale.has(old) && fresh.has(next) && relabelled(old.example, next.example, old.isJudged)
    if (!example) continue
    stale.delete(old)
    fresh.delete(next)
    renew(store, old, example, next)
  }
  for (const old of stale) retire(store, old)
  const session = store.prepare('SELECT session FROM takes WHERE id = ?').pluck().get(take)
  for (const { example, start, end } of fresh) {
    const [id, name] = [randomUUID(), freeName(store, takeName)]
    insert(store, 'demonstrations', { id, session, source_name: name, ...columnsOf({ ...example, id: name }) })
    insert(store, 'clips', { demonstration: id, take, start, end })
  }
}

type Row = Record<string, unknown>

/** The tables whose rows go when a demonstration does, and the column by which they do. */
function dependents(store: Store): { name: string; key: string }[] {
  return store
    .prepare(
      `SELECT tables.name, keys."from" AS key FROM sqlite_schema AS tables, pragma_foreign_key_list(tables.name) AS keys
       WHERE tables.type = 'table' AND keys."table" = 'demonstrations' AND keys.on_delete = 'CASCADE' ORDER BY tables.rowid`,
    )
    .all() as { name: string; key: string }[]
}

/** Takes a take's demonstrations out of the project, and gives them, with all that hangs on them, as text for `takeBack`. */
export function setAside(store: Store, take: string): string {
  const OF_TAKE = `(${OWN} UNION ${POINTING})`
  const tables = [{ name: 'demonstrations', key: 'id' }, ...dependents(store)].map(({ name, key }) => [
    name,
    store.prepare(`SELECT * FROM ${name} WHERE ${key} IN ${OF_TAKE}`).all({ take }),
  ])
  store.prepare(`DELETE FROM demonstrations WHERE id IN ${OF_TAKE}`).run({ take })
  return JSON.stringify(tables)
}

/** The rows go back to their places in the order, or to its end if newer ones have those. */
export function takeBack(store: Store, text: string): void {
  const isTaken = store.prepare('SELECT 1 FROM demonstrations WHERE name = ?')
  for (const [table, rows] of JSON.parse(text) as [string, Row[]][]) {
    const isDisplaced = rows.some(
      ({ position }) => position && store.prepare(`SELECT 1 FROM ${table} WHERE position = ?`).get(position),
    )
    for (const row of rows.sort((a, b) => Number(a.position) - Number(b.position))) {
      if (isDisplaced) delete row.position
      // An import may have taken its name meanwhile.
      const renamed = table === 'demonstrations' && isTaken.get(row.name) && freeName(store, row.name as string)
      insert(store, table, renamed ? { ...row, ...columnsOf({ ...JSON.parse(row.body as string), id: renamed }) } : row)
    }
  }
}
