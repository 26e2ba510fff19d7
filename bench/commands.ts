// Times the built commands on Train Robots, and on ten copies of it. Name methods to time others than joint.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Example } from '../src/core/example.ts'
import { exampleLine } from '../src/formats/exchange.ts'
import { readExamples } from '../src/formats/index.ts'

const GROUNDWORK = join(import.meta.dirname, '../bin/groundwork.js')
const CORPUS = join(import.meta.dirname, '../../shared/data/train-robots/semeval')
const REPORT_USAGE = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())))`

const methods = process.argv.length > 2 ? process.argv.slice(2) : ['joint']
const folder = mkdtempSync(join(tmpdir(), 'groundwork-bench-'))
const rows: Record<string, Record<string, number>> = {}

function measure(name: string, ...args: string[]): void {
  const start = performance.now()
  const { status, stderr, output } = spawnSync(process.execPath, ['--import', REPORT_USAGE, GROUNDWORK, ...args], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  })
  if (status !== 0) throw new Error(`${name} failed: ${stderr}`)
  const usage: NodeJS.ResourceUsage = JSON.parse(String(output[3]))
  rows[name] = {
    'wall s': Math.round((performance.now() - start) / 10) / 100,
    'processor s': Math.round((usage.userCPUTime + usage.systemCPUTime) / 1e4) / 100,
    'peak MB': Math.round(usage.maxRSS / 1024),
  }
}

/** Each copy has its own ids. */
function copiesOf(examples: Example[], copies: number): Example[] {
  return Array.from({ length: copies }, (_, copy) =>
    examples.map((example) => ({
      ...example,
      id: `${copy}-${example.id}`,
      sentences: example.sentences.map((sentence) => ({ ...sentence, id: `${copy}-${sentence.id}` })),
    })),
  ).flat()
}

try {
  measure('start-up', '--version')
  measure('import, Train Robots folder', 'import', CORPUS, '--project', 'folder')
  const corpus = await readExamples(CORPUS)
  for (const copies of [1, 10]) {
    const examples = copiesOf(corpus, copies)
    const size = `${examples.flatMap(({ sentences }) => sentences).length} commands`
    const project = `project-${copies}`
    writeFileSync(join(folder, 'data.jsonl'), examples.map(exampleLine).join('\n'))
    measure(`import, ${size}`, 'import', 'data.jsonl', '--project', project)
    measure(`import again, ${size}`, 'import', 'data.jsonl', '--project', project)
    measure(`export, ${size}`, 'export', '--project', project, '--out', 'export.jsonl')
    for (const method of methods) {
      measure(`learn ${method}, ${size}`, 'learn', project, '--method', method, '--out', 'model.json')
      measure(`predict ${method}, ${size}`, 'predict', 'model.json', 'data.jsonl')
    }
  }
} finally {
  console.table(rows)
  rmSync(folder, { recursive: true })
}
