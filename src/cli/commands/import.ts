import { Command } from 'commander'
import { MAX_SEED } from '../../main/seed.ts'
import { counted, say, showProgress } from '../messages.ts'
import { path, paths, wholeNumberUpTo } from '../options.ts'

export const importCommand = new Command('import')
  .description('add demonstrations to a project: all of them, or none')
  .argument('<PATH...>', 'exchange files, Train Robots folders, SPF .ccg files or other projects', paths)
  .requiredOption('--project <DIR>', 'the project folder; made if need be', path)
  .option('--extend <SEED>', "make the paper's extended corpus from Train Robots", wholeNumberUpTo(MAX_SEED))
  .action(async (sources: string[], { project, extend }: { project: string; extend?: number }) => {
    const { importCorpora, readCorpora } = await import('../../main/transfer.ts')
    // Silent while reading, so that a fault in the input is the only thing said.
    const corpora = await readCorpora(sources, extend, () => {})
    const { added, sentences, unchanged, prefixed } = await importCorpora(project, corpora, showProgress())
    say(`Added ${counted(added, 'demonstration')} with ${counted(sentences, 'sentence')} to ${project}.`)
    if (unchanged > 0) say(`It already had ${counted(unchanged, 'demonstration')}.`)
    if (prefixed > 0)
      say(`Other content had taken ids of ${counted(prefixed, 'demonstration')}: an export gives those a prefix.`)
  })
