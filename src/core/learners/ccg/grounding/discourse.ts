import { hashText, mix } from '../../../lambda/hash.ts'
import { AND, application, constant, lambda, operandsOf, unlessTooLarge, variable, walk } from '../../../lambda/term.ts'
import type { Term } from '../../../lambda/term.ts'
import { ENTITY, readType } from '../../../lambda/types.ts'
import { leavesOf } from '../chart.ts'
import type { Parse, Parser } from '../parser.ts'
import { isMuddled, type Clause } from './clauses.ts'
import { describe, PRONOUN, type Description } from './description.ts'

/** What a clause does with the description so far. */
export type Link = 'aside' | 'describes' | 'adds' | 'narrows' | 'refers' | 'lists'

export interface Step {
  clause: Clause
  parse: Parse
  link: Link
  /** Of the parse and the link. */
  features: number[]
}

/** One reading of a whole text, before the scene is looked at. */
export interface Account {
  form: Term
  description: Description
  steps: Step[]
  /** The part of the score that is no weight: the entries' priors and the links'. */
  prior: number
}

const THE = constant('the', readType('<<e,t>,e>')!)
const AMONG = constant('among', readType('<e,<e,t>>')!)
const PLUS = constant('plus', readType('<e*,e>')!)
const IT = constant(PRONOUN, ENTITY)
const SUBJECT = variable(0, ENTITY)

const PRIORS: Record<Link, number> = { aside: -2, describes: 0, adds: 0, narrows: 0, refers: 1, lists: 0 }
/** The cost of each word that `gapsIn` counts, and of leaving out a clause that is a command. */
const [GAP, COMMAND_ASIDE] = [0.4, 2]
/** How many drafts are kept after each clause, and how far below the best they may score. */
const [BEAM, MARGIN] = [32, 7]

const definite = (body: Term): Term => application(THE, [lambda(ENTITY, body)])

function bodyOf(form: Term): Term | undefined {
  const [restrictor, other] = form.kind === 'application' ? form.args : []
  return restrictor?.kind === 'lambda' && !other ? restrictor.body : undefined
}

function mentions(term: Term, names: string[]): boolean {
  let found = false
  walk(term, (part) => (found ||= part.kind === 'constant' && names.includes(part.name)))
  return found
}

function withAntecedent(term: Term, antecedent: Term): Term {
  if (term.kind === 'lambda') return lambda(term.parameter, withAntecedent(term.body, antecedent))
  if (term.kind !== 'application') return term.hash === IT.hash ? antecedent : term
  return application(
    term.head,
    term.args.map((arg) => withAntecedent(arg, antecedent)),
  )
}

/** Every form that the clause's form can make with the one so far. */
function linked(before: Term | undefined, form: Term, follows: string | undefined): [Link, Term][] {
  if (!before) return [['describes', form]]
  const [earlier, body] = [bodyOf(before), bodyOf(form)]
  // A list finds its own antecedents.
  if (!body) return follows === ',' ? [['lists', application(PLUS, [before, form])]] : []
  if (mentions(form, [PRONOUN])) return [['refers', withAntecedent(form, before)]]
  if (!earlier) return []
  // A group that was counted, or put in order, is one to choose from. Anything else is more about the same thing.
  const isGroup = operandsOf(AND, earlier).some(
    (part) => part.kind === 'application' && mentions(part.head, ['count', 'plural']),
  )
  const added = isGroup ? application(AMONG, [SUBJECT, before]) : earlier
  const parts = new Map([body, added].flatMap((each) => operandsOf(AND, each)).map((part) => [part.hash, part]))
  const whole = definite(application(AND, [...parts.values()]))
  return isMuddled(whole) ? [] : [[isGroup ? 'narrows' : 'adds', whole]]
}

function linkFeatures(link: Link, { words, isCommand }: Clause, afterCommand: boolean): number[] {
  const isAside = link === 'aside'
  const kind = hashText(`link ${link}`)
  const features = [kind, mix(kind, 1 + +isCommand + 2 * +afterCommand), mix(kind, hashText(words[0]))]
  return isAside ? [...features, ...words.map((word) => mix(mix(kind, 9), hashText(word)))] : features
}

/** The words skipped inside a parse, beyond the few that any phrase may have between its parts. */
function gapsIn({ root }: Parse): number {
  const gaps = leavesOf(root).map(({ start, end, entry }) => Math.max(0, end - start - entry!.length - 1))
  return gaps.slice(0, -1).reduce((sum, gap) => sum + gap, 0)
}

interface Draft {
  form?: Term
  steps: Step[]
  prior: number
  score: number
}

/** The likeliest ways to make one description of the clauses, by their words alone. */
export function accountsOf(clauses: Clause[], parser: Parser): Account[] {
  let drafts: Draft[] = [{ steps: [], prior: 0, score: 0 }]
  let afterCommand = false
  clauses.forEach((clause, index) => {
    const grown: Draft[] = []
    const follows = clauses[index - 1]?.words.at(-1)
    clause.parses.forEach((parse, rank) => {
      const own = parser.features(clause.words, parse)
      const base = parse.score - parser.weights.sum(own) - GAP * gapsIn(parse)
      const form = parse.form.kind === 'lambda' ? definite(parse.form.body) : parse.form
      const steps = new Map<Link, [Step, number]>()
      for (const draft of drafts) {
        // An aside stands on the clause's best parse, so that leaving a clause out costs the same however long it is.
        const aside: [Link, Term | undefined][] = rank === 0 ? [['aside', draft.form]] : []
        for (const [link, whole] of [...(unlessTooLarge(() => linked(draft.form, form, follows)) ?? []), ...aside]) {
          if (!steps.has(link)) {
            const features = [...own, ...linkFeatures(link, clause, afterCommand)]
            steps.set(link, [{ clause, parse, link, features }, parser.weights.sum(features)])
          }
          const [step, weight] = steps.get(link)!
          const prior = base + PRIORS[link] - (link === 'aside' && clause.isCommand ? COMMAND_ASIDE : 0)
          grown.push({
            form: whole,
            steps: [...draft.steps, step],
            prior: draft.prior + prior,
            score: draft.score + prior + weight,
          })
        }
      }
    })
    afterCommand ||= clause.isCommand && clause.parses.length > 0
    if (grown.length === 0) return
    grown.sort((a, b) => b.score - a.score)
    const seen = new Set<number | undefined>()
    const isNew = ({ form }: Draft): boolean => !seen.has(form?.hash) && Boolean(seen.add(form?.hash))
    drafts = grown.filter((draft) => draft.score > grown[0].score - MARGIN && isNew(draft)).slice(0, BEAM)
  })
  return drafts.flatMap(({ form, steps, prior }) => (form ? [{ form, description: describe(form), steps, prior }] : []))
}
