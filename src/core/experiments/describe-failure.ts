import type { Measure } from '../evaluation/judge.ts'
import type { Example } from '../example.ts'
import type { Failure, TrialResult } from './trial-result.ts'

/** Where a failure is from, and why it lost credit on a measure. */
export function describeFailure(
  { example, sentence, reading, reasons, fold, repeat }: Failure<Example> & Pick<TrialResult, 'fold' | 'repeat'>,
  measure: Measure,
): { facts: string[]; why: string } {
  const { id } = example.sentences[sentence]
  const facts = [
    `sentence ${id}${id === example.id ? '' : ` of ${example.id}`}`,
    `fold ${fold + 1}`,
    `repeat ${repeat + 1}`,
  ]
  if (reading.confidence !== undefined) facts.push(`confidence ${reading.confidence.toFixed(3)}`)
  const unseen = (reading.words ?? [])
    .filter(({ unknown }) => unknown)
    .map(({ text, readAs }) => `"${text}"${readAs ? ` (read as "${readAs}")` : ''}`)
  const doubt = unseen.length > 0 ? ` Not seen in training: ${unseen.join(', ')}.` : ''
  return { facts, why: (reasons[measure] ?? '') + doubt }
}
