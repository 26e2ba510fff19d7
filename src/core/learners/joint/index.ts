import { z } from 'zod'
import { Concepts } from '../../concepts/concepts.ts'
import { InputError } from '../../errors.ts'
import type { Learner, Model } from '../learner.ts'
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
  load(saved) {
    const parsed = savedSchema.safeParse(saved)
    if (parsed.success) return modelOf(parsed.data)
    const [{ path, message }] = parsed.error.issues
    throw new InputError(`The joint model is damaged at ${z.core.toDotPath(path)}: ${message}. Learn it again.`)
  },
}
