import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type { Example } from '../../src/core/example.ts'
import type { Model, Reading } from '../../src/core/learners/learner.ts'
import { readExamples } from '../../src/formats/index.ts'

export type Prediction = Reading & { id: string }

/** A path in the shared folder beside the checkout. Throws if nothing is there. */
export function sharedPath(...parts: string[]): string {
  const path = resolve(import.meta.dirname, '../../../shared', ...parts)
  if (!existsSync(path)) throw new Error(`${path} is missing: corpus tests need the shared folder beside the checkout.`)
  return path
}

/** For example `dataPath('train-robots/dev.jsonl')`. */
export const dataPath = (...parts: string[]): string => sharedPath('data', ...parts)

export const readCorpus = (...parts: string[]): Promise<Example[]> => readExamples(dataPath(...parts))

export function predictAll(model: Model, examples: Example[]): Prediction[] {
  return examples.flatMap(({ scene, sentences }) =>
    sentences.map(({ id, text }) => ({ id, ...model.read(text, scene) })),
  )
}

/** Percentages from the outside scorer, which shares no code with the product. */
export function scorePredictions(gold: Example[], predictions: Prediction[]): Record<string, number> {
  const folder = mkdtempSync(join(tmpdir(), 'groundwork-score-'))
  try {
    const files = [gold, predictions].map((records, index) => {
      const file = join(folder, `${index}.jsonl`)
      writeFileSync(file, records.map((record) => JSON.stringify(record)).join('\n'))
      return file
    })
    return JSON.parse(execFileSync(process.execPath, [sharedPath('tools/score.mjs'), ...files], { encoding: 'utf8' }))
  } finally {
    rmSync(folder, { recursive: true })
  }
}

export const scoreModel = (model: Model, gold: Example[]): Record<string, number> =>
  scorePredictions(gold, predictAll(model, gold))
