import type { Backend } from '../backend.ts'
import type { Call } from './call.ts'
import { AREAS, type Api } from './index.ts'

/** The page's API for a caller in this process, guarded by the same schemas. */
export function directApi(backend: Backend): Api {
  const callable = ([name, { schema, handle }]: [string, Call<unknown, unknown>]): [string, unknown] => [
    name,
    async (input = {}) => handle(schema.parse(input) as never),
  ]
  const areas = Object.entries(AREAS).map(([area, make]) => [
    area,
    Object.fromEntries(Object.entries(make(backend)).map(callable)),
  ])
  return Object.fromEntries(areas)
}
