import { readType } from '../../../lambda/types.ts'
import type { Atom } from '../grammar/atoms.ts'
import { SILENCE, type Match } from './lexicon.ts'

export interface Pairing {
  words: readonly string[]
  /** With repeats. */
  atoms: Atom[]
  /** The seed entries that occur in the sentence. */
  seeds: Match[]
}

const ROUNDS = 8
/** Imagined uses of each word in which it means nothing, so that a rare word cannot claim a whole form. */
const IDLE_USES = 0.5
/** A seed entry's claim on its atoms, against at most 1 for any word; it also cuts its words' claim on other atoms. */
const SEED_CLAIM = 3
const [LEAST, MOST] = [0.002, 0.95]

/** Determiners often go unsaid, so silence has a strong claim on them. */
const DETERMINER = readType('<<e,t>,e>')

interface Link {
  /** The chance that a use of the word brings the atom. */
  chance: number
  count: number
}

function spelledAlike(word: string, { head, value }: Atom): boolean {
  return word.length > 2 && (value ?? head).name.toLowerCase().split(/[_-]/).includes(word)
}

/** How often each word brings each atom, by EM: every atom of a form comes from one word, or from silence. */
export class Cooccurrence {
  private readonly links = new Map<string, Map<number, Link>>()

  constructor(pairings: Pairing[]) {
    const uses = new Map<string, number>()
    // For each atom of each form, who may have brought it, and how strongly each one claims it.
    const contests: { links: Link[]; claims: number[]; seeded: number }[] = []
    for (const { words, atoms, seeds } of pairings) {
      const sources = [...words, SILENCE]
      for (const word of sources) uses.set(word, (uses.get(word) ?? IDLE_USES) + 1)
      const fitting = seeds.filter(
        ({ entry }) => entry.atoms.length && entry.atoms.every(({ hash }) => atoms.some((atom) => atom.hash === hash)),
      )
      for (const atom of atoms) {
        const claims = sources.map((word): number => (spelledAlike(word, atom) ? SEED_CLAIM : 1))
        if (atom.head.type === DETERMINER) claims[words.length] = SEED_CLAIM
        let seeded = 0
        for (const { entry, start } of fitting) {
          const brings = entry.atoms.some(({ hash }) => hash === atom.hash)
          if (brings && entry.length !== 1) seeded = SEED_CLAIM
          for (let at = start; at < start + entry.length; at++) {
            if (brings) claims[at] = SEED_CLAIM
            else if (claims[at] === 1) claims[at] = 1 / SEED_CLAIM
          }
        }
        contests.push({ links: sources.map((word) => this.link(word, atom.hash)), claims, seeded })
      }
    }
    for (let round = 0; round < ROUNDS; round++) {
      for (const { links, claims, seeded } of contests) {
        let total = seeded
        for (let at = 0; at < links.length; at++) total += links[at].chance * claims[at]
        for (let at = 0; at < links.length; at++) links[at].count += (links[at].chance * claims[at]) / total
      }
      for (const [word, links] of this.links) {
        for (const link of links.values()) {
          link.chance = Math.min(MOST, link.count / uses.get(word)!)
          link.count = 0
        }
      }
    }
  }

  chance(word: string, atom: Atom): number {
    return Math.max(LEAST, this.links.get(word)?.get(atom.hash)?.chance ?? 0)
  }

  /** That the word brings these atoms, against bringing none. */
  logOdds(word: string, atoms: Atom[]): number {
    let sum = 0
    for (const atom of atoms) {
      const chance = this.chance(word, atom)
      sum += Math.log(chance / (1 - chance))
    }
    return sum
  }

  private link(word: string, atom: number): Link {
    if (!this.links.has(word)) this.links.set(word, new Map())
    const links = this.links.get(word)!
    if (!links.has(atom)) links.set(atom, { chance: 1, count: 0 })
    return links.get(atom)!
  }
}
