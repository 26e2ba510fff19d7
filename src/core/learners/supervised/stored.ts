import { z } from 'zod'
import { Concepts } from '../../concepts/concepts.ts'
import { conceptSpacesSchema, countSchema } from '../../concepts/schema.ts'
import { checkSaved } from '../refusals.ts'
import { TAGS } from '../../example.ts'
import { Grammar } from './grammar.ts'
import type { Knowledge } from './learn.ts'
import { Lexicon } from './lexicon.ts'
import { packWeights, unpackWeights } from './log-linear.ts'
import { Prior } from './prior.ts'
import { Tally } from './tally.ts'

/** Raise this, and keep reading the old one, whenever a feature's name or hash changes. */
const VERSION = 1

const tallyOf = (outcome: z.ZodType<string>): z.ZodType<[string, [string, number][]][]> =>
  z.array(z.tuple([z.string(), z.array(z.tuple([outcome, countSchema.min(1)]))]))
const tally = tallyOf(z.string())
const weights = z.array(z.int())

const storedSchema = z.object({
  version: z.literal(VERSION),
  spaces: conceptSpacesSchema,
  symbols: z.array(z.tuple([z.string(), z.array(z.string())])),
  aliases: z.array(z.tuple([z.string(), z.string()])),
  tile: z.number(),
  gap: z.number(),
  phrases: tally,
  steps: tally,
  prior: tally,
  order: z.array(z.string()),
  referring: z.array(z.string()),
  tags: tallyOf(z.enum(TAGS)),
  rules: tally,
  tagging: weights,
  attaching: weights,
  ranking: weights,
  calibration: weights,
  sentences: z.object({ used: countSchema, skipped: countSchema }),
})

export function store({ concepts, denotations, parser, ...rest }: Knowledge): z.infer<typeof storedSchema> {
  return {
    version: VERSION,
    spaces: concepts.spaces,
    symbols: [...denotations.symbols],
    aliases: [...denotations.aliases],
    tile: denotations.tile,
    gap: denotations.gap,
    phrases: parser.lexicon.phrases.save(),
    steps: parser.grammar.steps.save(),
    prior: parser.prior.counts.save(),
    order: parser.order,
    referring: parser.referring,
    tags: rest.tags.save(),
    rules: rest.rules.save(),
    tagging: packWeights(parser.tagging),
    attaching: packWeights(parser.attaching),
    ranking: packWeights(rest.ranking),
    calibration: packWeights(rest.calibration),
    sentences: rest.sentences,
  }
}

export function restore(saved: unknown): Knowledge {
  const data = checkSaved('supervised', storedSchema, saved)
  return {
    concepts: new Concepts(data.spaces),
    denotations: { symbols: new Map(data.symbols), aliases: new Map(data.aliases), tile: data.tile, gap: data.gap },
    parser: {
      lexicon: new Lexicon(new Tally(data.phrases)),
      grammar: new Grammar(new Tally(data.steps)),
      prior: new Prior(new Tally(data.prior)),
      order: data.order,
      referring: data.referring,
      tagging: unpackWeights(data.tagging),
      attaching: unpackWeights(data.attaching),
    },
    ranking: unpackWeights(data.ranking),
    calibration: unpackWeights(data.calibration),
    tags: new Tally(data.tags),
    rules: new Tally(data.rules),
    sentences: data.sentences,
  }
}
