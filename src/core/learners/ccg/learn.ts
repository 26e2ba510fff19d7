import { InputError } from '../../errors.ts'
import type { Sentence } from '../../example.ts'
import type { Ontology } from '../../lambda/ontology.ts'
import { readTerm } from '../../lambda/read.ts'
import type { Term } from '../../lambda/term.ts'
import { LIMITS } from '../../limits.ts'
import { shortened } from '../../text/quote.ts'
import { tokenize } from '../../text/tokenize.ts'
import type { LearnOptions } from '../learner.ts'
import { phraseOf, readConstants, readSeeds, readTypes, type Seeds } from './lexicon/files.ts'
import { UNKNOWN } from './lexicon/lexicon.ts'
import { NO_MEANING } from './lexicon/seeding.ts'
import { standInFor } from './lexicon/stand-in.ts'
import { ParserModel } from './model.ts'
import { keptFiles } from './sources.ts'
import { summarise } from './summary.ts'
import { train, type Lesson, type TrainingOptions } from './trainer.ts'

export function readGrammarFiles(files: LearnOptions['grammar']): { ontology: Ontology; seeds: Seeds } {
  const hierarchy = files?.types && readTypes(files.types)
  const declared = files?.ontologies.flatMap((file) => readConstants(file, hierarchy))
  const ontology = { hierarchy, constants: files?.ontologies.length ? new Set(declared) : undefined }
  return { ontology, seeds: readSeeds(files?.lexicons ?? [], ontology) }
}

/** A sentence from a `.ccg` file has the file and line for its id. */
export function readForm({ id, logicalForm = '' }: Sentence, ontology: Ontology): Term {
  const [, file, line] = /^(.+\.ccg):(\d+)$/i.exec(id) ?? []
  const place = file
    ? { name: file, line: Number(line), column: 1 }
    : { name: `The form of sentence ${shortened(id)}`, column: 1 }
  return readTerm({ text: logicalForm, place }, ontology)
}

export function wordsOf({ text }: Sentence): string[] {
  return tokenize(text).map(({ key }) => key)
}

export function countWords(sentences: string[][]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const words of sentences) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1)
  return counts
}

/** A word seen no more often than this behaves much like one never seen. */
const RARE = 3
const MOST_COPIES = 2

/** Copies of the lessons that have a rare word, with that word hidden: they teach what new words tend to mean. */
function withRareWordsHidden(lessons: Lesson[], seeds: Seeds): Lesson[] {
  const counts = countWords(lessons.map(({ words }) => words))
  for (const { phrase } of [...seeds.entries, ...seeds.lexemes])
    for (const word of phrase.split(' ')) counts.delete(word)
  // A misspelling would be corrected, and never guessed.
  const common = new Map([...counts].filter(([, count]) => count > RARE))
  const isRare = (word: string): boolean => counts.has(word) && !common.has(word) && !standInFor(word, common)
  return lessons.flatMap((lesson) => {
    return lesson.words
      .filter(isRare)
      .slice(0, MOST_COPIES)
      .map((hidden) => ({ ...lesson, words: lesson.words.map((word) => (word === hidden ? UNKNOWN : word)) }))
  })
}

/** `offered` is how many sentences there were, with those that gave no lesson. */
export function learnParser(all: Lesson[], offered: number, options: TrainingOptions & LearnOptions): ParserModel {
  const lessons = all.filter(({ words }) => words.length > 0 && words.length <= LIMITS.parsedWords)
  if (lessons.length === 0) {
    throw new InputError(
      `The ccg method needs sentences of at most ${LIMITS.parsedWords} words with a logicalForm or targets, and found none. Add some, or choose another method.`,
    )
  }
  const trained = train([...lessons, ...withRareWordsHidden(lessons, options.seeds)], options)
  const saved = { ...summarise(trained, lessons, offered), ...keptFiles(options) }
  // A word pinned as meaning nothing is known, even if no sentence has it.
  for (const { word, meaning, verdict } of options.rulings ?? []) {
    const key = phraseOf(word)
    const isNew = saved.words.every(([known]) => known !== key)
    if (verdict === 'pin' && meaning === NO_MEANING && isNew) saved.words.push([key, 0, 0, 0])
  }
  return new ParserModel(saved)
}
