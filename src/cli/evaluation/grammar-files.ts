import { InputError } from '../../core/errors.ts'
import type { LearnOptions, SourceText } from '../../core/learners/learner.ts'
import type { MethodName } from '../../core/learners/methods.ts'
import { readText } from '../../formats/text.ts'

export interface GrammarOptions {
  types?: string
  ontology?: string[]
  lexicon?: string[]
}

export const grammarPaths = ({ types, ontology = [], lexicon = [] }: GrammarOptions): string[] =>
  [types ?? [], ontology, lexicon].flat()

export async function readGrammar(options: GrammarOptions, methods: MethodName[]): Promise<LearnOptions['grammar']> {
  if (grammarPaths(options).length === 0) return undefined
  if (!methods.includes('ccg')) {
    throw new InputError(
      `--types, --ontology and --lexicon are for ccg, not ${methods.join(' or ')}. Add --method ccg, or leave them out.`,
    )
  }
  const { types, ontology = [], lexicon = [] } = options
  const read = async (name: string): Promise<SourceText> => ({ name, text: await readText(name) })
  return {
    types: types === undefined ? undefined : await read(types),
    ontologies: await Promise.all(ontology.map(read)),
    lexicons: await Promise.all(lexicon.map(read)),
  }
}
