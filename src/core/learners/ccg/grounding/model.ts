import { Concepts } from '../../../concepts/concepts.ts'
import type { Scene } from '../../../scene/scene.ts'
import { MAX_WORDS, type Model, type ModelReport, type Reading, type ReadWord } from '../../learner.ts'
import { TOO_MANY_WORDS } from '../../refusals.ts'
import { explainWords, type HeardWord } from '../explain.ts'
import { atomsOf } from '../grammar/atoms.ts'
import { ParserModel } from '../model.ts'
import type { Parser } from '../parser.ts'
import { restoreParser } from '../saved.ts'
import { softmax } from '../softmax.ts'
import { Classifiers, isKindAttribute } from './classifiers.ts'
import { parseClauses } from './clauses.ts'
import { Denoter } from './denote.ts'
import { accountsOf, type Account } from './discourse.ts'
import { conceptEntries } from './concept-entries.ts'
import { explainAccount } from './explain.ts'
import { Hearing } from './hearing.ts'
import type { SavedGrounded } from './saved.ts'
import { Senses } from './senses.ts'
import { Sight } from './sight.ts'
import { scoresOf, weigh, type Weighed } from './weigh.ts'

/** A description that fits only this well is as likely as not to be of something that is not there. */
const BARELY_FITS = 0.03
/** The most confidence that is lost when it is so. */
const DOUBT_OF_ABSENCE = 0.7
/** In words. */
const PLAIN_LENGTH = 13
/** Every misreading spreads a little probability about, so the best set is right more often than its share says. */
const SHARPNESS = 1.3
const MOST_ALTERNATIVES = 4
const LEAST_ALTERNATIVE = 0.02
/** In a reading with a colour or shape that training never showed, or an unknown word that may be one. */
const TRUST_IN_A_STRANGER = 0.4
/** Beside that of a word that is unknown altogether. */
const DOUBT_OF_A_SLIP = 0.25

const namesKind = (word?: ReadWord): boolean => word?.tag === 'colour' || word?.tag === 'shape'

/** An unknown word beside a colour or shape most likely describes the object too. */
const hasUnknownModifier = (words: ReadWord[]): boolean =>
  words.some(({ unknown, readAs }, at) => unknown && !readAs && (namesKind(words[at - 1]) || namesKind(words[at + 1])))

interface Candidate {
  objects: number[]
  probability: number
  /** The reading that gives it most, and how much. */
  account: Account
  share: number
}

function candidatesOf(readings: Weighed[]): Candidate[] {
  const candidates = new Map<string, Candidate>()
  for (const { account, probability, sets } of readings) {
    for (const { objects, probability: given } of sets) {
      const share = probability * given
      const known = candidates.get(objects.join()) ?? { objects, probability: 0, account, share }
      const best = share > known.share ? { account, share } : known
      candidates.set(objects.join(), { ...known, ...best, probability: known.probability + share })
    }
  }
  const sorted = [...candidates.values()].sort((a, b) => b.probability - a.probability)
  const sharpened = softmax(sorted.map(({ probability }) => SHARPNESS * Math.log(probability + 1e-12)))
  return sorted.map((candidate, at) => ({ ...candidate, probability: sharpened[at] }))
}

/** A parser with classifiers for its constants: a text gives a probability over sets of objects. */
export class GroundedModel implements Model {
  private readonly saved: SavedGrounded
  private readonly classifiers: Classifiers
  private readonly hearing: Hearing
  private readonly parser: Parser

  constructor(saved: SavedGrounded) {
    const { spaces, senses, seen } = saved.grounding
    this.saved = saved
    this.parser = restoreParser(saved)
    this.classifiers = new Classifiers(new Concepts(spaces), new Senses(senses))
    this.hearing = new Hearing(this.parser.lexicon, new Map(seen))
  }

  read(text: string, scene?: Scene): Reading {
    const heard = this.hearing.hear(text)
    if (heard.length > MAX_WORDS) return { problem: TOO_MANY_WORDS, words: explainWords(heard) }
    const keys = heard.map(({ key }) => key)
    const accounts = accountsOf(parseClauses(keys, this.parser), this.parser)
    if (accounts.length === 0) {
      return { problem: 'These words describe no object in a way that I have learned.', words: explainWords(heard) }
    }
    if (scene) return this.inScene(heard, accounts, scene)
    const [confidence] = softmax(scoresOf(accounts, this.parser.weights))
    return { ...explainAccount(heard, accounts[0]), confidence: confidence * this.trustIn(heard, accounts[0]) }
  }

  private inScene(heard: HeardWord[], accounts: Account[], scene: Scene): Reading {
    const denoter = new Denoter(new Sight(scene, this.classifiers.concepts), this.classifiers)
    const readings = weigh(accounts, this.parser.weights, denoter)
    // By the words alone: the scene would rather have a word skipped than have nothing fit.
    const absent = (least: number): number =>
      readings.reduce((sum, { asWorded, fit }) => sum + asWorded / (1 + (fit / least) ** 2), 0)
    // A long text that fits badly has more often been misread in part, so it gets a doubtful answer for longer.
    const leniency = Math.min(1, (PLAIN_LENGTH / heard.length) ** 6)
    const [best, ...others] = candidatesOf(readings)
    if (!best || absent(BARELY_FITS * leniency) > 0.5) {
      return { problem: 'Nothing on the table fits that description.', ...explainAccount(heard, accounts[0]) }
    }
    const trust = (1 - DOUBT_OF_ABSENCE * absent(BARELY_FITS)) * this.trustIn(heard, accounts[0])
    const outcome = ({ objects, probability }: Candidate): { targets: string[]; confidence: number } => ({
      targets: objects.map((object) => scene.objects[object].id),
      confidence: probability * trust,
    })
    const alternatives = others
      .filter(({ probability }) => probability >= LEAST_ALTERNATIVE)
      .slice(0, MOST_ALTERNATIVES)
    return { ...outcome(best), ...explainAccount(heard, best.account), alternatives: alternatives.map(outcome) }
  }

  /** An unknown word matters less among many known ones. */
  private trustIn(heard: HeardWord[], account: Account): number {
    const doubt = heard.reduce((sum, { unknown, readAs }) => sum + (readAs ? DOUBT_OF_A_SLIP : unknown ? 1 : 0), 0)
    const hasStranger = atomsOf(account.form).some(
      ({ head, value }) =>
        value &&
        isKindAttribute(head.name) &&
        this.classifiers.of({ kind: 'property', name: value.name, attribute: head.name }).uses === 0,
    )
    const isStrange = hasStranger || hasUnknownModifier(explainAccount(heard, account).words)
    return (1 - doubt / heard.length) ** 2 * (isStrange ? TRUST_IN_A_STRANGER : 1)
  }

  report(): ModelReport {
    const { spaces, all } = this.classifiers.concepts
    const report = new ParserModel(this.saved).report()
    const lexicon = [...report.lexicon, ...conceptEntries(this.parser.lexicon, this.classifiers, this.saved)]
    return { ...report, lexicon, spaces, concepts: all }
  }

  save(): SavedGrounded {
    return this.saved
  }
}
