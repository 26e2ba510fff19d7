import { basename } from 'node:path'
import { Command, Option } from 'commander'
import { InputError } from '../../core/errors.ts'
import type { Example } from '../../core/example.ts'
import { METHOD_NAMES, METHODS, type MethodName } from '../../core/learners/methods.ts'
import type { LearnedModel } from '../../formats/model-file.ts'
import { checkOutput, writeAtomically } from '../../main/output.ts'
import { DEFAULT_SEED, MAX_SEED } from '../../main/seed.ts'
import { grammarPaths, readGrammar, type GrammarOptions } from '../evaluation/grammar-files.ts'
import { projectWithSources, sourceNames } from '../evaluation/sources.ts'
import { counted, say, showProgress } from '../messages.ts'
import { path, paths, wholeNumberUpTo } from '../options.ts'

interface Options extends GrammarOptions {
  out: string
  method: MethodName
  seed: number
  update?: string
  source?: string[]
}

export const learnCommand = new Command('learn')
  .description('learn a model from demonstrations and their sentences')
  .argument('<DATA...>', 'project folders, exchange files, Train Robots folders or SPF .ccg files', paths)
  .requiredOption('--out <MODEL>', 'the model file to write', path)
  .addOption(new Option('--method <NAME>', 'how to learn').choices(METHOD_NAMES).default('joint'))
  .option('--source <NAME>', 'use only this source of a project; may be repeated', sourceNames)
  .option('--seed <N>', 'the same data and seed give the same model', wholeNumberUpTo(MAX_SEED), DEFAULT_SEED)
  .addOption(
    new Option('--update <MODEL>', 'joint: add DATA to what this model knows, without starting over')
      .argParser(path)
      .conflicts(['method', 'seed']),
  )
  .option('--types <FILE>', 'ccg: a type hierarchy', path)
  .option('--ontology <FILE>', 'ccg: constants or predicates; may be repeated', paths)
  .option('--lexicon <FILE>', 'ccg: a seed lexicon; may be repeated', paths)
  .addHelpText(
    'after',
    `\nMethods:\n${METHOD_NAMES.map((name) => `  ${name.padEnd(12)}${METHODS[name].summary}`).join('\n')}`,
  )
  .action(learn)

async function learn(data: string[], options: Options): Promise<void> {
  const earlier = options.update === undefined ? undefined : await updatable(options.update)
  const { out } = options
  const { method, seed } = earlier ?? options
  const grammar = await readGrammar(options, [method])
  const grammarFiles = grammarPaths(options)
  await checkOutput(out, [...data, ...grammarFiles])

  const { printModelFile } = await import('../../formats/model-file.ts')
  const { lessonsFor } = await import('../../core/experiments/left-out.ts')
  const examples = await readExamples(data, options.source)

  const learner = await METHODS[method].learner()
  const { model, leftOut } = placing(data, grammarFiles, () => {
    const { lessons, ...rest } = lessonsFor(method, examples)
    const settings = { seed, grammar, onProgress: showProgress() }
    return { ...rest, model: earlier?.model.update?.(lessons) ?? learner.learn(lessons, settings) }
  })
  await writeAtomically(out, printModelFile({ method, seed, model }))
  const { used, skipped } = model.report().sentences
  say(`Learned from ${counted(used, 'sentence')} in ${process.uptime().toFixed(1)} s. Wrote ${out}.`)
  const skippedBefore = earlier?.model.report().sentences.skipped ?? 0
  for (const { sentences, reason } of leftOut(skipped - skippedBefore))
    say(`Left out ${counted(sentences, 'sentence')} ${reason}.`)
}

async function readExamples(data: string[], sources?: string[]): Promise<Example[]> {
  if (sources) {
    const { withStore } = await import('../../main/store/database.ts')
    const { examplesIn } = await import('../../main/store/sources.ts')
    return withStore(projectWithSources(data), (store) => examplesIn(store, sources))
  }
  const { readData } = await import('../../main/read-data.ts')
  let examples: Example[] = []
  for (const source of data) examples = examples.concat(await readData(source))
  return examples
}

async function updatable(file: string): Promise<LearnedModel> {
  const { parseModelFile } = await import('../../formats/model-file.ts')
  const { readText } = await import('../../formats/text.ts')
  const learned = await parseModelFile(await readText(file), file)
  if (learned.model.update) return learned
  throw new InputError(`${file}: a ${learned.method} model cannot be updated. Learn it again from all the data.`)
}

/** A learner knows the names of its grammar files, but of its examples at most a file's last name. */
function placing<Result>(data: string[], grammarFiles: string[], work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    const { message } = error as Error
    if (!(error instanceof InputError) || grammarFiles.some((file) => message.includes(file))) throw error
    const source = data.find((file) => message.startsWith(`${basename(file)}, line `))
    throw new InputError(source ? source + message.slice(basename(source).length) : `${data.join(', ')}: ${message}`)
  }
}
