import { join } from 'node:path'

/** Where the build puts the page and the preload, from any chunk of the main bundle. */
export const PAGE_FOLDER = join(import.meta.dirname, '../renderer')
export const PRELOAD_FILE = join(import.meta.dirname, '../preload/index.cjs')
