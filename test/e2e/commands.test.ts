import Database from 'better-sqlite3'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { sampleExamples } from '../../src/core/simulator/sample.ts'
import { demonstration, jsonLines, parseLines, scratch } from '../scratch.ts'
import { GROUNDWORK, startServe } from './serve.ts'

const sample = sampleExamples(1).slice(0, 20)

/** Runs commands in a folder of their own that holds data.jsonl. */
function shell() {
  const files = scratch()
  files.file('data.jsonl', sample)
  const argv = (line) => [GROUNDWORK, ...line.split(' ')]
  const attempt = (line) => spawnSync(process.execPath, argv(line), { cwd: files.folder, encoding: 'utf8' })
  return {
    ...files,
    read: (name) => readFileSync(files.at(name), 'utf8'),
    start: (line) => spawn(process.execPath, argv(line), { cwd: files.folder }),
    run(line) {
      const result = attempt(line)
      expect(result.status, result.stderr).toBe(0)
      return result
    },
    /** Expects a failure that prints no result and no stack trace, and leaves no new file. */
    refusal(line) {
      const before = readdirSync(files.folder)
      const { status, stdout, stderr } = attempt(line)
      expect([status, stdout]).toEqual([1, ''])
      expect(stderr).not.toMatch(/^\s+at /m)
      expect(readdirSync(files.folder)).toEqual(before)
      return stderr
    },
  }
}

it('gives its version, and help for every command', () => {
  const { run } = shell()
  expect(run('--version').stdout).toMatch(/^\d+\.\d+\.\d+\n$/)
  for (const command of ['learn', 'predict', 'import', 'export', 'serve'])
    expect(run(`${command} --help`).stdout).toContain(`Usage: groundwork ${command}`)
})

it('exports what it imported, adds nothing twice, and learns the same from the project as from the file', () => {
  const { run, read, file } = shell()
  const examples = sample.map((example) => ({ note: { by: 'lab' }, ...example }))
  file('data.jsonl', examples)
  expect(run('import data.jsonl --project new/p')).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('Added 20'),
  })
  expect(run('import data.jsonl --project new/p').stderr).toContain('Added 0')
  run('export --project new/p --out back.jsonl')
  expect(read('back.jsonl')).toBe(jsonLines(examples))
  expect(run('learn data.jsonl --out a.json')).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(/%.*Learned/s),
  })
  run('learn new/p --out b.json')
  expect(read('b.json')).toBe(read('a.json'))
})

it('says what it left out, learns from one source of a project, and prints the words', () => {
  const { run, refusal, file } = shell()
  file('more.jsonl', [demonstration('more', 'take it'), { ...demonstration('kept back'), heldOut: true }])
  run('import data.jsonl more.jsonl --project p')
  expect(run('learn p --source more --method text-only --out m.json').stderr).toMatch(
    /Learned from 1 sentence [^]*Left out 1 sentence held out for testing/,
  )
  expect(run('lexicon m.json').stdout).toMatch(
    /^\uFEFFword,meaning,name,probability,count\r\n[^]*^it,cluster-\d+,,1,1$/m,
  )
  expect(refusal('lexicon m.json --as types')).toContain('--method ccg')
  expect(refusal('learn p --source less --out m.json')).toContain('Its sources are "data", "more".')
})

it('takes two imports into one new project at once', async () => {
  const { start, run, file } = shell()
  file('more.jsonl', [demonstration('more')])
  const imports = ['data', 'more'].map((name) => once(start(`import ${name}.jsonl --project p`), 'exit'))
  expect((await Promise.all(imports)).map(([code]) => code)).toEqual([0, 0])
  expect(run('export --project p --out all.jsonl').stderr).toContain('21 demonstrations')
})

it('adds demonstrations to a joint model, and to no other', () => {
  const { run, refusal, file, read } = shell()
  file('more.jsonl', [{ ...sample[0], sentences: [{ id: 'new', text: `kindly ${sample[0].sentences[0].text}` }] }])
  run('learn data.jsonl --out model.json')
  expect(read('model.json')).not.toContain('kindly')
  run('learn more.jsonl --update model.json --out model.json')
  expect(read('model.json')).toContain('kindly')
  run('learn data.jsonl --method text-only --out other.json')
  expect(refusal('learn more.jsonl --update other.json --out new.json')).toMatch(/other.json: a text-only model cannot/)
})

it('imports the extended corpus by seed', () => {
  const { run, read } = shell()
  const [first, again, other] = [7, 7, 8].map((seed, index) => {
    run(`import data.jsonl --project p${index} --extend ${seed}`)
    run(`export --project p${index} --out out.jsonl`)
    return read('out.jsonl')
  })
  expect(again).toBe(first)
  expect(other).not.toBe(first)
})

describe('predict', () => {
  it("prints a line for each sentence, with the contract's fields only, whatever answers the tasks hold", () => {
    const { run, file } = shell()
    run('learn data.jsonl --out m.json')
    const tasks = [{ id: 'no scene', sentences: [{ id: 'lost', text: 'take it' }] }, ...sample]
    file('tasks.jsonl', tasks)
    file(
      'wrong.jsonl',
      tasks.map((task) => ({ ...task, moves: [{ object: 'absent' }], targets: 5 })),
    )
    const { stdout } = run('predict m.json tasks.jsonl')
    expect(run('predict m.json wrong.jsonl').stdout).toBe(stdout)

    const predictions = parseLines(stdout)
    expect(predictions.map(({ id }) => id)).toEqual(tasks.flatMap(({ sentences }) => sentences.map(({ id }) => id)))
    expect(predictions[0].problem).toBeTypeOf('string')
    expect(new Set(predictions.flatMap(Object.keys))).toEqual(
      new Set(['id', 'problem', 'moves', 'confidence', 'tree', 'words']),
    )
  })

  it('ends quietly when its reader does', async () => {
    const { run, start } = shell()
    run('learn data.jsonl --out m.json --method text-only')
    const child = start('predict m.json data.jsonl')
    child.stdout.destroy()
    const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')])
    expect(code).toBe(0)
    expect(stderr.join('')).not.toMatch(/EPIPE|error/i)
  })
})

describe('bad input', () => {
  const good = jsonLines([demonstration('1')])
  const second = JSON.stringify(demonstration('2'))

  it.each([
    ['a truncated file', good + second.slice(0, 60), /bad\.jsonl, line 2: .*cut short/],
    ['an unknown object id', good + second.replace('"object":"o0"', '"object":"o9"'), /bad\.jsonl, line 2: .*o9/],
    ['NaN', good + second.replace('0.025', 'NaN'), /bad\.jsonl, line 2: .*NaN/],
    ['an empty corpus', '\n', /bad\.jsonl: .*no examples/],
  ])('gets one message and changes nothing: %s', (_, text, message) => {
    const { refusal, file } = shell()
    file('bad.jsonl', text)
    for (const line of ['learn bad.jsonl --out m.json', 'import data.jsonl bad.jsonl --project p']) {
      const stderr = refusal(line)
      expect(stderr).toMatch(message)
      expect(stderr.trim().split('\n')).toHaveLength(1)
    }
  })

  it('refuses a model or a project from a newer version', () => {
    const { run, refusal, file, read, at } = shell()
    run('learn data.jsonl --out m.json --method text-only')
    file('m.json', read('m.json').replace('"version":1', '"version":99'))
    expect(refusal('predict m.json data.jsonl')).toMatch(/m\.json: .*newer.*Update/)

    run('import data.jsonl --project p')
    new Database(at('p/project.sqlite')).exec('PRAGMA user_version = 99').close()
    const before = readFileSync(at('p/project.sqlite'))
    for (const line of [
      'import data.jsonl --project p',
      'export --project p --out o',
      'learn p --out o',
      'serve --project p',
    ])
      expect(refusal(line)).toMatch(/project\.sqlite: .*newer.*Update/)
    expect(readFileSync(at('p/project.sqlite')).equals(before)).toBe(true)
  })

  it.each([
    ['learn none.jsonl --out m', /none\.jsonl: there is no such file/],
    ['learn data.jsonl --out data.jsonl', /would destroy/],
    ['learn data.jsonl --out .', /is a folder/],
    ['learn data.jsonl --out data.jsonl/m', /^error: data\.jsonl\/m: .*not a folder/],
    ['learn data.jsonl --out m --method magic', /joint, hungarian/],
    ['learn data.jsonl --out m --seed 1.5', /whole number/],
    ['learn data.jsonl --out m --lexicon data.jsonl', /--method ccg/],
    ['learn data.jsonl --out m --method ccg', /^error: data\.jsonl: /m],
    ['predict data.jsonl data.jsonl', /not a Groundwork model/],
    ['import data.jsonl --project data.jsonl', /not a folder/],
    ['export --project none --out o', /not a project/],
  ])('explains: %s', (line, message) => expect(shell().refusal(line)).toMatch(message))
})

it('serves the built page at the address that it prints, and makes no folder until asked', async () => {
  const { url, projects, stop } = await startServe()
  try {
    expect(await (await fetch(url)).text()).toContain('<script type="module"')
    expect((await fetch(new URL('/', url))).status).toBe(403)
    expect(existsSync(projects)).toBe(false)
  } finally {
    await stop()
  }
})
