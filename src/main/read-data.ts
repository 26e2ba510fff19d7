import { basename, dirname } from 'node:path'
import type { Example } from '../core/example.ts'
import { readExamples } from '../formats/index.ts'
import { isProject, PROJECT_FILE } from './store/folder.ts'

/** The examples of a project, or of any format that can be imported. */
export async function readData(path: string): Promise<Example[]> {
  const folder = basename(path) === PROJECT_FILE ? dirname(path) : path
  if (!isProject(folder)) return readExamples(path)
  const { withStore } = await import('./store/database.ts')
  const { allExamples } = await import('./store/demonstrations.ts')
  return withStore(folder, allExamples)
}
