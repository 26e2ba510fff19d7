import { Command, InvalidArgumentError, Option } from 'commander'
import { LIMITS, PRESETS, type PresetName } from '../../core/experiments/presets.ts'
import { METHOD_NAMES, type MethodName } from '../../core/learners/methods.ts'
import { MAX_SEED } from '../../main/seed.ts'
import type { GrammarOptions } from '../evaluation/grammar-files.ts'
import { sourceNames } from '../evaluation/sources.ts'
import { path, paths, wholeNumberUpTo } from '../options.ts'

export interface EvaluateOptions extends GrammarOptions {
  preset?: PresetName
  method?: MethodName[]
  folds?: number
  repeats?: number
  sizes?: number[]
  seed?: number
  unseenAsFunction?: boolean
  withoutSuggested?: boolean
  withoutHeldOut?: boolean
  source?: string[]
  testSource?: string[]
  test?: string[]
  /** A run's id, or true for the newest. */
  resume?: string | true
  repeatRun?: string | true
  out?: string
  json?: boolean
  workers?: number
}

const MAX_WORKERS = 256

function between(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text)
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`)
  }
}

function methodName(text: string): MethodName {
  if (METHOD_NAMES.includes(text as MethodName)) return text as MethodName
  throw new InvalidArgumentError(`Allowed choices are ${METHOD_NAMES.join(', ')}.`)
}

/** For an option that takes items between commas, and may be repeated. */
function listOf<Item>(parse: (text: string) => Item): (text: string, earlier?: Item[]) => Item[] {
  return (text, earlier = []) => [...earlier, ...text.split(',').map((item) => parse(item.trim()))]
}

const DESIGN =
  'preset method folds repeats sizes seed unseenAsFunction withoutSuggested withoutHeldOut source testSource test types ontology lexicon'.split(
    ' ',
  )

const presets = Object.entries(PRESETS).map(([name, { summary }]) => `  ${name.padEnd(12)}${summary}`)

export const evaluateCommand = new Command('evaluate')
  .description('compare methods by cross-validation, or on a test set')
  .argument('<DATA...>', 'project folders, exchange files, Train Robots folders or SPF .ccg files', paths)
  .addOption(
    new Option('--preset <NAME>', "a paper's protocol; other options override it").choices(Object.keys(PRESETS)),
  )
  .option('--source <NAME>', 'use only this source of a project; may be repeated', sourceNames)
  .option('--method <NAMES>', `any of ${METHOD_NAMES.join(',')} (default: joint)`, listOf(methodName))
  .option('--folds <N>', 'folds, which never split a group (default: 4)', between(2, LIMITS.folds))
  .option('--repeats <N>', 'times to do it all, with other folds and seeds (default: 1)', between(1, LIMITS.repeats))
  .option('--sizes <N,N...>', 'also train on this many sentences', listOf(between(1, LIMITS.size)))
  .option('--seed <N>', 'the same data and seed give the same scores (default: 1)', wholeNumberUpTo(MAX_SEED))
  .option('--unseen-as-function', 'score words not seen in training as tagged function')
  .option('--no-unseen-as-function', 'score the tags that the method gives them')
  .option('--without-suggested', "leave out annotations that were a model's accepted suggestions")
  .addOption(
    new Option('--test <DATA>', 'test on this, with no folds; may be repeated').argParser(paths).conflicts('folds'),
  )
  .addOption(
    new Option('--test-source <NAME>', 'test on this source of the project, with no folds')
      .argParser(sourceNames)
      .conflicts(['folds', 'test']),
  )
  .option('--without-held-out', "use folds, and not a corpus's own held-out test set")
  .option('--types <FILE>', 'ccg: a type hierarchy', path)
  .option('--ontology <FILE>', 'ccg: constants or predicates; may be repeated', paths)
  .option('--lexicon <FILE>', 'ccg: a seed lexicon; may be repeated', paths)
  .addOption(new Option('--resume [RUN]', 'finish, or print again, a run kept in the folder DATA').conflicts(DESIGN))
  .addOption(
    new Option('--repeat-run [RUN]', 'do a run kept in the folder DATA again, and compare').conflicts([
      ...DESIGN,
      'resume',
    ]),
  )
  .option('--out <DIR>', 'write tables (CSV, LaTeX, JSON) and figures (SVG, PNG) here', path)
  .option('--json', 'print JSON in place of tables')
  .option('--workers <N>', 'threads to use (default: one for each core)', between(1, MAX_WORKERS))
  .addHelpText(
    'after',
    `\nPresets:\n${presets.join('\n')}\n
A run is kept in DATA if that is one project, and otherwise in --out. If it is
interrupted, the same command resumes it. "groundwork failures" says what failed.

Examples:
  groundwork evaluate train-robots --preset alomari --out results
  groundwork evaluate train.jsonl --test dev.jsonl --method joint,supervised`,
  )
  .action(async (data: string[], options: EvaluateOptions) =>
    (await import('../evaluation/evaluate.ts')).evaluate(data, options),
  )
