import type { Example } from '../src/core/example.ts'
import { withStore, type Store } from '../src/main/store/database.ts'
import { eachExample } from '../src/main/store/demonstrations.ts'
import { addCorpora } from '../src/main/store/import.ts'
import { addSentences, getLabelled } from '../src/main/store/labels.ts'
import { listQueue } from '../src/main/store/queue.ts'
import { demonstration, scratch } from './scratch.ts'

export const quiet = () => {}

/** A project that lasts as long as the running test, and short ways to use it. */
export async function labelledProject(examples: object[] = [demonstration('a'), demonstration('b')]) {
  const files = scratch()
  const project = files.at('project')
  const use = <T>(work: (store: Store) => T) => withStore(project, work, { create: true })
  await use((store) => addCorpora(store, [{ name: 'first', kind: 'import', examples: examples as Example[] }]))
  const labelled = (at: number) => use((store) => getLabelled(store, { id: listQueue(store, {})[at] })!)
  const all = () => use((store) => [...eachExample(store)])
  return {
    ...files,
    project,
    use,
    all,
    labelled,
    texts: async () => (await all()).map(({ sentences }) => sentences.map(({ text }) => text)),
    async say(at: number, text: string, author = 'first labeller') {
      const { id } = await labelled(at)
      await use((store) => addSentences(store, { author, sentences: [{ demonstration: id, text }] }))
      return (await labelled(at)).sentenceIds.at(-1)!
    },
  }
}
