import { basename, dirname } from 'node:path'
import { InputError } from '../../core/errors.ts'
import { isProject, PROJECT_FILE } from '../../main/store/folder.ts'

/** The folder of the project that DATA names, if it names one and nothing else. */
export function projectIn(data: string[]): string | undefined {
  const folder = basename(data[0]) === PROJECT_FILE ? dirname(data[0]) : data[0]
  return data.length === 1 && isProject(folder) ? folder : undefined
}

export function projectWithSources(data: string[]): string {
  const project = projectIn(data)
  if (project) return project
  throw new InputError(
    `${data.join(', ')}: only a project has sources to choose among. Name one project, or just the files.`,
  )
}

/** For an option that may be given many times. */
export const sourceNames = (name: string, earlier: string[] = []): string[] => [...earlier, name]
