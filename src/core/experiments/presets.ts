import type { Settings } from './settings.ts'

export const LIMITS = { folds: 100, repeats: 100, sizes: 30, size: 10_000_000, trials: 10_000 }

export const DEFAULT_SETTINGS: Omit<Settings, 'seed'> = {
  methods: ['joint'],
  folds: 4,
  repeats: 1,
  sizes: [],
  unseenAsFunction: false,
}

export const PRESETS = {
  alomari: {
    title: 'Alomari et al. 2017',
    summary: 'Four folds, all four methods, and unseen words tagged as function words',
    settings: {
      ...DEFAULT_SETTINGS,
      methods: ['joint', 'hungarian', 'supervised', 'text-only'],
      unseenAsFunction: true,
    },
  },
  relational: {
    title: 'Relational vocabulary',
    summary: 'Precision and recall of ccg against training size: 10 folds, 5 repeats',
    settings: { ...DEFAULT_SETTINGS, methods: ['ccg'], folds: 10, repeats: 5, sizes: [25, 50, 100, 150, 300] },
  },
} satisfies Record<string, { title: string; summary: string; settings: typeof DEFAULT_SETTINGS }>

export type PresetName = keyof typeof PRESETS
