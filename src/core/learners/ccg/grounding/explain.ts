import { printTerm } from '../../../lambda/print.ts'
import type { Derivation, ReadWord } from '../../learner.ts'
import { explainDerivation, explainWords, type HeardWord } from '../explain.ts'
import type { Account } from './discourse.ts'

function moved({ span, children, ...step }: Derivation, by: number): Derivation {
  return { ...step, span: [span[0] + by, span[1] + by], children: children.map((child) => moved(child, by)) }
}

/** The words, form and derivation of a whole text. The top step joins the clauses that were used. */
export function explainAccount(
  heard: HeardWord[],
  { form, steps }: Account,
): { words: ReadWord[]; logicalForm: string; derivation: Derivation } {
  const used = steps.filter(({ link }) => link !== 'aside')
  const words = explainWords(heard)
  for (const { clause, parse } of used) {
    const own = heard.slice(clause.start, clause.start + clause.words.length)
    words.splice(clause.start, own.length, ...explainWords(own, parse.root))
  }
  const logicalForm = printTerm(form)
  const children = used.map(({ clause, parse }) => moved(explainDerivation(parse.root), clause.start))
  const [{ clause, parse }] = used
  if (clause.words.length === heard.length && parse.form === form)
    return { words, logicalForm, derivation: children[0] }
  const rule = used.length > 1 ? 'join clauses' : 'skip'
  return {
    words,
    logicalForm,
    derivation: { span: [0, heard.length], rule, category: `NP : ${logicalForm}`, children },
  }
}
