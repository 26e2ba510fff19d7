import { shuffled, type Random } from '../../random.ts'

const CONTEXT_WORDS = 200
const GRAPH_WORDS = 2000
const WINDOW = [-2, -1, 1, 2]
/** A word seen less often has too thin a context to be linked by it. */
const FEWEST_USES = 5
const LINK_COSINE = 0.7
const MAX_COSINE = 0.99
const MAX_ROUNDS = 50

export interface Link {
  to: number
  weight: number
}

/** Each node takes the label that weighs most among its neighbours, in random order, until none changes. */
export function chineseWhispers(graph: Link[][], random: Random): number[] {
  const labels = [...graph.keys()]
  for (let round = 0, changed = true; changed && round < MAX_ROUNDS; round++) {
    changed = false
    for (const node of shuffled(random, [...graph.keys()])) {
      const votes = new Map<number, number>()
      for (const { to, weight } of graph[node]) votes.set(labels[to], (votes.get(labels[to]) ?? 0) + weight)
      for (const [label, vote] of votes) {
        if (vote <= (votes.get(labels[node]) ?? 0)) continue
        labels[node] = label
        changed = true
      }
    }
  }
  return labels
}

/** A sparse unit vector: how often each frequent word, or the sentence's edge, stands at each place in the window. */
type Context = Map<number, number>

function contextsOf(sentences: number[][], vocabulary: number): Context[] {
  const contexts = Array.from({ length: vocabulary }, (): Context => new Map())
  for (const sentence of sentences) {
    sentence.forEach((word, at) => {
      WINDOW.forEach((step, slot) => {
        const neighbour = sentence[at + step] ?? -1
        if (neighbour >= CONTEXT_WORDS) return
        const feature = (neighbour + 1) * WINDOW.length + slot
        contexts[word].set(feature, (contexts[word].get(feature) ?? 0) + 1)
      })
    })
  }
  for (const context of contexts) {
    const length = Math.hypot(...context.values())
    for (const [feature, count] of context) context.set(feature, count / length)
  }
  return contexts
}

/** Gives a context's cosine with each of these, through an inverted index. */
function cosinesWith(contexts: Context[]): (context: Context) => Float64Array {
  const entries = contexts.flatMap((context, word) =>
    [...context].map(([feature, value]) => ({ word, feature, value })),
  )
  const index = Map.groupBy(entries, ({ feature }) => feature)
  return (context) => {
    const cosines = new Float64Array(contexts.length)
    for (const [feature, own] of context) {
      for (const { word, value } of index.get(feature) ?? []) cosines[word] += own * value
    }
    return cosines
  }
}

/**
 * Biemann's word classes. Words are numbered from the most frequent, and `uses` counts each.
 * Gives each word's cluster, numbered in the order of their most frequent words.
 */
export function clusterWords(sentences: number[][], uses: number[], random: Random): number[] {
  const contexts = contextsOf(sentences, uses.length)
  const frequent = uses.filter((count) => count >= FEWEST_USES).length
  const nodes = contexts.slice(0, Math.min(GRAPH_WORDS, frequent || uses.length))
  const cosinesOf = cosinesWith(nodes)
  const graph = nodes.map((context, word) =>
    Array.from(cosinesOf(context)).flatMap((cosine, to) =>
      to !== word && cosine >= LINK_COSINE ? [{ to, weight: 1 / (1 - Math.min(cosine, MAX_COSINE)) }] : [],
    ),
  )
  const labels = chineseWhispers(graph, random)
  const linked = [...graph.keys()].filter((word) => graph[word].length > 0)
  const numbers = new Map<number, number>()
  return contexts.map((context, word) => {
    const cosines = cosinesOf(context)
    // A word outside the graph joins the linked word that it is most like.
    const guide = graph[word]?.length
      ? word
      : linked.reduce((best, other) => (cosines[other] > cosines[best] ? other : best), linked[0] ?? 0)
    if (!numbers.has(labels[guide])) numbers.set(labels[guide], numbers.size)
    return numbers.get(labels[guide])!
  })
}
