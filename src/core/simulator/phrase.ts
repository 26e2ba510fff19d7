import english from '../../../resources/sample-english.json' with { type: 'json' }
import type { Sentence } from '../example.ts'
import { pick, type Random } from '../random.ts'
import { printTree, type RclNode } from '../rcl/tree.ts'
import { tagWords } from '../treebank-words.ts'

/** A treebank node with the words that say it. A string is function words. */
export type Phrase = string | { label: string; value?: string; wording?: string; parts: Phrase[] }

type Section = Exclude<keyof typeof english, 'about'>

export const node = (label: string, ...parts: Phrase[]): Phrase => ({ label, parts })

/** A leaf that no word stands for. */
export const silent = (label: string, value: string): Phrase => ({ label, value, parts: [] })

export function wordingOf(random: Random, section: Section, entry: string): string {
  return pick(random, (english[section] as Record<string, string[]>)[entry])
}

/** A leaf in one of its wordings, which by default are listed under its own label and value. */
export function spoken(
  random: Random,
  label: string,
  value: string,
  section = label as Section,
  entry = value,
): Phrase {
  return { label, value, wording: wordingOf(random, section, entry), parts: [] }
}

/** The text of some function words and one tree, with the tree aligned to it and the words tagged. */
export function realise(phrases: Phrase[]): Omit<Sentence, 'id'> {
  const words: string[] = []
  const say = (text: string): number => words.push(...text.split(' ').filter(Boolean))

  function visit(phrase: Phrase): RclNode[] {
    if (typeof phrase === 'string') {
      say(phrase)
      return []
    }
    const { label, value, wording, parts } = phrase
    if (wording === undefined) return [{ label, value, children: parts.flatMap(visit) }]
    const [, before = '', aligned, after = ''] = /^(?:\[(.*?)\])?([^[]+)(?:\[(.*)\])?$/.exec(wording)!
    const tokens: [number, number] = [say(before) + 1, say(aligned)]
    say(after)
    return [{ label, value, tokens, children: [] }]
  }

  const [tree] = phrases.flatMap(visit)
  return { text: words.join(' '), generated: true, tree: printTree(tree), words: tagWords(words, tree) }
}
