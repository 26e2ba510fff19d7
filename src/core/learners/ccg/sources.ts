import { z } from 'zod'
import type { LearnOptions, SourceText } from '../learner.ts'

const sourceText = z.object({ name: z.string(), text: z.string() })

/** The user's types, ontologies and seed lexicons, as text. */
export const grammarFilesSchema = z.object({
  types: sourceText.optional(),
  ontologies: z.array(sourceText),
  lexicons: z.array(sourceText),
})

export type GrammarFiles = z.infer<typeof grammarFilesSchema>

/** As a model keeps them, to be learned again: where the files lay makes no difference to it. */
export function keptFiles({ grammar }: LearnOptions): { files?: GrammarFiles } {
  if (!grammar) return {}
  const { types, ontologies, lexicons } = grammar
  const bare = ({ name, text }: SourceText): SourceText => ({ name: name.replace(/^.*[/\\]/, ''), text })
  return {
    files: { ...(types && { types: bare(types) }), ontologies: ontologies.map(bare), lexicons: lexicons.map(bare) },
  }
}
