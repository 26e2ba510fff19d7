import { summarise, type Results } from '../../core/experiments/results.ts'
import type { TrialResult } from '../../core/experiments/trial-result.ts'
import type { Store } from '../store/database.ts'
import { getExperiment, listExperiments, shortId, type Experiment } from '../store/experiments.ts'
import { getTrialResults } from '../store/trials.ts'

/** All that is shown or exported of a run. */
export interface Report extends Results {
  experiment: Experiment
  /** One sentence that says how the figures were made. */
  protocol: string
  /** For a finished repeat of a finished run. */
  repetition?: { isExact: boolean; text: string }
}

function protocolOf(experiment: Experiment): string {
  const { name, sentences, testSentences, settings, dataFingerprint, productVersion } = experiment
  const count = (number: number): string => number.toLocaleString('en')
  const parts = [
    `${count(sentences)} sentences`,
    testSentences === undefined ? `${settings.folds} folds` : `${count(testSentences)} test sentences`,
    settings.repeats > 1 && `${settings.repeats} repeats`,
    settings.unseenAsFunction && 'unseen words tagged as function words',
    settings.withoutSuggested && 'accepted suggestions left out',
    settings.withoutHeldOut && 'held-out test set left out',
    `seed ${settings.seed}`,
  ]
  return `${name}: ${parts.filter(Boolean).join(', ')}. Run ${shortId(experiment)}, data ${dataFingerprint.slice(0, 8)}, Groundwork ${productVersion}.`
}

const withoutTimes = (trials: TrialResult[]): string =>
  JSON.stringify(trials.map(({ variants, model }) => [variants, model?.rules, model?.words, model?.conceptScores]))

function checkRepetition(store: Store, experiment: Experiment, trials: TrialResult[]): Report['repetition'] {
  const earlier = listExperiments(store).find(({ id }) => id === experiment.repeatOf)
  if (!earlier || [earlier, experiment].some((run) => run.finishedTrials < run.trials)) return undefined
  const isExact = withoutTimes(trials) === withoutTimes(getTrialResults(store, earlier.id))
  const verdict = isExact
    ? 'Every score is exactly the same.'
    : `The scores differ from that run's, which Groundwork ${earlier.productVersion} made.`
  return { isExact, text: `This repeats run ${shortId(earlier)}. ${verdict}` }
}

/** Of the trials that have finished so far. */
export function reportOn(store: Store, id: string): Report {
  // One transaction, so that the count is of these very trials.
  const [experiment, trials] = store.transaction(
    () => [getExperiment(store, id), getTrialResults(store, id)] as const,
  )()
  const results = summarise(trials, experiment.settings.seed)
  const unfinished = `Unfinished: the scores are from ${trials.length} of ${experiment.trials} trials, so methods and sizes may not share their test sentences.`
  return {
    experiment,
    protocol: protocolOf(experiment),
    repetition: checkRepetition(store, experiment, trials),
    ...results,
    notes: [...(trials.length < experiment.trials ? [unfinished] : []), ...experiment.notes, ...results.notes],
  }
}
