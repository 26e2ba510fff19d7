import { InputError } from '../errors.ts'
import { ANNOTATIONS, type AnnotationKind, type Example, type Sentence, type TaggedWord } from '../example.ts'
import { sameForm } from '../lambda/index.ts'
import { readTerm } from '../lambda/read.ts'
import type { Reading } from '../learners/learner.ts'
import { nodesOf } from '../rcl/elements.ts'
import { parseTree } from '../rcl/parse.ts'
import { tokenize, wordKey } from '../text/tokenize.ts'

export type Annotation = Pick<Sentence, AnnotationKind>

const lettersOf = (text: string): string => wordKey(text).replace(/\s/g, '')

export const untagged = (text: string): TaggedWord[] =>
  tokenize(text).map((token) => ({ text: token.text, tag: 'function' }))

export function suggestionIn({ words, tree, logicalForm }: Reading): Annotation {
  return { words: words?.map(({ text, tag }) => ({ text, tag })), tree, logicalForm }
}

function faultIn(check: () => unknown): string | undefined {
  try {
    check()
    return undefined
  } catch (error) {
    if (error instanceof InputError) return error.message
    throw error
  }
}

function checkTree(tree: string, wordCount: number): void {
  for (const { label, value, children, tokens } of nodesOf(parseTree(tree))) {
    if (value === undefined && children.length === 0)
      throw new InputError(`RCL tree: (${label}:) is empty. Give it a value or a child, or remove it.`)
    if (tokens && tokens[1] > wordCount)
      throw new InputError(`RCL tree: there is no word ${tokens[1]}, as the sentence has ${wordCount}. Correct it.`)
  }
}

/** What is wrong with each annotation that the sentence has. */
export function annotationFaults(sentence: Annotation & { text: string }): Partial<Record<AnnotationKind, string>> {
  const { text, words, tree, logicalForm } = sentence
  const isSpelt = !words || lettersOf(words.map((word) => word.text).join('')) === lettersOf(text)
  return {
    words: isSpelt ? undefined : 'The tagged words do not spell the sentence. Tag it again.',
    tree: tree && faultIn(() => checkTree(tree, (words ?? tokenize(text)).length)),
    logicalForm: logicalForm && faultIn(() => readTerm(logicalForm)),
  }
}

/** With other text. Tags stay only while they spell it, and so does a tree, whose alignments count the words. */
export function reworded(sentence: Sentence, text: string): Sentence {
  const wordsOf = (of: string): string => String(tokenize(of).map(({ key }) => key))
  if (wordsOf(text) === wordsOf(sentence.text)) return { ...sentence, text }
  const { words: _words, tree: _tree, generated: _generated, suggested, ...kept } = sentence
  return { ...kept, text, ...(suggested?.includes('logicalForm') && { suggested: ['logicalForm'] }) }
}

/** As if no suggestion had been accepted. The sentences themselves stay. */
export function withoutSuggested(example: Example): Example {
  const sentences = example.sentences.map(({ suggested = [], ...sentence }) => {
    for (const kind of suggested) delete sentence[kind]
    return sentence
  })
  return { ...example, sentences }
}

/** Where this version of a sentence, `a`, differs from that one, in plain words. */
export function disagreements(a: Sentence, b: Sentence): string[] {
  if (a.text !== b.text) return ['The wording differs.']
  const names = { words: 'word tags', tree: 'a tree', logicalForm: 'a logical form' }
  const lopsided = ANNOTATIONS.filter((kind) => !a[kind] !== !b[kind]).map(
    (kind) => `Only ${a[kind] ? 'this' : 'that'} has ${names[kind]}.`,
  )
  const tags = (a.words ?? []).flatMap(({ text, tag }, at) => {
    const other = b.words?.[at]?.tag ?? tag
    return other === tag ? [] : `“${text}” is ${tag} in this, and ${other} in that.`
  })
  const [partsA, partsB] = [a, b].map(({ tree = '' }) => new Set(tree.match(/(?!token:)\b[^\s()]+:\s*[^\s()]+/g)))
  const parts = [...partsA.symmetricDifference(partsB)].join(', ')
  const treesDiffer = a.tree && b.tree && a.tree.replace(/\s/g, '') !== b.tree.replace(/\s/g, '')
  const formsDiffer = a.logicalForm && b.logicalForm && !sameForm(a.logicalForm, b.logicalForm)
  return [
    ...lopsided,
    ...tags,
    ...(treesDiffer ? [`The trees differ in ${parts || 'shape or alignment'}.`] : []),
    ...(formsDiffer ? ['The logical forms differ.'] : []),
  ]
}
