import { execFileSync } from 'node:child_process'
import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, it } from 'vitest'
import { GROUNDWORK } from './serve.ts'

const ROOT = join(import.meta.dirname, '../..')
const read = (page: string) => readFileSync(join(ROOT, page), 'utf8')
const found = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), ([, part]) => part)

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  found(read(page).toLowerCase(), /^#+ (.+)$/gm).map((title) => title.replace(/[^\w -]/g, '').replaceAll(' ', '-'))

it('has no link to a missing file or heading', () => {
  const links = globSync(['*.md', 'docs/**/*.md'], { cwd: ROOT }).flatMap((page) =>
    found(read(page), /\]\((?!https?:)([^\s)]+)\)/g).map((link) => ({ page, link })),
  )
  const broken = links.filter(({ page, link }) => {
    const [path, anchor] = link.split('#')
    const target = path ? join(dirname(page), path) : page
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor))
  })
  expect(links.length).toBeGreaterThan(50)
  expect(broken).toEqual([])
})

it('describes every subcommand', () => {
  const help = execFileSync(process.execPath, [GROUNDWORK, '--help'], { encoding: 'utf8' })
  const described = found(read('docs/commands.md'), /^(?: {4}groundwork |\| `)([a-z-]+)/gm)
  expect(found(help, /^ {2}([a-z][a-z-]*) /gm).filter((name) => !described.includes(name))).toEqual(['help'])
  expect(help).toContain('\n  learn ')
})
