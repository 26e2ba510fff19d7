import { withStore, type Store } from '../store/database.ts'

/** Which project a task works on: its folder. */
export interface InProject {
  project: string
}

/** Makes a task of one use of the store. */
export function inStore<Result, Input = object>(
  work: (store: Store, input: Input) => Result,
): (input: Input & InProject) => Promise<Result> {
  return (input) => withStore(input.project, (store) => work(store, input))
}
