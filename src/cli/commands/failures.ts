import { Command, Option } from 'commander'
import type { Measure } from '../../core/evaluation/judge.ts'
import { MEASURE_LABELS } from '../../core/experiments/labels.ts'
import { LIMITS } from '../../core/experiments/presets.ts'
import { METHOD_NAMES, type MethodName } from '../../core/learners/methods.ts'
import { path, wholeNumberUpTo } from '../options.ts'

export interface FailuresOptions {
  run?: string
  method?: MethodName
  measure?: Measure
  size?: number
  limit?: number
  json?: boolean
}

const KEPT_IN = 'a project, or the folder that "evaluate --out" named'

export const failuresCommand = new Command('failures')
  .description('say which sentences failed in an experiment, and why')
  .argument('<DIR>', KEPT_IN, path)
  .argument('[SENTENCE]', "a part of a sentence's text, or its id")
  .option('--run <RUN>', "the start of a run's id (default: the newest run)")
  .addOption(new Option('--method <NAME>', 'only this method').choices(METHOD_NAMES))
  .addOption(
    new Option('--measure <NAME>', 'what they lost credit on (default: the answer, or tags for text-only)').choices(
      Object.keys(MEASURE_LABELS),
    ),
  )
  .option('--size <N>', 'after training on this many sentences (default: all)', wholeNumberUpTo(LIMITS.size))
  .option(
    '--limit <N>',
    'at most this many for each method (default: 5, or all with --json)',
    wholeNumberUpTo(LIMITS.size),
  )
  .option('--json', 'print a line of JSON for each')
  .addHelpText(
    'after',
    `\nExamples:
  groundwork failures results --method joint
  groundwork failures results "grey block from the right"`,
  )
  .action(async (folder: string, search: string | undefined, options: FailuresOptions) =>
    (await import('../evaluation/failures.ts')).printFailures(folder, search, options),
  )

export const runsCommand = new Command('runs')
  .description('list the experiments that are kept in a folder, newest first')
  .argument('<DIR>', KEPT_IN, path)
  .action(async (folder: string) => (await import('../evaluation/runs.ts')).printRuns(folder))
