import { join } from 'node:path'

/** Where the build puts the page and the preload, from any chunk of the main bundle. */
export const PAGE_FOLDER = join(import.meta.dirname, '../renderer')
export const PRELOAD_FILE = join(import.meta.dirname, '../preload/index.cjs')

/** No script but the page's own, and no link to anywhere else. Plotly and three set inline styles. */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "frame-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')
