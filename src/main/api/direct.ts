import type { Backend } from '../backend.ts'
import { invoke, type Call } from './call.ts'
import { AREAS, type Api } from './index.ts'

/** The page's API for a caller in this process, guarded by the same schemas. */
export function directApi(backend: Backend): Api {
  const callable = ([name, call]: [string, Call<unknown, unknown>]): [string, unknown] => [
    name,
    (input: unknown) => invoke(call, input),
  ]
  const areas = Object.entries(AREAS).map(([area, make]) => [
    area,
    Object.fromEntries(Object.entries(make(backend)).map(callable)),
  ])
  return Object.fromEntries(areas)
}
