import { Command } from 'commander'
import { resolve } from 'node:path'
import { PAGE_FOLDER } from '../../main/page.ts'
import { say } from '../messages.ts'
import { path, wholeNumberUpTo } from '../options.ts'

export const serveCommand = new Command('serve')
  .description('serve the workbench to a browser on this machine, and print its address')
  .option('--port <N>', 'by default, any free port', wholeNumberUpTo(65535))
  .option('--project <DIR>', 'a project to open', path)
  .action(async ({ port = 0, project }: { port?: number; project?: string }) => {
    const { Backend } = await import('../../main/backend.ts')
    const { hostApi } = await import('../../main/api/link.ts')
    const { startServer } = await import('../../main/server.ts')
    const backend = new Backend()
    const connect = hostApi(backend)
    if (project) await backend.openProject(resolve(project))
    const server = await startServer(connect, PAGE_FOLDER, port)

    // Ctrl+C can arrive twice: from the terminal, and through the launcher.
    let stopping: Promise<void> | undefined
    const stop = async (): Promise<void> => {
      server.close()
      await backend.shutDown()
      process.exit(0)
    }
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => (stopping ??= stop()))
    say('Open this address in a browser. It is private, and works until you press Ctrl+C.')
    console.log(server.url)
  })
