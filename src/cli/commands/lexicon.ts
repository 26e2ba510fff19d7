import { Command, Option } from 'commander'
import { InputError } from '../../core/errors.ts'
import type { GrammarFile } from '../../core/learners/ccg/lexicon/writing.ts'
import { readText } from '../../formats/text.ts'
import { path } from '../options.ts'

const KINDS: GrammarFile[] = ['entries', 'lexemes', 'templates', 'types', 'constants', 'predicates']

export const lexiconCommand = new Command('lexicon')
  .description("print a ccg model's lexicon or ontology, in the formats of SPF")
  .argument('<MODEL>', 'a file that "groundwork learn --method ccg" wrote', path)
  .addOption(new Option('--as <KIND>', 'which file to print').choices(KINDS).default('entries'))
  .action(lexicon)

async function lexicon(modelFile: string, options: { as: GrammarFile }): Promise<void> {
  const { parseModelFile } = await import('../../formats/model-file.ts')
  const { checkParser } = await import('../../core/learners/ccg/saved.ts')
  const { printGrammarFile } = await import('../../core/learners/ccg/lexicon/writing.ts')
  const { method, model } = await parseModelFile(await readText(modelFile), modelFile)
  if (method !== 'ccg') {
    throw new InputError(`${modelFile} is a ${method} model, which has no CCG lexicon. Learn one with --method ccg.`)
  }
  process.stdout.write(printGrammarFile(checkParser(model.save()), options.as))
}
