import { existsSync, rmdirSync, rmSync } from 'node:fs'
import { extname, join, parse, resolve } from 'node:path'
import { InputError } from '../core/errors.ts'
import { withoutSecondVersions } from '../core/labelling/versions.ts'
import { exampleLine } from '../formats/exchange.ts'
import { removeOldDrafts } from './disk.ts'
import { checkOutput, writeAtomically } from './output.ts'
import type { OnProgress } from './progress.ts'
import { readData } from './read-data.ts'
import { withStore, type Store } from './store/database.ts'
import { countDemonstrations, eachExample } from './store/demonstrations.ts'
import { addCorpora, type Corpus, type ImportCounts } from './store/import.ts'
import { BEING_MADE, canWrite, isProject, PROJECT_FILE, readOnlyProject } from './store/folder.ts'

/** The share of an import's time that reading takes. */
const READING = 0.5

/** Reads and checks everything before anything is written. `extend` seeds the extended Train Robots corpus. */
export async function readCorpora(
  paths: string[],
  extend: number | undefined,
  onProgress: OnProgress,
): Promise<Corpus[]> {
  const corpora: Corpus[] = []
  for (const path of paths) {
    const { name, base } = parse(resolve(path))
    onProgress((READING * corpora.length) / paths.length, `Reading ${base}`)
    const examples = await readData(path)
    if (extend === undefined) corpora.push({ name, kind: 'import', examples })
    else {
      const { extendCorpus } = await import('../formats/train-robots-extended.ts')
      corpora.push({ name: `${name}-extended-${extend}`, kind: 'import', examples: extendCorpus(examples, extend) })
    }
  }
  return corpora
}

export function importCorpora(project: string, corpora: Corpus[], onProgress: OnProgress): Promise<ImportCounts> {
  const onFraction = (fraction: number): void => onProgress(READING + (1 - READING) * fraction, 'Storing')
  return fillingProject(project, (store) => addCorpora(store, corpora, onFraction))
}

/** Makes the project if need be, and takes it away again if `work` then fails. */
export async function fillingProject<T>(project: string, work: (store: Store) => T | Promise<T>): Promise<T> {
  const [hadFolder, hadProject] = [existsSync(project), isProject(project)]
  try {
    if (hadProject && !canWrite(project)) throw readOnlyProject(project)
    await removeOldDrafts(project)
    return await withStore(project, work, { create: true })
  } catch (error) {
    if (!hadProject) await removeIfUnused(project, hadFolder).catch(() => {})
    throw error
  }
}

const HAS_CONTENT = 'SELECT 1 FROM sessions UNION ALL SELECT 1 FROM runs UNION ALL SELECT 1 FROM models'

async function removeIfUnused(project: string, keepFolder: boolean): Promise<void> {
  // Another program may have filled it meanwhile, or have it open, which leaves a log beside it.
  const isUsed = isProject(project) && (await withStore(project, (store) => store.prepare(HAS_CONTENT).get()))
  if (isUsed || existsSync(join(project, `${PROJECT_FILE}-wal`))) return
  for (const name of [PROJECT_FILE, PROJECT_FILE + BEING_MADE]) rmSync(join(project, name), { force: true })
  if (!keepFolder) rmdirSync(project)
}

/** Characters handed to the disk at once. */
const CHUNK = 1 << 20

export interface ExportCounts {
  demonstrations: number
  /** Unsettled second versions of sentences that were left out, as a `.ccg` file cannot mark them. */
  secondVersions: number
}

async function exportTable(store: Store, path: string): Promise<ExportCounts> {
  const { printSentenceTable } = await import('../formats/sentence-table.ts')
  const examples = [...eachExample(store)]
  await writeAtomically(path, printSentenceTable(examples))
  return { demonstrations: examples.length, secondVersions: 0 }
}

async function exportForms(store: Store, path: string): Promise<ExportCounts> {
  const { printSpfExamples: print } = await import('../formats/spf.ts')
  let secondVersions = 0
  const examples = Array.from(eachExample(store), (example) => {
    const settled = withoutSecondVersions(example)
    secondVersions += example.sentences.length - settled.sentences.length
    return settled
  })
  const text = print(examples)
  if (!text) throw new InputError(`${path}: no sentence has a logical form. Annotate some, or export as .jsonl.`)
  await writeAtomically(path, text)
  return { demonstrations: examples.filter((example) => print([example]) !== '').length, secondVersions }
}

async function exportExamples(store: Store, path: string, onProgress: OnProgress): Promise<ExportCounts> {
  const total = countDemonstrations(store).demonstrations
  let demonstrations = 0
  function* chunks(): Generator<string> {
    let chunk = ''
    for (const example of eachExample(store)) {
      onProgress(demonstrations++ / total, 'Exporting')
      chunk += `${exampleLine(example)}\n`
      if (chunk.length < CHUNK) continue
      yield chunk
      chunk = ''
    }
    yield chunk
  }
  await writeAtomically(path, chunks())
  return { demonstrations, secondVersions: 0 }
}

/** By the file's extension. Any other gives an exchange file. */
const EXPORTERS = new Map<string, typeof exportExamples>([
  ['.csv', exportTable],
  ['.ccg', exportForms],
])

export async function exportProject(project: string, path: string, onProgress: OnProgress): Promise<ExportCounts> {
  await checkOutput(path)
  const exporter = EXPORTERS.get(extname(path).toLowerCase()) ?? exportExamples
  return withStore(project, (store) => exporter(store, path, onProgress))
}
