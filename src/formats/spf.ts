import type { Example } from '../core/example.ts'
import { faultAt, linesOf, type Line } from '../core/lambda/place.ts'
import { readTerm } from '../core/lambda/read.ts'
import type { SourceText } from '../core/learners/learner.ts'

const looksLikeForm = (text: string): boolean => /^\s*(\(\s*(lambda\s|\(|\S+:\S)|[^\s:]+:[^\s:]+$)/.test(text)
const openBrackets = (text: string): number => text.split('(').length - text.split(')').length

/** A form runs on until its brackets close, or to a blank line. */
function formAt(lines: Line[], start: number): Line[] {
  let end = start + 1
  for (let open = openBrackets(lines[start].text); open > 0 && lines[end]?.text; end++) {
    open += openBrackets(lines[end].text)
  }
  return lines.slice(start, end)
}

/**
 * SPF's examples: a sentence, then its form. An example's id is the file's name and the form's line, as in
 * `fold0.ccg:2`, so that a fault found later, against an ontology, can still be placed.
 */
export function parseSpfExamples(source: SourceText): Example[] {
  const lines = linesOf(source)
  const file = source.name.split(/[\\/]/).at(-1)
  const examples: Example[] = []
  for (let at = 0; at < lines.length; at++) {
    const sentence = lines[at]
    if (!sentence.text) continue
    if (looksLikeForm(sentence.text)) {
      throw faultAt(sentence, 0, 'this logical form has no sentence. Put one on the line above, or check the brackets.')
    }
    // SPF allows `key=value` properties between a sentence and its form.
    do at++
    while (at < lines.length && /^(\w+=.*)?$/.test(lines[at].text))
    if (!/^\s*\(|:/.test(lines[at]?.text ?? '')) {
      throw faultAt(sentence, 0, 'this sentence has no logical form. Put one on the next line.')
    }
    const form = formAt(lines, at)
    const { place } = form[0]
    const written = form.map((line) => line.text).join('\n')
    readTerm({ text: written, place })
    at += form.length - 1
    const id = `${file}:${place.line}`
    examples.push({ id, sentences: [{ id, text: sentence.text.trim(), logicalForm: oneLine(written) }] })
  }
  return examples
}

function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? ' ' : space))
}

/** The sentences that have a logical form, as a `.ccg` file. */
export function printSpfExamples(examples: Example[]): string {
  return examples
    .flatMap((example) => example.sentences)
    .map(({ text, logicalForm }) => (logicalForm ? `${oneLine(text)}\n${oneLine(logicalForm)}\n\n` : ''))
    .join('')
}
