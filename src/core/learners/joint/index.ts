import { Concepts } from '../../concepts/concepts.ts'
import type { Learner, Model } from '../learner.ts'
import { checkSaved } from '../refusals.ts'
import { Reader } from './reading/read.ts'
import { reportOf } from './report.ts'
import { restore, save, savedSchema, type Saved } from './saved.ts'
import { train } from './training/train.ts'
import { updated } from './training/update.ts'

/** A model is always made from its saved form, so that it reads the same before and after it is stored. */
function modelOf(saved: Saved): Model {
  const grammar = restore(saved, new Concepts(saved.spaces))
  const reader = new Reader(grammar)
  return {
    read: (text, scene) => reader.read(text, scene),
    report: () => reportOf(grammar),
    save: () => saved,
    update: (examples) => modelOf(save(updated(saved, examples))),
  }
}

export const joint: Learner = {
  learn: (examples, options) => modelOf(save(train(examples, options))),
  load: (saved) => modelOf(checkSaved('joint', savedSchema, saved)),
}
