import { hash } from 'node:crypto'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InputError } from '../../core/errors.ts'
import type { Example } from '../../core/example.ts'
import { TRAIN_ROBOTS, type CorpusSource } from '../../core/labelling/train-robots-source.ts'
import { readLines } from '../../formats/text.ts'
import { readTrainRobots } from '../../formats/train-robots.ts'
import type { OnProgress } from '../progress.ts'
import type { ImportCounts } from '../store/import.ts'
import { importCorpora } from '../transfer.ts'

const TIMEOUT_MS = 120_000

async function download(url: URL, expected: string): Promise<Uint8Array> {
  const bytes = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then((response) => (response.ok ? response.bytes() : Promise.reject(new Error(`HTTP ${response.status}`))))
    .catch((error: Error) => {
      const cause = (error.cause as Error | undefined)?.message || error.message
      throw new InputError(`${url}: it could not be fetched (${cause}). Check the connection, and try again.`)
    })
  if (hash('sha256', bytes) === expected) return bytes
  throw new InputError(`${url}: this is not the published file, as its SHA-256 differs. Try another network.`)
}

/** Imports the official training and test sets as two sources, or nothing. */
export async function getTrainRobots(
  { project }: { project: string },
  onProgress: OnProgress,
  { address, hashes, testCommands }: CorpusSource = TRAIN_ROBOTS,
): Promise<ImportCounts> {
  const folder = await mkdtemp(join(tmpdir(), 'groundwork-'))
  try {
    for (const [at, [name, expected]] of Object.entries(hashes).entries()) {
      onProgress(at / 8, `Fetching ${name}`)
      await writeFile(join(folder, name), await download(new URL(name, address), expected))
    }
    const examples = await readTrainRobots(folder)
    const lines = await readLines(join(folder, 'commands.txt'))
    const testIds = new Set(lines.slice(-testCommands).map(({ text }) => text.split(/\s/)[0]))
    const part = (isTest: boolean): Example[] =>
      examples.flatMap((example) => {
        const sentences = example.sentences.filter(({ id }) => testIds.has(id) === isTest)
        return sentences.length > 0 ? { ...example, sentences, ...(isTest && { heldOut: true }) } : []
      })
    return await importCorpora(
      project,
      [
        { name: 'train-robots', kind: 'import', examples: part(false) },
        { name: 'train-robots-test', kind: 'import', examples: part(true) },
      ],
      onProgress,
    )
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
