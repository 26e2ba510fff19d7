// Times every feature at its usual size and at ten times that, then runs the comparisons with peers.
import { Command, Option } from 'commander'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { clearOutputs } from '../bench/features/inputs.ts'
import type { Cost } from '../bench/features/measure.ts'
import { corpusPath, Missing, needPeer, needProgram } from '../bench/features/needs.ts'
import { FEATURES, ROUTES, type Feature, type Route } from '../bench/features/table.ts'
import { wholeNumberUpTo } from '../src/cli/options.ts'
import { ROOT } from './launcher.js'

/** Scripts in bench/ that print figures of their own, with a check of what each needs. */
const PEERS: Record<string, () => unknown> = {
  mixture: () => needPeer('sklearn'),
  vision: () => [needPeer('pcl'), corpusPath('mosd')],
  tracking: () => needPeer('pcl'),
}
const ONLY_BY_NAME: typeof PEERS = {
  robot: () => [needProgram('rosmaster'), corpusPath('baxter')],
  'lab-panes': () => needProgram('chromium'),
  'label-help': () => corpusPath('train-robots'),
  'tracking-actions': () => {},
}
const SCRIPTS = { ...PEERS, ...ONLY_BY_NAME }

const COLUMNS = {
  Feature: 28,
  By: 7,
  'Usual size': 20,
  'Wall s': 13,
  'Processor s': 13,
  'Peak MB': 11,
  Growth: 6,
  'Stall ms': 11,
}
const LEGEND = `Each pair of figures is for the usual size and the large one. Growth is the ratio of their processor times over the
ratio of their sizes, so above 1 is worse than linear. Stall is the longest wait for a quick call meanwhile.
A corpus is made larger by repeating it. By page, processor time includes Chromium's, but memory does not.
`

const program = new Command('npm run bench --')
  .argument('[NAME...]', 'a feature, or the first word of several, or a script')
  .addOption(new Option('--by <ROUTE>', 'only this way of reaching a feature').choices(ROUTES))
  .option('--times <N>', 'the large size, in usual sizes; 1 leaves it out', wholeNumberUpTo(100_000), 10)
  .addHelpText(
    'after',
    `\nFeatures: ${FEATURES.map(({ name }) => name).join('; ')}\nScripts: ${Object.keys(SCRIPTS).join('; ')}`,
  )
  .parse()
const { by, times } = program.opts<{ by?: Route; times: number }>()

function printRow(cells: string[]): void {
  const widths = Object.values(COLUMNS)
  console.log(`| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`)
}

async function timeFeature({ name, usual, ...routes }: Feature, route: Route): Promise<void> {
  const sizes = usual && times > 1 ? [usual[0], usual[0] * times] : [usual?.[0] ?? 0]
  const costs: Cost[] = []
  for (const size of sizes) costs.push(await routes[route]!(size).finally(clearOutputs))
  const pair = (measure: keyof Cost, digits: number): string =>
    costs.flatMap((cost) => cost[measure]?.toFixed(digits) ?? []).join(' / ')
  const [small, large] = costs.map(({ processorSeconds }) => processorSeconds)
  const growth = large ? (large / small / times).toFixed(2) : ''
  const figures = [
    pair('wallSeconds', 2),
    pair('processorSeconds', 2),
    pair('peakMegabytes', 0),
    growth,
    pair('stallMs', 0),
  ]
  printRow([name, route, usual?.join(' ') ?? '', ...figures])
}

function runScript(name: string): void {
  SCRIPTS[name]()
  console.log(`\n== ${name} ==`)
  const args = [...process.execArgv, join(ROOT, 'bench', `${name}.ts`)]
  if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1
}

/** One that fails or lacks something costs the others nothing. */
async function attempt(name: string, run: () => unknown): Promise<void> {
  try {
    await run()
  } catch (error) {
    if (error instanceof Missing) return console.error(`Skipped ${name}: ${error.message}.`)
    console.error(`Failed ${name}:`, error)
    process.exitCode = 1
  }
}

const asked = program.args
const isNamed = (word: string, { name }: Feature): boolean => name === word || name.split(/,? /)[0] === word
for (const word of asked)
  if (!Object.hasOwn(SCRIPTS, word) && !FEATURES.some((feature) => isNamed(word, feature)))
    program.error(`There is no benchmark "${word}". --help lists them.`)
const features = FEATURES.filter((feature) => asked.length === 0 || asked.some((word) => isNamed(word, feature)))
const scripts = asked.length === 0 && !by ? Object.keys(PEERS) : asked.filter((word) => Object.hasOwn(SCRIPTS, word))

if (features.length > 0) {
  console.log(LEGEND)
  printRow(Object.keys(COLUMNS))
  printRow(Object.values(COLUMNS).map((width) => '-'.repeat(width)))
}
for (const feature of features)
  for (const route of by ? [by] : ROUTES)
    if (feature[route]) await attempt(`${feature.name} by ${route}`, () => timeFeature(feature, route))
for (const name of scripts) await attempt(name, () => runScript(name))
console.log(`\nThe run took ${(process.uptime() / 60).toFixed(1)} minutes.`)
