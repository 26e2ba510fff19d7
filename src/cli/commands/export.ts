import { Command } from 'commander'
import { counted, say, showProgress } from '../messages.ts'
import { path } from '../options.ts'

export const exportCommand = new Command('export')
  .description("write a project's demonstrations as an exchange file")
  .requiredOption('--project <DIR>', 'the project folder', path)
  .requiredOption('--out <FILE.jsonl>', 'the file to write', path)
  .action(async ({ project, out }: { project: string; out: string }) => {
    const { exportProject } = await import('../../main/transfer.ts')
    const { demonstrations } = await exportProject(project, out, showProgress())
    say(`Wrote ${counted(demonstrations, 'demonstration')} to ${out}.`)
  })
