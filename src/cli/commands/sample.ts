import { Command } from 'commander'
import { checkOutput, writeAtomically } from '../../main/output.ts'
import { DEFAULT_SEED, MAX_SEED } from '../../main/seed.ts'
import { counted, say } from '../messages.ts'
import { path, wholeNumberUpTo } from '../options.ts'

export const sampleCommand = new Command('sample')
  .description('write simulated demonstrations with generated sentences, as an exchange file')
  .requiredOption('--out <FILE>', 'the file to write', path)
  .option('--seed <N>', 'another seed gives other scenes', wholeNumberUpTo(MAX_SEED), DEFAULT_SEED)
  .action(async ({ out, seed }: { out: string; seed: number }) => {
    await checkOutput(out)
    const { sampleExamples } = await import('../../core/simulator/sample.ts')
    const { exampleLine } = await import('../../formats/exchange.ts')
    const lines = sampleExamples(seed).map((example) => `${exampleLine(example)}\n`)
    await writeAtomically(out, lines)
    say(`Wrote ${counted(lines.length, 'demonstration')} to ${out}.`)
  })
