import { join } from 'node:path'

/** Where the page, the preload and the icon are, from any chunk of the main bundle. */
export const PAGE_FOLDER = join(import.meta.dirname, '../renderer')
export const PRELOAD_FILE = join(import.meta.dirname, '../preload/index.cjs')
export const ICON_FILE = join(import.meta.dirname, '../../resources/icon.png')
