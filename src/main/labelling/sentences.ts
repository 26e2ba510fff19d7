import { parse } from 'node:path'
import type { SentenceImport } from '../../core/labelling/reports.ts'
import { readSentenceRows } from '../../formats/sentence-table.ts'
import { withStore } from '../store/database.ts'
import { importSentences, type ImportOptions } from '../store/sentence-import.ts'

export type SentenceFile = { project: string; path: string } & Omit<ImportOptions, 'source'>

export async function importSentenceFile({ project, path, ...options }: SentenceFile): Promise<SentenceImport> {
  const rows = await readSentenceRows(path)
  return withStore(project, (store) => importSentences(store, rows, { ...options, source: parse(path).name }))
}
