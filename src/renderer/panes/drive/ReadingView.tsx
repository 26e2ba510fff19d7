import { CircleHelp, SpellCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Reading, ReadWord } from '../../../core/learners/learner.ts'
import { parseTree } from '../../../core/rcl/parse.ts'
import { Share } from '../../components/Share.tsx'
import { DerivationView } from '../../meaning/DerivationView.tsx'
import { FUNCTION_MEANING, type Glossary } from '../../meaning/glossary.ts'
import { Meaning } from '../../meaning/Meaning.tsx'
import { TreeView } from '../../meaning/TreeView.tsx'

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
      {isMeaningful ? <Meaning meaning={meaning} glossary={glossary} /> : tag !== 'function' && tag}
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
            {words.map((word, index) => (
              <Word key={index} word={word} glossary={glossary} />
            ))}
          </ol>
        </Part>
      )}
      {tree && (
        <Part title="RCL tree">
          <TreeView tree={parseTree(tree)} glossary={glossary} />
        </Part>
      )}
      {logicalForm && (
        <Part title="Logical form">
          <code>{logicalForm}</code>
        </Part>
      )}
      {derivation && (
        <Part title="Derivation">
          <DerivationView derivation={derivation} words={words.map(({ text }) => text)} />
        </Part>
      )}
    </>
  )
}
