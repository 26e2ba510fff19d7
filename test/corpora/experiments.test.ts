import { expect, it } from 'vitest'
import { PRESETS } from '../../src/core/experiments/presets.ts'
import { summarise } from '../../src/core/experiments/results.ts'
import { planTrials, runTrial } from '../../src/core/experiments/trial.ts'
import { readCorpus } from './shared.ts'

it('gives curves that rise with the training size, in one run of the relational preset', async () => {
  const settings = { ...PRESETS.relational.settings, repeats: 1, seed: 1 }
  const results = []
  for (const trial of planTrials({ examples: await readCorpus('gre3d/relational.ccg') }, settings))
    results.push((await runTrial(trial, settings)).result)
  const [{ bySize }] = summarise(results, settings.seed).variants
  expect(bySize.map(({ sentences }) => sentences)).toEqual([...settings.sizes, 567])
  for (const measure of ['precision', 'recall']) {
    const curve = bySize.map(({ scores }) => scores[measure].value)
    expect(curve).toEqual(curve.toSorted((a, b) => a - b))
  }
})
