export * from './core.ts'
export * from './formats.ts'
