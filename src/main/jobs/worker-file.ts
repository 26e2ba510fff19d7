import { extname, join } from 'node:path'

/** worker.ts beside this source file, and worker.js beside its chunk in the bundle. */
export const WORKER_FILE = join(import.meta.dirname, `worker${extname(import.meta.filename)}`)
