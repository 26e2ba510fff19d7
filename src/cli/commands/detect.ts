import { mkdir } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { join, parse } from 'node:path'
import { Command } from 'commander'
import { InputError } from '../../core/errors.ts'
import { atPath } from '../../formats/faults.ts'
import { WORKER_FILE } from '../../main/jobs/worker-file.ts'
import type { CloudAnswer, CloudInput, cloudTasks } from '../../main/tasks/clouds.ts'
import { say } from '../messages.ts'
import { path, paths } from '../options.ts'

export const detectCommand = new Command('detect')
  .description('find the table and its objects in point clouds, and print one scene a line')
  .argument('<CLOUD.pcd...>', 'clouds in metres, each from one camera', paths)
  .option('--labels <DIR>', "write NAME.u16 here for each cloud: 0 or its object's number for each point", path)
  .action(detectAll)

const labelsName = (file: string): string => `${parse(file).name}.u16`

/** A thread takes about as long to start and warm up as this many clouds take. */
const CLOUDS_PER_THREAD = 20

/** The answers, in the order of the inputs. */
async function* answersTo(inputs: CloudInput[]): AsyncGenerator<CloudAnswer> {
  const threads = Math.min(availableParallelism(), Math.floor(inputs.length / CLOUDS_PER_THREAD))
  if (threads < 2) {
    const tasks = await import('../../main/tasks/clouds.ts')
    for (const input of inputs) yield tasks.cloudTasks.detectInFile(input)
    return
  }
  const { Pool } = await import('../../main/jobs/pool.ts')
  const pool = new Pool<typeof cloudTasks>(WORKER_FILE, threads, Infinity)
  const answers = inputs.map((input) => pool.run('detectInFile', input))
  // A failure is reported when its turn comes.
  void Promise.allSettled(answers)
  yield* answers
  await pool.close()
}

async function detectAll(files: string[], { labels: folder }: { labels?: string }): Promise<void> {
  if (folder) {
    for (const [name, [first, second]] of Map.groupBy(new Set(files), labelsName)) {
      if (second) throw new InputError(`${first} and ${second} would both write ${name}. Rename one of them.`)
    }
    await atPath(folder, () => mkdir(folder, { recursive: true }))
  }
  const inputs = files.map((file) => ({ file, labelsFile: folder && join(folder, labelsName(file)) }))
  for await (const answer of answersTo(inputs)) {
    if ('problem' in answer) {
      say(`error: ${answer.problem}`)
      process.exitCode = 1
    } else process.stdout.write(`${JSON.stringify(answer)}\n`)
  }
}
