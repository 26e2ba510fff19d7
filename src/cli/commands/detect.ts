import { mkdir, writeFile } from 'node:fs/promises'
import { join, parse } from 'node:path'
import { Command } from 'commander'
import { InputError } from '../../core/errors.ts'
import type { Detection } from '../../core/vision/detection.ts'
import { atPath } from '../../formats/faults.ts'
import { say } from '../messages.ts'
import { path, paths } from '../options.ts'

export const detectCommand = new Command('detect')
  .description('find the table and its objects in point clouds, and print one scene a line')
  .argument('<CLOUD.pcd...>', 'clouds in metres, each from one camera', paths)
  .option('--labels <DIR>', "write NAME.u16 here for each cloud: 0 or its object's number for each point", path)
  .action(detectAll)

const labelsName = (file: string): string => `${parse(file).name}.u16`

async function detectIn(file: string): Promise<Detection> {
  const { readPcd } = await import('../../formats/pcd.ts')
  const { detect } = await import('../../core/vision/detect.ts')
  const cloud = await readPcd(file)
  try {
    return detect(cloud)
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error
  }
}

async function detectAll(files: string[], { labels: folder }: { labels?: string }): Promise<void> {
  if (folder) {
    for (const [name, [first, second]] of Map.groupBy(new Set(files), labelsName)) {
      if (second) throw new InputError(`${first} and ${second} would both write ${name}. Rename one of them.`)
    }
    await atPath(folder, () => mkdir(folder, { recursive: true }))
  }
  for (const file of files) {
    // One bad cloud must not cost the others their results.
    const found = await detectIn(file).catch((error) => {
      if (!(error instanceof InputError)) throw error
      say(`error: ${error.message}`)
      process.exitCode = 1
    })
    if (!found) continue
    if (folder) {
      const target = join(folder, labelsName(file))
      await atPath(target, () => writeFile(target, found.labels))
    }
    process.stdout.write(`${JSON.stringify({ file, scene: found.scene })}\n`)
  }
}
