import { stat } from 'node:fs/promises'
import { extname } from 'node:path'
import { InputError } from '../core/errors.ts'
import type { Example } from '../core/example.ts'
import { readExchange } from './exchange.ts'
import { parseSpfExamples } from './spf.ts'
import { failToRead, readText } from './text.ts'
import { isTrainRobotsFile, readTrainRobots } from './train-robots.ts'

interface Format {
  accepts(path: string, isFolder: boolean): boolean
  /** With `asTasks`, faults in moves, targets and annotations need not be reported. */
  read(path: string, asTasks: boolean): Promise<Example[]>
}

/** The first that accepts a path reads it. */
const FORMATS: Format[] = [
  { accepts: (path, isFolder) => isFolder || isTrainRobotsFile(path), read: readTrainRobots },
  {
    accepts: (path) => extname(path).toLowerCase() === '.ccg',
    read: async (path) => parseSpfExamples({ name: path, text: await readText(path) }),
  },
  {
    accepts: (path) => ['.csv', '.tsv', '.xlsx'].includes(extname(path).toLowerCase()),
    read(path) {
      const cure = 'Add them to a project with "groundwork import-sentences", or in the Label pane.'
      throw new InputError(`${path}: a spreadsheet holds sentences, but no scenes. ${cure}`)
    },
  },
  { accepts: () => true, read: readExchange },
]

async function read(path: string, asTasks: boolean): Promise<Example[]> {
  const isFolder = (await stat(path).catch((error) => failToRead(path, error))).isDirectory()
  const examples = await FORMATS.find((format) => format.accepts(path, isFolder))!.read(path, asTasks)
  if (examples.length === 0) throw new InputError(`${path}: there are no examples in it. Add some, or name another.`)
  return examples
}

/** Reads an exchange file, a Train Robots folder or an SPF `.ccg` file. */
export const readExamples = (path: string): Promise<Example[]> => read(path, false)

/** Reads scenes and sentences to predict from. Whatever else the file holds is ignored. */
export const readTasks = (path: string): Promise<Example[]> => read(path, true)
