import { inferHierarchy, type Ontology } from '../../lambda/ontology.ts'
import { isConnective, sameTerm, unordered, type Term } from '../../lambda/term.ts'
import { seededRandom, shuffled } from '../../random.ts'
import type { LearnOptions } from '../learner.ts'
import { leavesOf } from './chart.ts'
import { atomsOf } from './grammar/atoms.ts'
import { Grammar } from './grammar/grammar.ts'
import { Cooccurrence } from './lexicon/cooccurrence.ts'
import { Factory } from './lexicon/factory.ts'
import type { Seeds } from './lexicon/files.ts'
import { Genlex } from './lexicon/genlex.ts'
import { makeEntry, SILENCE, UNKNOWN, type Entry } from './lexicon/lexicon.ts'
import { applyRulings, plantNames, plantSeeds } from './lexicon/seeding.ts'
import { Parser, ranked, type Parse } from './parser.ts'
import { normalised } from './softmax.ts'
import { Optimiser } from './weights.ts'

/** A sentence with its form. */
export interface Lesson {
  /** Token keys. */
  words: string[]
  gold: Term
  isRight: (form: Term) => boolean
}

/** The grammar lists the operands of `plus:<e*,e>` as the sentence does, whatever order the gold form has. */
export function lessonFromForm(words: string[], gold: Term): Lesson {
  const sorted = unordered(gold)
  const hasOperands = atomsOf(gold).some(({ head }) => head.type.variadic && !isConnective(head))
  return { words, gold, isRight: (form) => sameTerm(hasOperands ? unordered(form) : form, sorted) }
}

export interface TrainingOptions extends Pick<LearnOptions, 'seed' | 'onProgress' | 'rulings'> {
  ontology: Ontology
  seeds: Seeds
}

export interface Trained {
  parser: Parser
  /** The best good parse of each lesson that has one. */
  best: Map<Lesson, Parse>
}

const PASSES = 6
/** A lesson whose good forms have this much of the probability teaches nothing, and sits the next pass out. */
const MASTERED = 0.95
/** In this many passes, a lesson that is read wrongly may get new entries. */
const REVISING_PASSES = 3
/** How many rare words must have had a meaning for it to be a guess at an unknown word's. */
const LEAST_GUESSES = 2
const NEGLIGIBLE = 0.005
/** How far, in log-odds, good forms are asked to lead. */
const MARGIN = 1

/** Section 4.3 of the paper: propose entries, parse, keep the entries of the best good parse, update the weights. */
class Trainer implements Trained {
  readonly parser: Parser
  readonly best = new Map<Lesson, Parse>()
  readonly optimiser: Optimiser
  private readonly factory: Factory
  private readonly genlex: Genlex
  private readonly seeded: Set<Entry>
  private readonly isAllowed: (entry: Entry) => boolean
  /** Templates that some good parse has used. No other is worth a place in the chart. */
  private templates = new Set<number>()

  constructor(lessons: Lesson[], { ontology, seeds, rulings = [] }: TrainingOptions) {
    const written = [...lessons.map(({ gold }) => gold), ...seeds.entries.map(({ term }) => term)]
    this.parser = new Parser(new Grammar(ontology.hierarchy ?? inferHierarchy(written)))
    this.optimiser = new Optimiser(this.parser.weights)
    const { grammar, lexicon } = this.parser
    const factory = (this.factory = new Factory(grammar, seeds.templates))
    plantSeeds(this.parser, factory, seeds)
    plantNames(this.parser, ontology)
    const isAllowed = (this.isAllowed = applyRulings(this.parser, factory, rulings, ontology))
    this.seeded = new Set(lexicon.entries())
    const cooccurrence = new Cooccurrence(
      lessons.map(({ words, gold }) => ({
        words,
        atoms: atomsOf(gold),
        seeds: lexicon.matches(words).filter(({ entry }) => entry.given),
      })),
    )
    const withAttributesApart = seeds.templates.length > 0
    this.genlex = new Genlex(this.parser, { factory, cooccurrence, isAllowed, withAttributesApart })
  }

  /** Finds entries for the lesson from co-occurrence alone, before there are any weights. */
  introduce(lesson: Lesson): void {
    const parse = this.genlex.derive(lesson, false)
    if (parse) this.adopt(lesson, parse)
  }

  /** Returns the probability that the good forms had. */
  study(lesson: Lesson, revise: boolean): number {
    const { words, isRight } = lesson
    const matches = this.parser.lexicon.matches(words).filter(({ entry }) => this.isInUse(entry))
    let parses = this.parser.parse(words, { matches })
    const rank = parses.findIndex(({ form }) => isRight(form))
    if (rank < 0 || (revise && rank > 0)) {
      const derived = this.genlex.derive(lesson, revise && rank < 0)
      if (derived) parses = ranked([...parses, derived])
    }
    const isGood = parses.map(({ form }) => isRight(form))
    const best = parses[isGood.indexOf(true)]
    if (!best) return 0
    this.adopt(lesson, best)
    // The gradient of the log probability of the good forms, with a margin asked of them.
    const wanted = normalised(parses.map(({ score }, at) => (isGood[at] ? Math.exp(score - best.score) : 0)))
    const expected = normalised(parses.map(({ probability }, at) => probability * (isGood[at] ? Math.exp(-MARGIN) : 1)))
    parses.forEach((parse, at) => {
      const slope = wanted[at] - expected[at]
      if (Math.abs(slope) > NEGLIGIBLE) this.optimiser.add(this.parser.features(words, parse), slope)
    })
    this.optimiser.step()
    return expected.reduce((sum, probability, at) => sum + (isGood[at] ? probability : 0), 0)
  }

  /** Drops the lexemes and templates that no lesson's best parse uses any more. */
  prune(isLast: boolean): void {
    const used = [...this.best.values()].flatMap(({ root }) => leavesOf(root).map(({ entry }) => entry!))
    const uses = Map.groupBy(used, ({ lexeme }) => lexeme)
    const isEarned = ({ lexeme, phrase }: Entry): boolean =>
      (uses.get(lexeme)?.length ?? 0) >= (isLast && phrase === UNKNOWN ? LEAST_GUESSES : 1)
    this.templates = new Set(used.map(({ template }) => template))
    this.parser.lexicon.keep((entry) => (this.seeded.has(entry) || isEarned(entry)) && (!isLast || this.isInUse(entry)))
  }

  private isInUse(entry: Entry): boolean {
    return entry.given || this.templates.has(entry.template)
  }

  private adopt(lesson: Lesson, parse: Parse): void {
    const { lexicon } = this.parser
    this.best.set(lesson, parse)
    for (const leaf of leavesOf(parse.root)) {
      const entry = leaf.entry!
      this.templates.add(entry.template)
      if (lexicon.find(entry.phrase, entry.category)) continue
      for (const meaning of entry.phrase === SILENCE ? [entry] : this.factory.variants(entry)) {
        const variant = makeEntry(entry.phrase, meaning, entry.prior)
        if (this.isAllowed(variant)) lexicon.add(variant)
      }
    }
  }
}

export function train(lessons: Lesson[], options: TrainingOptions): Trained {
  const trainer = new Trainer(lessons, options)
  const random = seededRandom(options.seed)
  const resting = new Map<Lesson, number>()
  for (const lesson of lessons) trainer.introduce(lesson)
  for (let pass = 0; pass < PASSES; pass++) {
    shuffled(random, lessons).forEach((lesson, at) => {
      if (at % 100 === 0) options.onProgress?.((pass + at / lessons.length) / PASSES, 'Training the parser')
      if (pass < (resting.get(lesson) ?? 0)) return
      if (trainer.study(lesson, pass < REVISING_PASSES) > MASTERED) resting.set(lesson, pass + 2)
    })
    trainer.prune(pass === PASSES - 1)
  }
  trainer.optimiser.finish()
  options.onProgress?.(1, 'Training the parser')
  return { parser: trainer.parser, best: trainer.best }
}
