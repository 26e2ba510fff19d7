import type { Example, Sentence } from '../example.ts'

/** The sentence that this one is a second version of, until someone chooses between them. */
export function originalOf(sentence: Sentence, sentences: Sentence[]): Sentence | undefined {
  if (sentence.conflictsWith === undefined) return undefined
  const at = sentences.findIndex((other) => other !== sentence && other.id === sentence.conflictsWith)
  // In a file, two versions can name each other. The first of them is the original.
  return at < sentences.indexOf(sentence) || sentences[at].conflictsWith === undefined ? sentences[at] : undefined
}

/** With one version of each sentence, so that a disputed one does not count twice. */
export function withoutSecondVersions(example: Example): Example {
  const sentences = example.sentences.filter((sentence, _, all) => !originalOf(sentence, all))
  return sentences.length === example.sentences.length ? example : { ...example, sentences }
}
