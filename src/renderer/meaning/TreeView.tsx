import type { ReactNode } from 'react'
import type { RclNode } from '../../core/rcl/tree.ts'
import type { Glossary } from './glossary.ts'
import { Meaning } from './Meaning.tsx'

interface Props {
  tree: RclNode
  glossary: Glossary
}

function Node({ tree: { label, value, children }, glossary }: Props): ReactNode {
  return (
    <li>
      {value === undefined ? (
        <span className="tree-branch">{label}</span>
      ) : (
        <span className="tree-leaf">
          <span className="muted">{label}</span>
          <Meaning meaning={value} glossary={glossary} />
        </span>
      )}
      {children.length > 0 && (
        <ul>
          {children.map((child, index) => (
            <Node key={index} tree={child} glossary={glossary} />
          ))}
        </ul>
      )}
    </li>
  )
}

export function TreeView(props: Props): ReactNode {
  return (
    <ul className="tree scroll" aria-label="RCL tree">
      <Node {...props} />
    </ul>
  )
}
