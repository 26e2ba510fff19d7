import { Command } from 'commander'
import { counted, say, showProgress } from '../messages.ts'
import { path } from '../options.ts'

export const exportCommand = new Command('export')
  .description("write a project's demonstrations as an exchange file, CSV or SPF's .ccg")
  .requiredOption('--project <DIR>', 'the project folder', path)
  .requiredOption('--out <FILE>', 'the file to write; .csv and .ccg choose those formats', path)
  .action(async ({ project, out }: { project: string; out: string }) => {
    const { exportProject } = await import('../../main/transfer.ts')
    const { demonstrations, secondVersions } = await exportProject(project, out, showProgress())
    say(`Wrote ${counted(demonstrations, 'demonstration')} to ${out}.`)
    if (secondVersions > 0)
      say(`Left out ${counted(secondVersions, 'second version')}: settle them in the Label pane, under With conflicts.`)
  })
