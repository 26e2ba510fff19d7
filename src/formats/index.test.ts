import * as fc from 'fast-check'
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll, describe, expect, it } from 'vitest'
import { InputError } from '../core/errors.ts'
import { sampleExamples } from '../core/simulator/sample.ts'
import { exampleLine } from './exchange.ts'
import { readExamples, readTasks } from './index.ts'

const root = mkdtempSync(join(tmpdir(), 'groundwork-formats-'))
afterAll(() => rmSync(root, { recursive: true }))

function write(name, content) {
  const path = join(root, name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

describe('an exchange file', () => {
  const line =
    '{"id":"a","x":1,"scene":{"table":[1,1],"x":2,"objects":[{"id":"o","x":3,"position":[0.5,0.5,0.1],"size":[0.2,0.2,0.2],' +
    '"features":{"__proto__":"p","hist":[1,2]}}]},"moves":[{"object":"o","held":true,"x":4}],"sentences":[{"id":"1","text":"é","x":5}]}'
  const second = line.replace('"a"', '"b"').replace('"1"', '"2"')
  const read = (content) => readExamples(write('a.jsonl', content))

  it('keeps unknown fields at every level', async () => expect((await read(line)).map(exampleLine)).toEqual([line]))

  it('gives back the sample', async () => {
    const sample = sampleExamples(1)
    expect(await read(sample.map(exampleLine).join('\n'))).toEqual(sample)
  })

  it.each([`\uFEFF${line}\r\n\r\n`, `${line}\n${line}`, line.replace('"x":1', '"x":1,"group":null,"targets":null')])(
    'reads the same with a mark, a repeat or nulls (%#)',
    async (content) => expect(await read(content)).toEqual([JSON.parse(line)]),
  )

  it.each([
    ['"object":"o"', '"object":"z"', 'moves[0].object is "z", but must be the id of an object in the scene'],
    ['0.5,0.5', 'NaN,0.5', 'NaN is not a usable number'],
    ['0.5,0.5', '1e999,0.5', 'scene.objects[0].position[0] is Infinity, but must be a finite number'],
    ['[0.2,', '[0,', 'scene.objects[0].size[0] is 0, but must be a length'],
    [',"held":true', '', 'moves[0] is {"object":"o","x":4}, but must have either'],
    [
      '[1,2]',
      '[1,2,3]',
      'the feature "hist" of object "o" is a list of length 3, but on line 1 it is a list of length 2',
    ],
    ['"p"', '7', 'scene.objects[0].features'],
    ['"b"', '"a"', 'the id "a" names another example on line 1'],
    ['"x":2', '"gripper":{"position":[0,0,1],"holding":"z"}', 'scene.gripper.holding is "z"'],
    ['"scene"', '"seen"', 'scene is missing'],
  ])('names the line where %s becomes %s', async (from, to, message) => {
    await expect(read(`${line}\n${second.replace(from, to)}`)).rejects.toThrow(`a.jsonl, line 2: ${message}`)
  })

  it('says that it is cut short wherever it is cut', async () => {
    for (let length = 2; length < line.length; length++) {
      await expect(read(line.slice(0, length))).rejects.toThrow('line 1: the example is cut short')
    }
  })

  it('fails only with an InputError, whatever stands in for a value', async () => {
    const values = [...line.matchAll(/(?<=:)(?:"\w+"|\d|true|\[[\d.,]+\])/g)]
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...values), fc.json(), async (value, json) => {
        const content = line.slice(0, value.index) + json + line.slice(value.index + value[0].length)
        return read(content).then(
          ({ length }) => length === 1,
          (error) => error instanceof InputError,
        )
      }),
      { seed: 1, numRuns: 300 },
    )
  })

  it('is refused if empty, missing, not UTF-8 or past a limit', async () => {
    await expect(read('\n')).rejects.toThrow('no examples')
    await expect(readExamples(join(root, 'absent.jsonl'))).rejects.toThrow('no such file')
    await expect(read(Buffer.from(line, 'latin1'))).rejects.toThrow('UTF-8')
    const crowded = JSON.parse(line)
    crowded.scene.objects = Array.from({ length: 1001 }, (_, id) => ({ ...crowded.scene.objects[0], id: `${id}` }))
    await expect(read(JSON.stringify(crowded))).rejects.toThrow('at most 1000 objects')
    truncateSync(write('huge.jsonl', ''), 501e6)
    await expect(readExamples(join(root, 'huge.jsonl'))).rejects.toThrow('at most 500 MB')
  })

  it('gives tasks whatever is wrong with its answers, but not if two sentences share an id', async () => {
    const broken = line.replace('"object":"o"', '"object":7').replace('"x":5', '"words":"?"')
    const [task] = await readTasks(write('t.jsonl', broken))
    expect([task.moves, task.sentences]).toEqual([undefined, [{ id: '1', text: 'é' }]])
    await expect(readTasks(write('t.jsonl', `${line}\n${line.replace('"a"', '"b"')}`))).rejects.toThrow(
      'also on line 1',
    )
  })
})

describe('a Train Robots folder', () => {
  const files = {
    'commands.txt': '1\t1\tLift it, please\r\n2\t2\tdrop it\r\n',
    'configuration.txt': '1 1\r\n0 0 4 O\r\n1 2 0 R 1\r\n\r\n1 2\r\n1 2 4 C\r\n1 2 4 R 1\r\n',
    'annotation.txt': '1\trcl\t(event: (action: take (token: 1)))\r\n',
  }
  function folder(name, changes = {}) {
    for (const [file, text] of Object.entries({ ...files, ...changes }))
      if (text !== null) write(`${name}/${file}`, text)
    return join(root, name)
  }

  it('gives scenes, moves and tags', async () => {
    const [lift, drop] = await readExamples(folder('plain'))
    expect(lift.moves).toEqual([{ object: 'o0', held: true }])
    expect(lift.sentences[0].words.map(({ text, tag }) => `${text}/${tag}`).join(' ')).toBe(
      'lift/action it/function ,/function please/function',
    )
    expect([drop.scene.gripper.holding, drop.moves[0].to]).toEqual(['o0', [0.075, 0.125, 0.025]])
  })

  it('reads the same from its parent, from a file in it, and after a spreadsheet has quoted it', async () => {
    const expected = await readExamples(folder('parent/only'))
    const quoted = folder('quoted', { 'commands.txt': '1\t1\t"Lift it, please"\n"2"\t"2"\t"drop it"\t\n' })
    for (const path of [join(root, 'parent'), join(root, 'parent/only/commands.txt'), quoted]) {
      expect(await readExamples(path)).toEqual(expected)
    }
    folder('parent/other')
    await expect(readExamples(join(root, 'parent'))).rejects.toThrow('several corpora')
  })

  it('needs no annotation', async () => {
    const [lift] = await readExamples(folder('bare', { 'annotation.txt': null }))
    expect(lift.sentences).toEqual([{ id: '1', text: 'Lift it, please' }])
  })

  it.each([
    ['commands.txt', '1\t9\tgo', 'line 1: scene 9 needs layout 2 1'],
    ['commands.txt', '1\t1\tgo\n1\t1\tstop', 'line 2: the id 1 is also on line 1'],
    ['commands.txt', 'id\tscene\ttext', 'line 1: "id\\tscene\\ttext" is not'],
    ['annotation.txt', '1\trcl\t(event: (action', 'line 1: RCL tree'],
    ['annotation.txt', '1\trcl\t(action: take (token: 9))', 'line 1: (token: 9 9) is outside'],
    ['configuration.txt', files['configuration.txt'].slice(0, -4), 'line 7: a block must be'],
    ['configuration.txt', files['configuration.txt'].slice(0, -11), 'line 5: this layout must differ'],
  ])('names the line of a fault in %s (%#)', async (file, text, message) => {
    await expect(readExamples(folder('bad', { [file]: text }))).rejects.toThrow(`${file}, ${message}`)
  })
})

it('reads an SPF file', async () => {
  const [example] = await readExamples(write('a.ccg', 'bowls\n(lambda $0:e (bowl:<e,t> $0))\n'))
  expect(example.sentences[0]).toMatchObject({ text: 'bowls', logicalForm: '(lambda $0:e (bowl:<e,t> $0))' })
})
