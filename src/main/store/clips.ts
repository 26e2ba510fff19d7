// The demonstrations that come from takes, and the stretch of its take that each one is.
import { randomUUID } from 'node:crypto'
import type { Example } from '../../core/example.ts'
import type { SceneObject } from '../../core/scene/scene.ts'
import { wordKey } from '../../core/text/tokenize.ts'
import { examplesOf, segmentsOf } from '../../core/vision/tracking/examples.ts'
import type { ProcessedTake, Span } from '../../core/vision/tracking/take.ts'
import { gapBetween, overlap } from '../../core/vision/tracking/track.ts'
import type { Store } from './database.ts'
import { getExample } from './demonstrations.ts'
import { fingerprint } from './fingerprint.ts'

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

export function findClip(store: Store, demonstration: string): Clip | null {
  const row = store.prepare(`${CLIPS} WHERE demonstration = ?`).get(demonstration)
  return row ? toClip(row) : null
}

const isLabelled = ({ sentences, targets }: Example): boolean => sentences.length > 0 || targets !== undefined

/** The new example with the old one's labels, if they still say the same of it. */
function relabelled(old: Example, { scene, moves = [] }: Example): Example | undefined {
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
  if (isLabelled(old) && !isSame) return undefined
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

/** Makes the project's demonstrations those of the take as it now is. No label is lost, or moved to another deed. */
export function publishClips(store: Store, take: string, takeName: string, seen: ProcessedTake): void {
  const segments = segmentsOf(seen)
  const all = examplesOf(seen, take).map((example, at) => ({ example, ...segments[at] }))
  const deeds = all.filter(({ example }) => example.moves)
  // A take in which nothing moves is a scene to point at.
  const fresh = new Set(deeds.length > 0 ? deeds : all.filter(({ example }) => example.scene!.objects.length > 0))
  const stale = new Set(
    clipsOf(store, take).map((clip) => ({ ...clip, example: getExample(store, clip.demonstration) })),
  )

  const pairs = [...stale].flatMap((old) =>
    [...fresh]
      .filter((next) => overlap(old, next))
      .map((next) => ({ old, next, shared: Math.min(old.end, next.end) - Math.max(old.start, next.start) })),
  )
  pairs.sort((a, b) => Number(isLabelled(b.old.example)) - Number(isLabelled(a.old.example)) || b.shared - a.shared)
  for (const { old, next } of pairs) {
    const example = stale.has(old) && fresh.has(next) && relabelled(old.example, next.example)
    if (!example) continue
    stale.delete(old)
    fresh.delete(next)
    store
      .prepare('UPDATE demonstrations SET fingerprint = :fingerprint, objects = :objects, body = :body WHERE id = :id')
      .run({ ...columnsOf(example), id: old.demonstration })
    store
      .prepare('UPDATE clips SET start = ?, end = ?, is_outdated = 0 WHERE demonstration = ?')
      .run(next.start, next.end, old.demonstration)
  }
  for (const { demonstration, example } of stale) {
    const retire = isLabelled(example)
      ? 'UPDATE clips SET is_outdated = 1 WHERE demonstration = ?'
      : 'DELETE FROM demonstrations WHERE id = ?'
    store.prepare(retire).run(demonstration)
  }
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
  const OF_TAKE = '(SELECT demonstration FROM clips WHERE take = ?)'
  const tables = [{ name: 'demonstrations', key: 'id' }, ...dependents(store)].map(({ name, key }) => [
    name,
    store.prepare(`SELECT * FROM ${name} WHERE ${key} IN ${OF_TAKE}`).all(take),
  ])
  store.prepare(`DELETE FROM demonstrations WHERE id IN ${OF_TAKE}`).run(take)
  return JSON.stringify(tables)
}

export function takeBack(store: Store, text: string): void {
  const isTaken = store.prepare('SELECT 1 FROM demonstrations WHERE name = ?')
  for (const [table, rows] of JSON.parse(text) as [string, Row[]][]) {
    for (const { position: _, ...row } of rows.sort((a, b) => Number(a.position) - Number(b.position))) {
      // An import may have taken its name meanwhile.
      const renamed = table === 'demonstrations' && isTaken.get(row.name) && freeName(store, row.name as string)
      insert(store, table, renamed ? { ...row, ...columnsOf({ ...JSON.parse(row.body as string), id: renamed }) } : row)
    }
  }
}
