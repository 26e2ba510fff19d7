import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { sampleExamples } from '../../src/core/simulator/sample.ts'
import { withStore } from '../../src/main/store/database.ts'
import { getExperiment } from '../../src/main/store/experiments.ts'
import { parseLines, scratch } from '../scratch.ts'
import { GROUNDWORK } from './serve.ts'

const sample = sampleExamples(1).filter(({ moves }) => moves)

function evaluator() {
  const files = scratch()
  files.file('data.jsonl', sample.slice(0, 30))
  const argv = (line) => [GROUNDWORK, 'evaluate', ...line.split(' ')]
  const options = { cwd: files.folder, encoding: 'utf8', env: { ...process.env, TMPDIR: files.folder } }
  return {
    ...files,
    start: (line) => spawn(process.execPath, argv(line), { ...options, stdio: 'ignore' }),
    evaluate(line, status = 0) {
      const result = spawnSync(process.execPath, argv(line), options)
      expect(result.status, result.stderr).toBe(status)
      return result
    },
  }
}

it('resumes after kill -9, writes its files, and repeats exactly', async () => {
  const { start, evaluate, at } = evaluator()
  const line = 'data.jsonl --method hungarian,text-only --folds 3 --repeats 2 --sizes 10 --out results --workers 1'
  const child = start(line)
  const finished = async () => (await withStore(at('results'), getExperiment)).finishedTrials
  await expect.poll(finished, { timeout: 60_000, interval: 10 }).toBeGreaterThan(0)
  child.kill('SIGKILL')
  await once(child, 'exit')

  const { stdout, stderr } = evaluate(line)
  expect(stderr).toMatch(/Resuming run \w+: [1-9]\d* of 24 trials/)
  expect(stdout).toMatch(/^Measure +hungarian +text-only \(one-to-one\) +text-only \(many-to-one\)$/m)
  const read = (name) => readFileSync(at('results', name), 'utf8')
  const tags = JSON.parse(read('results.json')).variants[0].scores.tags.value
  expect(stdout).toMatch(new RegExp(`^Tags +${tags.toFixed(1)} \\[`, 'm'))
  expect(read('scores.csv')).toContain(`Tags,${Number(tags.toFixed(4))},`)
  expect(read('scores.tex')).toContain(`Tags & $${tags.toFixed(1)}$`)
  expect(evaluate('results --repeat-run --workers 2').stdout).toContain('Every score is exactly the same.')
})

it('tests ccg on a fixed set with a seed lexicon, and leaves nothing behind', () => {
  const { evaluate, file, folder } = evaluator()
  const phrase = (colour, shape) =>
    `${colour} ${shape}\n(lambda $0:e (and:<t*,t> (${colour}:<e,t> $0) (${shape}:<e,t> $0)))\n\n`
  file(
    'train.ccg',
    ['red', 'blue', 'green'].flatMap((colour) => ['bowl', 'mug'].map((shape) => phrase(colour, shape))).join(''),
  )
  file('test.ccg', phrase('red', 'plate'))
  file('seed.lex', 'plate :- N : (lambda $0:e (plate:<e,t> $0))\n')
  const before = readdirSync(folder)
  const formF1 = (rest) =>
    JSON.parse(evaluate(`train.ccg --test test.ccg --method ccg --json${rest}`).stdout).variants[0].scores.formF1.value
  expect([formF1(''), formF1(' --lexicon seed.lex')]).toEqual([0, 100])
  expect(readdirSync(folder)).toEqual(before)
})

it('lists a kept run, and says why a sentence failed in it', () => {
  const { evaluate, folder } = evaluator()
  const run = (...args) => spawnSync(process.execPath, [GROUNDWORK, ...args], { cwd: folder, encoding: 'utf8' })
  const { variants } = JSON.parse(evaluate('data.jsonl --method hungarian --folds 2 --out results --json').stdout)
  expect(run('runs', 'results').stdout).toMatch(/^\w{8} .* 2 of 2 +hungarian +data\.jsonl$/m)

  const failures = parseLines(run('failures', 'results', '--json').stdout)
  const sentences = sample.slice(0, 30).flatMap((example) => example.sentences)
  expect(100 - (100 * failures.length) / sentences.length).toBeCloseTo(variants[0].scores.execution.value)
  const [{ id, text, reason }] = failures
  const { stdout } = run('failures', 'results', id)
  for (const part of [`1 matching "${id}" failed`, text, reason, '\n  Gold ']) expect(stdout).toContain(part)
  expect(run('failures', 'results', '--method', 'joint')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('It has hungarian.'),
  })
})

it.each([
  ['data.jsonl --folds 99 --out results', /99 folds need 99 groups/],
  ['data.jsonl --method joint,magic', /Allowed choices/],
  ['data.jsonl --test data.jsonl --folds 3', /cannot be used with/],
  ['data.jsonl --out data.jsonl/results', /a file, not a folder/],
  ['. --out .', /part of the data/],
  ['data.jsonl --source data --out results', /only a project has sources/],
  ['data.jsonl --resume', /no run is kept here/],
  ['missing.jsonl --out results', /missing\.jsonl/],
])('refuses %s', (line, message) => {
  const { evaluate, at } = evaluator()
  const { stdout, stderr } = evaluate(line, 1)
  expect(stderr).toMatch(message)
  expect([stdout, existsSync(at('results'))]).toEqual(['', false])
})
