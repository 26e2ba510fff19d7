import { Command } from 'commander'
import product from '../../package.json' with { type: 'json' }
import { explainFault } from '../formats/faults.ts'
import { detectCommand } from './commands/detect.ts'
import { driveCommand } from './commands/drive.ts'
import { evaluateCommand } from './commands/evaluate.ts'
import { exportCommand } from './commands/export.ts'
import { failuresCommand, runsCommand } from './commands/failures.ts'
import { importCommand } from './commands/import.ts'
import { ingestCommand } from './commands/ingest.ts'
import { labellingCommands } from './commands/labelling.ts'
import { learnCommand } from './commands/learn.ts'
import { lexiconCommand } from './commands/lexicon.ts'
import { predictCommand } from './commands/predict.ts'
import { sampleCommand } from './commands/sample.ts'
import { serveCommand } from './commands/serve.ts'
import { say } from './messages.ts'

/** Each imports what it needs only when it runs, so that none pays for another at start-up. */
const COMMANDS = [
  learnCommand,
  predictCommand,
  sampleCommand,
  detectCommand,
  evaluateCommand,
  failuresCommand,
  runsCommand,
  lexiconCommand,
  importCommand,
  ingestCommand,
  exportCommand,
  ...labellingCommands,
  driveCommand,
  serveCommand,
]

function fail(error: NodeJS.ErrnoException): never {
  // A reader that has had enough, such as `head`, is no failure.
  if (error.code === 'EPIPE') process.exit(0)
  say(error.name === 'InputError' ? `error: ${error.message}` : `Groundwork met a fault of its own.\n${error.stack}`)
  process.exit(1)
}

process.stdout.on('error', (error) => fail(explainFault(error, 'standard output') as Error))
// A message that nobody reads must not cost the result.
process.stderr.on('error', () => {})

const program = new Command('groundwork').description(product.description).version(product.version)
for (const command of COMMANDS)
  program.addCommand(command.showHelpAfterError(`Run "groundwork ${command.name()} --help" to see its use.`))
program.parseAsync().catch(fail)
