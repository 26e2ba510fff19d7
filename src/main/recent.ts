import { readFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { writeAtomically } from './output.ts'
import { isProject } from './store/folder.ts'

const FILE = '.recent.json'
const KEPT = 10

export interface RecentProject {
  path: string
  name: string
  /** ISO 8601. */
  openedAt: string
}

const recentSchema = z.array(z.object({ path: z.string(), name: z.string(), openedAt: z.string() }))

// The list is a convenience: a failure to read or write it never keeps a project from opening.

function readAll(projectsFolder: string): Promise<RecentProject[]> {
  return readFile(join(projectsFolder, FILE), 'utf8')
    .then((text) => recentSchema.parse(JSON.parse(text)))
    .catch(() => [])
}

export async function readRecent(projectsFolder: string): Promise<RecentProject[]> {
  return (await readAll(projectsFolder)).filter(({ path }) => isProject(path))
}

export async function addRecent(projectsFolder: string, path: string): Promise<void> {
  const others = (await readAll(projectsFolder)).filter((recent) => recent.path !== path)
  const list = [{ path, name: basename(path), openedAt: new Date().toISOString() }, ...others].slice(0, KEPT)
  await writeAtomically(join(projectsFolder, FILE), JSON.stringify(list)).catch(() => {})
}
