// What an import, a merge or emptying the bin did, in the words that both the page and the command line use.

export interface SentenceImport {
  added: number
  /** Of those added, how many are another version of a sentence with their id. */
  conflicts: number
  /** Sentences that the project already had, or that someone has sent to the bin. */
  known: number
  /** Assignments that were rejected on Mechanical Turk. Any that were imported earlier go to the bin. */
  rejected: number
  unusable: { row: number; text: string; reason: string }[]
  /** The first of those added. */
  sample: { row: number; demonstration: string; text: string; writtenBy?: string }[]
  isWritten: boolean
}

export interface MergeReport {
  demonstrations: number
  /** Sentences. Those deleted are in the bin. */
  added: number
  changed: number
  deleted: number
  /** Sentences changed on both sides. A side that deleted it has null, and the other's version stays. */
  conflicts: { demonstration: string; ours: string | null; theirs: string | null }[]
}

const tally = (counts: Record<string, number>): string[] =>
  Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${what}: ${count.toLocaleString('en')}.` : []))

export function describeImport({ added, conflicts, known, rejected, unusable, isWritten }: SentenceImport): string {
  return [
    `Sentences ${isWritten ? 'added' : 'to add'}: ${added.toLocaleString('en')}.`,
    ...tally({
      'Of those, second versions of a sentence': conflicts,
      'Already in the project or its bin': known,
      'Rejected on Mechanical Turk': rejected,
      'Rows that cannot be used': unusable.length,
    }),
  ].join(' ')
}

export function describeMerge({ demonstrations, added, changed, deleted, conflicts }: MergeReport): string {
  const parts = tally({
    'New demonstrations': demonstrations,
    'New sentences': added,
    Changed: changed,
    'Sent to the bin': deleted,
    Conflicts: conflicts.length,
  })
  return parts.join(' ') || 'The project already had all of this. Nothing changed.'
}

export function describeConflict({ demonstration, ours, theirs }: MergeReport['conflicts'][number]): string {
  if (ours === null) return `${demonstration}: you deleted “${theirs}”, and they changed it. Theirs is kept.`
  if (theirs === null) return `${demonstration}: they deleted “${ours}”, and you changed it. Yours is kept.`
  const versions = ours === theirs ? `“${ours}” is annotated in two ways` : `you have “${ours}”, and they “${theirs}”`
  return `${demonstration}: ${versions}. Both are kept.`
}

export const describeBytes = (count: number): string =>
  count < 1e9 ? `${Math.round(count / 1e6)} MB` : `${(count / 1e9).toFixed(1)} GB`

export function describeTakes(takes: { name: string; bytes: number }[]): string {
  const size = describeBytes(takes.reduce((sum, { bytes }) => sum + bytes, 0))
  return `${takes.length === 1 ? takes[0].name : `${takes.length.toLocaleString('en')} takes`} (${size})`
}
