import type { ReactNode } from 'react'
import type { RclNode } from '../../core/rcl/tree.ts'
import type { Glossary } from './glossary.ts'
import { Meaning } from './Meaning.tsx'

interface Props {
  tree: RclNode
  glossary: Glossary
  /** Given the sentence's words, aligned leaves show those in place of their meanings. */
  words?: string[]
}

function Node({ tree: { label, value, children, tokens }, glossary, words }: Props): ReactNode {
  return (
    <li>
      {value === undefined ? (
        <span className="tree-branch">{label}</span>
      ) : words && tokens ? (
        <bdi className="tree-leaf">{words.slice(tokens[0] - 1, tokens[1]).join(' ')}</bdi>
      ) : (
        <span className="tree-leaf">
          <span className="muted">{label}</span>
          <Meaning meaning={value} glossary={glossary} brief />
        </span>
      )}
      {children.length > 0 && (
        <ul>
          {children.map((child, index) => (
            <Node key={index} tree={child} glossary={glossary} words={words} />
          ))}
        </ul>
      )}
    </li>
  )
}

export function TreeView(props: Props): ReactNode {
  return (
    <ul className="tree scroll" aria-label="RCL tree" tabIndex={0}>
      <Node {...props} />
    </ul>
  )
}
