import { Command, Option } from 'commander'
import { InputError } from '../../core/errors.ts'
import type { GrammarFile } from '../../core/learners/ccg/lexicon/writing.ts'
import type { Model } from '../../core/learners/learner.ts'
import { readText } from '../../formats/text.ts'
import { path } from '../options.ts'

type Kind = GrammarFile | 'csv'

const KINDS: Kind[] = ['csv', 'entries', 'lexemes', 'templates', 'types', 'constants', 'predicates']

export const lexiconCommand = new Command('lexicon')
  .description("print each word's meanings as CSV, or a ccg model's files in the formats of SPF")
  .argument('<MODEL>', 'a file that "groundwork learn" wrote', path)
  .addOption(new Option('--as <KIND>', 'what to print (default: entries for ccg, and otherwise csv)').choices(KINDS))
  .action(printLexicon)

async function printLexicon(modelFile: string, options: { as?: Kind }): Promise<void> {
  const { parseModelFile } = await import('../../formats/model-file.ts')
  const { method, model } = await parseModelFile(await readText(modelFile), modelFile)
  const kind = options.as ?? (method === 'ccg' ? 'entries' : 'csv')
  if (kind !== 'csv' && method !== 'ccg')
    throw new InputError(
      `${modelFile} is a ${method} model, which has no CCG ${kind}. Leave out --as, or learn with --method ccg.`,
    )
  process.stdout.write(kind === 'csv' ? await asCsv(model) : await asGrammarFile(model, kind))
}

async function asCsv(model: Model): Promise<string> {
  const { printCsv } = await import('../../formats/sheet.ts')
  const { conceptName } = await import('../../core/concepts/names.ts')
  const { lexicon, concepts } = model.report()
  const names = new Map(concepts.map((concept) => [concept.id, conceptName(concept)]))
  const rows = lexicon
    .toSorted((a, b) => b.count - a.count)
    .map(({ word, meaning, probability, count }) => [word, meaning, names.get(meaning) ?? '', probability, count])
  return printCsv([['word', 'meaning', 'name', 'probability', 'count'], ...rows])
}

async function asGrammarFile(model: Model, kind: GrammarFile): Promise<string> {
  const { checkParser } = await import('../../core/learners/ccg/saved.ts')
  const { printGrammarFile } = await import('../../core/learners/ccg/lexicon/writing.ts')
  return printGrammarFile(checkParser(model.save()), kind)
}
