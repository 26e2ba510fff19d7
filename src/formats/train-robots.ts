import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { InputError } from '../core/errors.ts'
import type { Example, Sentence } from '../core/example.ts'
import { parseTree } from '../core/rcl/parse.ts'
import { shortened } from '../core/text/quote.ts'
import { tagWords, treebankWords } from '../core/treebank-words.ts'
import { quote, readLines, type Line } from './text.ts'
import { demonstration, layoutName, readLayouts, type Layout } from './train-robots-layouts.ts'

const COMMANDS = 'commands.txt'
const CONFIGURATION = 'configuration.txt'
const ANNOTATION = 'annotation.txt'
const SCENES_PER_GROUP = 8

const isCorpus = (folder: string): boolean => [COMMANDS, CONFIGURATION].some((name) => existsSync(join(folder, name)))

export function isTrainRobotsFile(path: string): boolean {
  return [COMMANDS, CONFIGURATION, ANNOTATION].includes(basename(path))
}

/** The corpus that a path means: the folder itself, the one folder in it that is a corpus, or the folder of a file. */
function findCorpus(path: string): string {
  if (isTrainRobotsFile(path)) return dirname(path)
  if (isCorpus(path)) return path
  const inside = readdirSync(path).filter((name) => isCorpus(join(path, name)))
  if (inside.length === 1) return join(path, inside[0])
  throw new InputError(
    inside.length === 0
      ? `${path}: this folder has no ${COMMANDS}. Name a Train Robots folder, or a .jsonl or .ccg file.`
      : `${path}: this folder holds several corpora (${inside.join(', ')}). Name one of them.`,
  )
}

export async function readTrainRobots(path: string, asTasks = false): Promise<Example[]> {
  const folder = findCorpus(path)
  const commands = await readRows(
    join(folder, COMMANDS),
    /^(\d+)\s+(\d+)\s+(.+)$/s,
    'a whole-number id, a scene number and a command',
  )
  const layouts = await readLayouts(join(folder, CONFIGURATION))
  const isAnnotated = !asTasks && existsSync(join(folder, ANNOTATION))
  const trees = isAnnotated
    ? await readRows(join(folder, ANNOTATION), /^(\d+)\s+(rcl)\s+(.+)$/s, 'a whole-number id, "rcl" and a tree')
    : undefined
  const examples = new Map<number, Example>()
  for (const [id, { kind, text, line }] of commands) {
    const scene = Number(kind)
    const example = examples.get(scene) ?? sceneExample(scene, layouts, line)
    examples.set(scene, example)
    const tree = trees?.get(id)
    example.sentences.push(tree ? annotated({ id, text }, tree) : { id, text })
    if (asTasks) delete example.moves
  }
  return [...examples.values()]
}

interface Row {
  kind: string
  text: string
  line: Line
}

/** A spreadsheet puts quotes round a cell when it saves it. */
function unquoted(cell: string): string {
  const inside = /^"(.*)"$/s.exec(cell)?.[1]
  return inside === undefined || inside.replaceAll('""', '').includes('"') ? cell : inside.replaceAll('""', '"')
}

/** Rows of three columns, by the id in the first. */
async function readRows(path: string, pattern: RegExp, columns: string): Promise<Map<string, Row>> {
  const rows = new Map<string, Row>()
  for (const line of await readLines(path)) {
    const [, id, kind, text] = pattern.exec(line.text.split('\t').map(unquoted).join('\t')) ?? []
    if (!id) throw line.fault(`${quote(line.text)} is not ${columns}, parted by tabs. Mend or remove it.`)
    if (text.includes('\t')) throw line.fault('there are more than three columns. Remove the others.')
    const earlier = rows.get(id)
    if (earlier && (earlier.kind !== kind || earlier.text !== text)) {
      throw line.fault(
        `the id ${shortened(id)} is also on line ${earlier.line.number}, with other content. Rename one.`,
      )
    }
    rows.set(id, { kind, text, line })
  }
  return rows
}

/** Scenes go in pairs: from a group's first image to one of its others, then back. */
function sceneExample(scene: number, layouts: Map<string, Layout>, line: Line): Example {
  const group = Math.floor((scene - 1) / SCENES_PER_GROUP) + 1
  const step = (scene - 1) % SCENES_PER_GROUP
  const [first, other] = [1, Math.floor(step / 2) + 2].map((image) => {
    const layout = layouts.get(layoutName(group, image))
    if (layout) return layout
    throw line.fault(
      `scene ${scene} needs layout ${layoutName(group, image)}, which ${CONFIGURATION} lacks. Correct the number, or copy that file again.`,
    )
  })
  const shown = step % 2 === 0 ? demonstration(first, other) : demonstration(other, first)
  return { id: `scene-${scene}`, group: `group-${group}`, ...shown, sentences: [] }
}

function annotated(sentence: Sentence, { text: tree, line }: Row): Sentence {
  try {
    return { ...sentence, tree, words: tagWords(treebankWords(sentence.text), parseTree(tree)) }
  } catch (error) {
    throw error instanceof InputError ? line.fault(error.message) : error
  }
}
