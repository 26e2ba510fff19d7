import { InputError } from '../core/errors.ts'
import { isUnfinished, POINTING_PROMPT } from '../core/labelling/pointing.ts'
import type { SentenceRow } from './sentence-table.ts'
import { printCsv, type Table } from './sheet.ts'

export interface Hit {
  /** The project's id for it. */
  demonstration: string
  before: URL
  /** A pointing example has only the one picture. */
  after?: URL
}

const ASK_FOR_MOVE = 'Tell a robot to turn the first picture into the second. Write one command.'
const ASK_FOR_TARGETS = 'Finish the sentence, so that someone who cannot see the circles picks exactly those objects.'

/** Mechanical Turk pastes each cell into the template unescaped, and refuses 4-byte characters: so no cell holds a user's text. */
export function printHits(hits: Hit[]): string {
  const rows = hits.map(({ demonstration, before, after }) => [
    encodeURIComponent(demonstration),
    before.href,
    after?.href ?? '',
    ...(after ? [ASK_FOR_MOVE, ''] : [ASK_FOR_TARGETS, POINTING_PROMPT]),
  ])
  return printCsv([['demonstration', 'before_url', 'after_url', 'task', 'start'], ...rows], { forSpreadsheets: false })
}

export const HIT_TEMPLATE = `<script src="https://assets.crowd.aws/crowd-html-elements.js"></script>
<style>
  .pictures img { width: 48%; max-width: 640px; }
  .pictures img[src=''] { display: none; }
  input[name='sentence'] { width: 96%; padding: 8px; font-size: 18px; }
</style>
<crowd-form answer-format="flatten-objects">
  <p><label for="sentence">\${task}</label></p>
  <p class="pictures" data-demonstration="\${demonstration}">
    <img src="\${before_url}" alt="The table" />
    <img src="\${after_url}" alt="The table afterwards" />
  </p>
  <p><input id="sentence" name="sentence" dir="auto" value="\${start}" autocomplete="off" required /></p>
</crowd-form>
`

const keyOf = (heading: string): string => heading.replace(/\s/g, '').toLowerCase()

export const isTurkHeader = (cells: string[]): boolean =>
  ['assignmentid', 'workerid'].every((name) => cells.some((cell) => keyOf(cell) === name))

/** By the name of their field. Undefined if they are JSON that cannot be read. */
function answersIn(cells: Map<string, string>): [string, unknown][] | undefined {
  const packed = cells.get('answer.taskanswers')
  if (!packed) return [...cells].flatMap(([key, cell]) => (key.startsWith('answer.') ? [[key.slice(7), cell]] : []))
  try {
    return [JSON.parse(packed)].flat().flatMap((answers) => Object.entries(answers))
  } catch {
    return undefined
  }
}

export function readAssignments({ header, rows }: Table, path: string): SentenceRow[] {
  const keys = header.map(keyOf)
  if (!keys.includes('input.demonstration'))
    throw new InputError(
      `${path}: there is no column Input.demonstration. Give that heading to the one that names them.`,
    )
  return rows.flatMap(({ number: row, cells: raw }): SentenceRow[] => {
    const cells = new Map(keys.map((key, column) => [key, raw[column]?.trim() ?? '']))
    const demonstration = cells.get('input.demonstration')!
    const isRejected = keyOf(cells.get('assignmentstatus') ?? '') === 'rejected' || Boolean(cells.get('reject'))
    const writtenAt = new Date(cells.get('submittime') ?? '').toJSON() ?? undefined
    const answers = answersIn(cells)
    const sentences = answers?.filter(([name]) => answers.length === 1 || /^(sentence|command)/i.test(name)) ?? []
    // An empty answer comes back as {}.
    const given = sentences.filter(([, text]) => typeof text === 'string' && text !== '{}' && !isUnfinished(text))
    const fault = !answers ? 'Its Answer.taskAnswers is not JSON.' : 'It has no answer named "sentence".'
    return (given.length > 0 ? given : [['', '']]).map(([name, text]) => ({
      row,
      demonstration,
      sentence: { text: (text as string).trim(), writtenAt },
      assignment: { id: `${cells.get('assignmentid')} ${name}`, worker: cells.get('workerid')!, isRejected },
      fault: given.length > 0 ? undefined : sentences.length > 0 ? 'The worker wrote nothing.' : fault,
    }))
  })
}
