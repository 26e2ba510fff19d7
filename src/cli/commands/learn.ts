import { Command, Option } from 'commander'
import { InputError } from '../../core/errors.ts'
import { forLearning, type Example } from '../../core/example.ts'
import type { LearnOptions, Model, SourceText } from '../../core/learners/learner.ts'
import { METHOD_NAMES, METHODS, type MethodName } from '../../core/learners/methods.ts'
import { readText } from '../../formats/text.ts'
import { checkOutput, writeAtomically } from '../../main/output.ts'
import { DEFAULT_SEED, MAX_SEED } from '../../main/seed.ts'
import { counted, say, showProgress } from '../messages.ts'
import { path, paths, wholeNumberUpTo } from '../options.ts'

interface Options {
  out: string
  method: MethodName
  seed: number
  types?: string
  ontology?: string[]
  lexicon?: string[]
}

export const learnCommand = new Command('learn')
  .description('learn a model from demonstrations and their sentences')
  .argument('<DATA...>', 'project folders, exchange files, Train Robots folders or SPF .ccg files', paths)
  .requiredOption('--out <MODEL>', 'the model file to write', path)
  .addOption(new Option('--method <NAME>', 'how to learn').choices(METHOD_NAMES).default('joint'))
  .option('--seed <N>', 'the same data and seed give the same model', wholeNumberUpTo(MAX_SEED), DEFAULT_SEED)
  .option('--types <FILE>', 'ccg: a type hierarchy', path)
  .option('--ontology <FILE>', 'ccg: constants or predicates; may be repeated', paths)
  .option('--lexicon <FILE>', 'ccg: a seed lexicon; may be repeated', paths)
  .addHelpText(
    'after',
    `\nMethods:\n${METHOD_NAMES.map((name) => `  ${name.padEnd(12)}${METHODS[name].summary}`).join('\n')}`,
  )
  .action(learn)

async function learn(data: string[], options: Options): Promise<void> {
  const { out, method, seed, types, ontology = [], lexicon = [] } = options
  const grammarFiles = [types ?? [], ontology, lexicon].flat()
  if (grammarFiles.length > 0 && method !== 'ccg')
    throw new InputError(
      `--types, --ontology and --lexicon are for ccg, not ${method}. Add --method ccg, or leave them out.`,
    )
  await checkOutput(out, [...data, ...grammarFiles])

  const { readData } = await import('../../main/read-data.ts')
  const { printModelFile } = await import('../../formats/model-file.ts')
  const { examplesFor } = await import('../../core/simulator/kitchen/source.ts')
  const grammar = grammarFiles.length > 0 ? await readGrammar(options) : undefined
  let examples: Example[] = []
  for (const source of data) examples = examples.concat(await readData(source))

  const learner = await METHODS[method].learner()
  let model: Model
  try {
    model = learner.learn(examplesFor(method, forLearning(examples)), { seed, grammar, onProgress: showProgress() })
  } catch (error) {
    // A learner knows the names of its grammar files, but not where its examples came from.
    const isUnplaced = error instanceof InputError && !grammarFiles.some((file) => error.message.includes(file))
    throw isUnplaced ? new InputError(`${data.join(', ')}: ${error.message}`) : error
  }
  await writeAtomically(out, printModelFile({ method, seed, model }))
  const { used, skipped } = model.report().sentences
  const unused = skipped > 0 ? `; ${skipped} could not be used` : ''
  say(`Learned from ${counted(used, 'sentence')} in ${process.uptime().toFixed(1)} s${unused}. Wrote ${out}.`)
}

async function readGrammar({ types, ontology = [], lexicon = [] }: Options): Promise<LearnOptions['grammar']> {
  const read = async (name: string): Promise<SourceText> => ({ name, text: await readText(name) })
  return {
    types: types === undefined ? undefined : await read(types),
    ontologies: await Promise.all(ontology.map(read)),
    lexicons: await Promise.all(lexicon.map(read)),
  }
}
