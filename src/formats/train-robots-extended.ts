import { InputError } from '../core/errors.ts'
import type { Example, Sentence } from '../core/example.ts'
import { pick, seededRandom, type Random } from '../core/random.ts'
import { nodesOf } from '../core/rcl/elements.ts'
import { parseTree } from '../core/rcl/parse.ts'
import { printTree, type RclNode } from '../core/rcl/tree.ts'
import type { SceneObject } from '../core/scene/scene.ts'
import { shortened } from '../core/text/quote.ts'
import { tagWords, TREEBANK_WORD, treebankWords } from '../core/treebank-words.ts'
import { BLOCK_COLOURS } from './train-robots-layouts.ts'

/** One treebank symbol giving way to another, in the scene and in what is said of it. */
interface Change {
  from: string
  to: string
  words: string[]
  apply(object: SceneObject): SceneObject
}

const RED = String(BLOCK_COLOURS.get('R'))

const reshape = (from: string, to: string, words: string[]): Change => ({
  from,
  to,
  words,
  apply: (object) =>
    object.features?.shape === from ? { ...object, features: { ...object.features, shape: to } } : object,
})

const CHANGES: Change[] = [
  {
    from: 'red',
    to: 'black',
    words: ['black'],
    apply: (object) => (String(object.rgb) === RED ? { ...object, rgb: [0, 0, 0] } : object),
  },
  reshape('prism', 'ball', ['ball', 'sphere']),
  reshape('cube', 'cylinder', ['cylinder']),
]

/** The extended corpus of Alomari et al. 2017: in each scene, each change is made with probability one half. */
export function extendCorpus(examples: Example[], seed: number): Example[] {
  const sentences = examples.flatMap((example) => example.sentences)
  const usual = usualSymbols(sentences)
  if (usual.size === 0) {
    throw new InputError(
      'Only a corpus with aligned trees can be extended. Import Train Robots with its annotation.txt.',
    )
  }
  const random = seededRandom(seed)
  return examples.map((example) => {
    const changes = CHANGES.filter(() => random() < 0.5)
    const { scene } = example
    if (!scene) return example
    const objects = scene.objects.map((object) => changes.reduce((changed, { apply }) => apply(changed), object))
    const reworded = example.sentences.map((sentence) => reword(sentence, changes, usual, random))
    return { ...example, scene: { ...scene, objects }, sentences: reworded }
  })
}

function treeOf({ id, tree }: Sentence): RclNode | undefined {
  try {
    return tree === undefined ? undefined : parseTree(tree)
  } catch (error) {
    throw error instanceof InputError ? new InputError(`Sentence ${shortened(id)}: ${error.message}`) : error
  }
}

/** The symbols of leaves that are aligned to one word, by that word's index. A group of cubes is still cubes. */
function symbolsByWord(tree: RclNode | undefined): Map<number, string> {
  const symbols = new Map<number, string>()
  for (const { value, tokens } of tree ? nodesOf(tree) : []) {
    if (value && tokens && tokens[0] === tokens[1]) symbols.set(tokens[0] - 1, value.replace(/-group$/, ''))
  }
  return symbols
}

/** Each word's commonest symbol. It decides for words that have no leaf of their own, as in "stack of blocks". */
function usualSymbols(sentences: Sentence[]): Map<string, string> {
  const uses = sentences.flatMap((sentence) => {
    const words = treebankWords(sentence.text.toLowerCase())
    return Array.from(symbolsByWord(treeOf(sentence)), ([index, symbol]) => ({ word: words[index], symbol }))
  })
  return new Map(
    Array.from(
      Map.groupBy(uses, ({ word }) => word),
      ([word, ofWord]) => {
        const bySymbol = [...Map.groupBy(ofWord, ({ symbol }) => symbol)].sort((a, b) => b[1].length - a[1].length)
        return [word, bySymbol[0][0]]
      },
    ),
  )
}

/** One word always replaces one word, so alignments hold. */
function reword(sentence: Sentence, changes: Change[], usual: Map<string, string>, random: Random): Sentence {
  const tree = treeOf(sentence)
  const symbols = symbolsByWord(tree)
  const newWords = new Map(changes.map(({ from, words }) => [from, pick(random, words)]))
  let index = 0
  const text = sentence.text.replace(TREEBANK_WORD, (word) => {
    const key = word.toLowerCase()
    const fresh = newWords.get(symbols.get(index++) ?? usual.get(key) ?? usual.get(key.replace(/s$/, '')) ?? '')
    if (!fresh) return word
    const inflected = key.endsWith('s') ? `${fresh}s` : fresh
    if (word === word.toUpperCase()) return inflected.toUpperCase()
    return word[0] === key[0] ? inflected : inflected[0].toUpperCase() + inflected.slice(1)
  })
  if (!tree) return { ...sentence, text, ...(sentence.words && text !== sentence.text && { words: undefined }) }
  for (const node of nodesOf(tree)) node.value = changes.find(({ from }) => from === node.value)?.to ?? node.value
  return { ...sentence, text, tree: printTree(tree), words: tagWords(treebankWords(text), tree) }
}
