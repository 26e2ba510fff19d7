import { inferHierarchy, type Ontology } from '../../lambda/ontology.ts'
import { isConnective, sameTerm, unordered, type Term } from '../../lambda/term.ts'
import { seededRandom, shuffled } from '../../random.ts'
import type { LearnOptions } from '../learner.ts'
import { leavesOf } from './chart.ts'
import { atomsOf } from './grammar/atoms.ts'
import { Grammar } from './grammar/grammar.ts'
import { BUILT_IN_TEMPLATES } from './grammar/templates.ts'
import { Cooccurrence } from './lexicon/cooccurrence.ts'
import { Factory } from './lexicon/factory.ts'
import { readSeeds, type Seeds } from './lexicon/files.ts'
import { Genlex } from './lexicon/genlex.ts'
import { makeEntry, SILENCE, UNKNOWN, type Entry, type Match } from './lexicon/lexicon.ts'
import { applyRulings, plantNames, plantSeeds } from './lexicon/seeding.ts'
import { Parser, ranked, type Parse } from './parser.ts'
import { Optimiser } from './weights.ts'

/** A sentence, and a way to tell its good forms from its bad ones. */
export interface Lesson {
  /** Token keys. */
  words: string[]
  /** From 0 to 1: a match with the gold form, or the probability that the form picks the targets. */
  judge: (form: Term) => number
  /** Where the form is known, GENLEX draws on it, and the chart is pruned to its parts. */
  gold?: Term
  /** Where it is not: closed terms that the sentence's words might stand for, to be tried in every template. */
  hints?: Term[]
}

/** The grammar lists the operands of `plus:<e*,e>` as the sentence does, whatever order the gold form has. */
export function lessonFromForm(words: string[], gold: Term): Lesson {
  const sorted = unordered(gold)
  const hasOperands = atomsOf(gold).some(({ head }) => head.type.variadic && !isConnective(head))
  return { words, gold, judge: (form) => Number(sameTerm(hasOperands ? unordered(form) : form, sorted)) }
}

export interface TrainingOptions extends Pick<LearnOptions, 'seed' | 'onProgress' | 'rulings'> {
  ontology: Ontology
  seeds: Seeds
  /** Called after each pass, so that a judge can learn too. `best` has each lesson's best good parse so far. */
  afterPass?: (parser: Parser, best: ReadonlyMap<Lesson, Parse>) => void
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

const builtInTemplates = readSeeds([{ name: 'built-in templates', text: BUILT_IN_TEMPLATES }], {}).templates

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
    const written = [...lessons.flatMap(({ gold }) => gold ?? []), ...seeds.entries.map(({ term }) => term)]
    this.parser = new Parser(new Grammar(ontology.hierarchy ?? inferHierarchy(written)))
    this.optimiser = new Optimiser(this.parser.weights)
    const { grammar, lexicon } = this.parser
    const factory = (this.factory = new Factory(grammar, [...seeds.templates, ...builtInTemplates]))
    plantSeeds(this.parser, factory, seeds)
    plantNames(this.parser, ontology)
    const isAllowed = (this.isAllowed = applyRulings(this.parser, factory, rulings, ontology))
    this.seeded = new Set(lexicon.entries())
    const cooccurrence = new Cooccurrence(
      lessons.map(({ words, gold, hints = [] }) => ({
        words,
        atoms: (gold ? [gold] : hints).flatMap((term) => atomsOf(term)),
        seeds: lexicon.matches(words).filter(({ entry }) => entry.given),
      })),
    )
    const withAttributesApart = seeds.templates.length > 0
    this.genlex = new Genlex(this.parser, { factory, cooccurrence, isAllowed, withAttributesApart })
  }

  /** Finds entries for the lesson from co-occurrence alone, before there are any weights. */
  introduce(lesson: Lesson): void {
    const parse = lesson.gold && this.genlex.derive(lesson, lesson.gold, false)
    if (parse) this.adopt(lesson, parse)
  }

  /** Returns the probability that the good forms had. */
  study(lesson: Lesson, revise: boolean): number {
    const { words, gold, judge } = lesson
    let parses = this.parser.parse(words, { matches: this.matchesFor(lesson) })
    let merits = parses.map(({ form }) => judge(form))
    const wasFound = merits.some((merit) => merit > 0)
    if (gold && (!wasFound || (revise && merits[0] === 0))) {
      const derived = this.genlex.derive(lesson, gold, revise && !wasFound)
      if (derived) parses = ranked([...parses, derived])
      merits = parses.map(({ form }) => judge(form))
    }
    const good = parses.map(({ score }, at) => merits[at] && score + Math.log(merits[at]))
    const top = Math.max(...good.filter((_, at) => merits[at] > 0))
    if (top === -Infinity) return 0
    this.adopt(lesson, parses[good.findIndex((score, at) => merits[at] > 0 && score === top)])
    // The gradient of log sum p(form) judge(form), with a margin asked of the good forms.
    const wanted = normalised(good.map((score, at) => merits[at] && Math.exp(score - top)))
    const bestMerit = Math.max(...merits)
    const expected = normalised(
      parses.map(({ probability }, at) => probability * Math.exp(-MARGIN * (merits[at] / bestMerit))),
    )
    parses.forEach((parse, at) => {
      const slope = wanted[at] - expected[at]
      if (Math.abs(slope) > NEGLIGIBLE) this.optimiser.add(this.parser.features(words, parse), slope)
    })
    this.optimiser.step()
    return expected.reduce((sum, probability, at) => sum + probability * merits[at], 0)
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

  private matchesFor({ words, hints }: Lesson): Match[] {
    const matches = this.parser.lexicon.matches(words).filter(({ entry }) => this.isInUse(entry))
    if (!hints) return matches
    const meanings = hints.flatMap((hint) => this.factory.meanings([hint]))
    return [...matches, ...this.genlex.propose(words, meanings, false)]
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

function normalised(masses: number[]): number[] {
  const total = masses.reduce((sum, mass) => sum + mass, 0)
  return masses.map((mass) => mass / total)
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
    options.afterPass?.(trainer.parser, trainer.best)
  }
  trainer.optimiser.finish()
  options.onProgress?.(1, 'Training the parser')
  return { parser: trainer.parser, best: trainer.best }
}
