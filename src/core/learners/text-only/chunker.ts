/**
 * One level of Ponvert et al.'s chunker: a probabilistic right-linear grammar whose states say that a word
 * begins a chunk, is inside one, or is outside any. A word is emitted given its state and the next.
 */
const [STOP, BEGIN, INSIDE, OUTSIDE] = [0, 1, 2, 3]
const STATES = 4
/** Every step allowed. A chunk has two words or more, and never crosses a stop. */
const STEPS = [
  [STOP, STOP],
  [STOP, BEGIN],
  [STOP, OUTSIDE],
  [BEGIN, INSIDE],
  [INSIDE, STOP],
  [INSIDE, BEGIN],
  [INSIDE, INSIDE],
  [INSIDE, OUTSIDE],
  [OUTSIDE, STOP],
  [OUTSIDE, BEGIN],
  [OUTSIDE, OUTSIDE],
]
const FROM = Int32Array.from(STEPS, ([from]) => from)
const TO = Int32Array.from(STEPS, ([, to]) => to)
/** The steps before this one leave a stop, and the others leave a word. */
const FIRST_WORD_STEP = 3
export const STEP_COUNT = STEPS.length

const SMOOTHING = 0.1
const MAX_ITERATIONS = 100
const TOLERANCE = 1e-4

/** A symbol is a word's number, the vocabulary's size for an unknown word, or this for punctuation. */
export const BOUNDARY = -1

/** P(next state, symbol | state): a row of STEP_COUNT for BOUNDARY, then for each word, then for an unknown word. */
export type Chunker = number[]

const rowOf = (symbol: number): number => (symbol + 1) * STEP_COUNT

function estimate(counts: Float64Array): Chunker {
  const words = counts.length / STEP_COUNT - 1
  const ofStep = new Float64Array(STEP_COUNT)
  const ofState = new Float64Array(STATES)
  counts.forEach((count, cell) => (ofStep[cell % STEP_COUNT] += count))
  ofStep.forEach((count, step) => (ofState[FROM[step]] += count + SMOOTHING))
  return Array.from(counts, (count, cell) => {
    const step = cell % STEP_COUNT
    const transition = (ofStep[step] + SMOOTHING) / ofState[FROM[step]]
    if (step < FIRST_WORD_STEP) return cell < STEP_COUNT ? transition : 0
    return cell < STEP_COUNT ? 0 : (transition * (count + SMOOTHING)) / (ofStep[step] + SMOOTHING * words)
  })
}

/** Scaled forward-backward over text that starts with a boundary. Adds expected counts; gives the log-likelihood. */
function addExpectedCounts(chunker: Chunker, text: Int32Array, counts: Float64Array): number {
  const forward = new Float64Array((text.length + 1) * STATES)
  const scales = new Float64Array(text.length)
  forward[STOP] = 1
  let logLikelihood = 0
  for (let at = 0; at < text.length; at++) {
    const row = rowOf(text[at])
    const next = (at + 1) * STATES
    for (let step = 0; step < STEP_COUNT; step++) {
      const mass = forward[at * STATES + FROM[step]] * chunker[row + step]
      forward[next + TO[step]] += mass
      scales[at] += mass
    }
    for (let state = 0; state < STATES; state++) forward[next + state] /= scales[at]
    logLikelihood += Math.log(scales[at])
  }
  const backward = new Float64Array(forward.length).fill(1, -STATES)
  for (let at = text.length - 1; at >= 0; at--) {
    const row = rowOf(text[at])
    for (let step = 0; step < STEP_COUNT; step++) {
      const onward = (chunker[row + step] * backward[(at + 1) * STATES + TO[step]]) / scales[at]
      backward[at * STATES + FROM[step]] += onward
      counts[row + step] += forward[at * STATES + FROM[step]] * onward
    }
  }
  return logLikelihood
}

/** EM from uniform probabilities. */
export function trainChunker(sentences: number[][], vocabulary: number): Chunker {
  const text = Int32Array.from([BOUNDARY, ...sentences.flatMap((sentence) => [...sentence, BOUNDARY])])
  const counts = new Float64Array(rowOf(vocabulary + 1))
  let chunker = estimate(counts)
  for (let iteration = 0, previous = -Infinity; iteration < MAX_ITERATIONS; iteration++) {
    const logLikelihood = addExpectedCounts(chunker, text, counts.fill(0))
    chunker = estimate(counts)
    if (Math.abs(logLikelihood - previous) < TOLERANCE * text.length) break
    previous = logLikelihood
  }
  return chunker
}

/** By Viterbi: for each symbol, whether it continues the chunk of the one before. */
export function continuesChunk(chunker: Chunker, sentence: number[]): boolean[] {
  let scores = [0, -Infinity, -Infinity, -Infinity]
  const cameFrom = [BOUNDARY, ...sentence].map((symbol) => {
    const next = scores.map(() => -Infinity)
    const from = scores.map(() => STOP)
    for (let step = 0; step < STEP_COUNT; step++) {
      const score = scores[FROM[step]] + Math.log(chunker[rowOf(symbol) + step])
      if (score <= next[TO[step]]) continue
      next[TO[step]] = score
      from[TO[step]] = FROM[step]
    }
    scores = next
    return from
  })
  const continues = sentence.map(() => false)
  for (let at = sentence.length, state = STOP; at > 0; at--) {
    state = cameFrom[at][state]
    continues[at - 1] = state === INSIDE
  }
  return continues
}
