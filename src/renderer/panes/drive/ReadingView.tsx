import { CircleHelp, SpellCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Reading, ReadWord } from '../../../core/learners/learner.ts'
import { parseTree } from '../../../core/rcl/parse.ts'
import { Share } from '../../components/Share.tsx'
import { DerivationView } from '../../meaning/DerivationView.tsx'
import { Formula } from '../../meaning/Formula.tsx'
import { FUNCTION_MEANING, type Glossary } from '../../meaning/glossary.ts'
import { Meaning } from '../../meaning/Meaning.tsx'
import { TreeView } from '../../meaning/TreeView.tsx'

/** Known words in a row with one meaning, such as "on top of", become one. */
function phrasesOf(words: ReadWord[]): ReadWord[] {
  const isPlain = ({ meaning = FUNCTION_MEANING, unknown, readAs }: ReadWord): boolean =>
    meaning !== FUNCTION_MEANING && !unknown && !readAs
  const phrases: ReadWord[] = []
  for (const word of words) {
    const last = phrases.at(-1)
    if (last && isPlain(last) && isPlain(word) && last.meaning === word.meaning) last.text += ` ${word.text}`
    else phrases.push({ ...word })
  }
  return phrases
}

function Word({ word, glossary }: { word: ReadWord; glossary: Glossary }): ReactNode {
  const { text, tag, meaning = FUNCTION_MEANING, unknown, readAs } = word
  const isMeaningful = meaning !== FUNCTION_MEANING
  const isDoubted = unknown || readAs
  return (
    <li className={isDoubted ? 'doubt' : isMeaningful || tag !== 'function' ? 'meaningful' : 'muted'} title={tag}>
      <bdi>{text}</bdi>
      {isDoubted && (
        <span className="word-doubt row">
          {readAs ? <SpellCheck /> : <CircleHelp />}
          {readAs ? `read as “${readAs}”` : 'unknown word'}
        </span>
      )}
      {isMeaningful ? <Meaning meaning={meaning} glossary={glossary} brief /> : tag !== 'function' && tag}
    </li>
  )
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="stack">
      <h3>{title}</h3>
      {children}
    </section>
  )
}

/** All that a model made of a sentence, with the parts that its method gives. */
export function ReadingView({ reading, glossary }: { reading: Reading; glossary: Glossary }): ReactNode {
  const { confidence, words = [], tree, logicalForm, derivation } = reading
  const texts = words.map(({ text }) => text)
  const isChunked = glossary.method === 'text-only'
  return (
    <>
      {confidence !== undefined && (
        <div className="row">
          <h3>Confidence</h3>
          <Share value={confidence} />
        </div>
      )}
      {words.length > 0 && (
        <Part title="Words">
          <ol className="words" aria-label="Words">
            {(isChunked ? words : phrasesOf(words)).map((word, index) => (
              <Word key={index} word={word} glossary={glossary} />
            ))}
          </ol>
        </Part>
      )}
      {tree && (
        <Part title={isChunked ? 'Chunks' : 'RCL tree'}>
          <TreeView tree={parseTree(tree)} glossary={glossary} words={isChunked ? texts : undefined} />
        </Part>
      )}
      {logicalForm && (
        <Part title="Logical form">
          <Formula text={logicalForm} />
        </Part>
      )}
      {derivation && (
        <Part title="Derivation">
          <DerivationView derivation={derivation} words={texts} />
        </Part>
      )}
    </>
  )
}
