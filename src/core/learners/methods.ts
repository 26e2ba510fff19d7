import type { Learner } from './learner.ts'

export interface Method {
  summary: string
  /** Loaded on first use, so that a command pays only for the method that it runs. */
  learner: () => Promise<Learner>
}

export const METHODS = {
  joint: {
    summary: 'Our learner: scenes, moves or targets, and raw text',
    learner: async () => (await import('./joint/index.ts')).joint,
  },
  hungarian: {
    summary: 'Alomari et al. 2017 as published',
    learner: async () => (await import('./hungarian/index.ts')).hungarian,
  },
  supervised: {
    summary: 'The upper baseline: needs annotated trees and word tags',
    learner: async () => (await import('./supervised/index.ts')).supervised,
  },
  'text-only': {
    summary: 'The lower baseline: raw text alone',
    learner: async () => (await import('./text-only/index.ts')).textOnly,
  },
  ccg: {
    summary: 'A CCG parser for relational language: logical forms, targets or both',
    learner: async () => (await import('./ccg/index.ts')).ccg,
  },
} satisfies Record<string, Method>

export type MethodName = keyof typeof METHODS

export const METHOD_NAMES = Object.keys(METHODS) as MethodName[]
