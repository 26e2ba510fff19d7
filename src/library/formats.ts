// `groundwork/formats`, for Node. Every name here is a promise to other programs: see docs/library.md.
import type { Example } from '../core/example.ts'
import { exampleLine } from '../formats/exchange.ts'
import { parseModelFile, printModelFile } from '../formats/model-file.ts'
import { readText } from '../formats/text.ts'
import { checkOutput, writeAtomically } from '../main/output.ts'
import { readData } from '../main/read-data.ts'
import { publicModel, type Model } from './model.ts'

export { readPcd } from '../formats/pcd.ts'

/** Reads a project folder, an exchange file, a Train Robots folder or an SPF `.ccg` file. */
export function readExamples(path: string): Promise<Example[]> {
  return readData(path)
}

/** Writes an exchange file, whole or not at all. */
export async function writeExamples(path: string, examples: Example[]): Promise<void> {
  await checkOutput(path)
  await writeAtomically(
    path,
    examples.map((example) => `${exampleLine(example)}\n`),
  )
}

export async function readModel(path: string): Promise<Model> {
  const { method, seed, model } = await parseModelFile(await readText(path), path)
  return publicModel(method, seed, model)
}

/** Writes the file that `groundwork learn` would, whole or not at all. */
export async function writeModel(path: string, model: Model): Promise<void> {
  const { method, seed, model: saved } = model.save()
  await checkOutput(path)
  await writeAtomically(path, printModelFile({ method, seed, model: { save: () => saved } }))
}
