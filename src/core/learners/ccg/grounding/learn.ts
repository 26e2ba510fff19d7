import { Concepts, learnConcepts } from '../../../concepts/concepts.ts'
import type { Example } from '../../../example.ts'
import { inferHierarchy, type Ontology } from '../../../lambda/ontology.ts'
import { constantsOf, type Term } from '../../../lambda/term.ts'
import { InputError } from '../../../errors.ts'
import { MAX_WORDS, type LearnOptions } from '../../learner.ts'
import { Grammar } from '../grammar/grammar.ts'
import { countWords, learnParser, readForm, wordsOf } from '../learn.ts'
import { Factory } from '../lexicon/factory.ts'
import { readSeeds, type Seeds } from '../lexicon/files.ts'
import { makeEntry, meaningOf, SILENCE } from '../lexicon/lexicon.ts'
import { applyRulings, plantSeeds } from '../lexicon/seeding.ts'
import { Parser, type Parse } from '../parser.ts'
import { restoreParser } from '../saved.ts'
import { keptFiles } from '../sources.ts'
import { summarise } from '../summary.ts'
import { lessonFromForm, type Lesson } from '../trainer.ts'
import { Classifiers } from './classifiers.ts'
import { parseClauses } from './clauses.ts'
import { accountsOf, type Account } from './discourse.ts'
import { english } from './english.generated.ts'
import { Hearing } from './hearing.ts'
import { GroundedModel } from './model.ts'
import { learnNewWords, WORD_PRIOR } from './new-words.ts'
import { Senses } from './senses.ts'
import { Sight } from './sight.ts'
import { trainJointly, type Pointing } from './train.ts'

const SILENT_PRIOR = -1
/** A set phrase, such as "right next to", is likelier than its words apart. */
const FURTHER_WORD_PRIOR = 2.5
const SAMPLED_FORMS = 200
const COVERED = 0.95

export const isPointing = ({ scene, targets, sentences }: Example): boolean =>
  Boolean(scene && targets?.length && sentences.length)

/** Picking an object up points it out too. */
function withPickedTarget(example: Example): Example {
  const { moves } = example
  return moves?.length === 1 && moves[0].held ? { ...example, targets: [moves[0].object] } : example
}

const constantHashes = (terms: Term[]): Set<number> => new Set(constantsOf(terms).map(({ hash }) => hash))

/** The bundled lexicon, unless the user has one, or has forms in another ontology. */
function bundledSeeds(forms: Term[], { grammar }: LearnOptions): Seeds | undefined {
  if (grammar?.lexicons.length) return undefined
  const seeds = readSeeds([{ name: 'english.lex', text: english }], {})
  const offered = constantHashes(seeds.entries.map(({ term }) => term))
  return constantHashes(forms).isSubsetOf(offered) ? seeds : undefined
}

/** A parser that knows only what the seeds say. With no forms to choose among templates, entries stay as written. */
function seededParser(seeds: Seeds, ontology: Ontology): Parser {
  const parser = new Parser(new Grammar(ontology.hierarchy ?? inferHierarchy(seeds.entries.map(({ term }) => term))))
  for (const { phrase, syntax, term } of seeds.entries) {
    const prior = phrase === SILENCE ? SILENT_PRIOR : WORD_PRIOR + FURTHER_WORD_PRIOR * (phrase.split(' ').length - 1)
    parser.lexicon.add(makeEntry(phrase, meaningOf(parser.grammar.category(syntax, term)), prior, true))
  }
  plantSeeds(parser, new Factory(parser.grammar, seeds.templates), { ...seeds, entries: [] })
  return parser
}

/** Whether the seeds alone derive nearly all of the forms, so that there is no lexicon to learn from them. */
function coversMost(parser: Parser, lessons: Lesson[]): boolean {
  const step = Math.ceil(lessons.length / SAMPLED_FORMS)
  const sample = lessons.filter((_, at) => at % step === 0)
  const derived = sample.filter(({ words, isRight }) =>
    accountsOf(parseClauses(words, parser), parser).some(({ form }) => isRight(form)),
  )
  return derived.length >= COVERED * sample.length
}

/** The parser as plain data, with counts from the clauses of the best accounts. */
function summariseAccounts(parser: Parser, best: Map<Pointing, Account | undefined>): ReturnType<typeof summarise> {
  const parses = new Map<Lesson, Parse>()
  for (const account of best.values()) {
    for (const { clause, parse, link } of account?.steps ?? []) {
      if (link !== 'aside') parses.set(lessonFromForm(clause.words, parse.form), parse)
    }
  }
  return summarise({ parser, best: parses }, [...parses.keys()], parses.size)
}

/** Section 7.1 of the paper: learns from the examples with targets, and from every logical form. */
export function learnGrounded(
  examples: Example[],
  options: LearnOptions,
  ontology: Ontology,
  given: Seeds,
): GroundedModel {
  const sentences = examples.flatMap((example) => example.sentences)
  const forms = new Map(sentences.filter((each) => each.logicalForm).map((each) => [each, readForm(each, ontology)]))
  const seeds = bundledSeeds([...forms.values()], options) ?? given
  const pointed = examples.map(withPickedTarget).filter(isPointing)
  const grounded = new Set(pointed.flatMap((example) => example.sentences))
  const seen = countWords([...new Set([...forms.keys(), ...grounded])].map(wordsOf))

  let parser = seededParser(seeds, ontology)
  const lessons = [...forms].map(([sentence, form]) => lessonFromForm(wordsOf(sentence), form))
  const needsLexicon = lessons.length > 0 && !coversMost(parser, lessons)
  const share = needsLexicon ? 0.5 : 0
  const progress =
    (from: number, width: number): LearnOptions['onProgress'] =>
    (fraction, stage) =>
      options.onProgress?.(from + fraction * width, stage)
  if (needsLexicon) {
    const training = { ...options, onProgress: progress(0, share), ontology, seeds }
    parser = restoreParser(learnParser(lessons, sentences.length, training).save())
  }
  const isAllowed = applyRulings(parser, new Factory(parser.grammar, seeds.templates), options.rulings ?? [], ontology)

  const concepts = new Concepts(
    learnConcepts(pointed, options.seed).spaces.filter(({ tag }) => tag === 'colour' || tag === 'shape'),
  )
  const classifiers = new Classifiers(concepts, new Senses())
  const hearing = new Hearing(parser.lexicon, seen)
  const pointings = pointed.flatMap(({ scene, targets: ids, sentences: said }) => {
    const sight = new Sight(scene!, concepts)
    const targets = scene!.objects.flatMap(({ id }, at) => (ids!.includes(id) ? [at] : []))
    return said
      .map((each) => ({ words: hearing.hear(each.text).map(({ key }) => key), sight, targets, gold: forms.get(each) }))
      .filter(({ words }) => words.length <= MAX_WORDS)
  })
  if (!needsLexicon) {
    // A form with no scene still teaches the parser.
    const sight = new Sight({ table: [1, 1], objects: [] }, concepts)
    for (const [sentence, gold] of forms) {
      if (!grounded.has(sentence)) pointings.push({ words: wordsOf(sentence), sight, targets: [], gold })
    }
  }
  const best = trainJointly(
    pointings,
    parser,
    classifiers,
    { ...options, onProgress: progress(share, 1 - share) },
    (soFar) => learnNewWords(soFar, parser, classifiers, isAllowed),
  )
  const learnedFrom = [...best].filter(([{ gold }, account]) => !gold && account).length + forms.size
  if (learnedFrom === 0) {
    throw new InputError(
      'No sentence with targets has words that the seed lexicon knows. Give a lexicon for this language with --lexicon, or add logical forms.',
    )
  }
  options.onProgress?.(1, 'Grounding the words')
  return new GroundedModel({
    ...summariseAccounts(parser, best),
    ...keptFiles(options),
    sentences: { used: learnedFrom, skipped: sentences.length - learnedFrom },
    grounding: { version: 1, spaces: concepts.spaces, senses: classifiers.senses.save(), seen: [...seen] },
  })
}
