import { Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { SeedFile } from '../../main/api/models.ts'
import { attempt } from '../backend/messages.ts'
import { choosePath } from '../backend/paths.ts'
import { Button } from './Button.tsx'

const KINDS = { lexicons: 'lexicon', ontologies: 'ontology', types: 'types' } as const

/** The seed lexicons, ontologies and types that ccg is to start from. */
export function SeedFileList({
  files,
  onChange,
}: {
  files: SeedFile[]
  onChange: (files: SeedFile[]) => void
}): ReactNode {
  const add = async (kind: SeedFile['kind']): Promise<void> => {
    const chosen = await choosePath({ kind: 'file', title: `Choose the ${KINDS[kind]} file` })
    // There is only one type hierarchy.
    const stays = (file: SeedFile): boolean => kind !== 'types' || file.kind !== kind
    if (chosen) onChange([...files.filter(stays), { kind, name: chosen.path }])
  }
  return (
    <div className="stack">
      {files.length > 0 && (
        <ul aria-label="Files">
          {files.map(({ kind, name }, at) => (
            <li key={at} className="row">
              <span className="badge">{KINDS[kind]}</span>
              <span className="clipped grow" title={name}>
                {name}
              </span>
              <Button look="quiet" icon={X} label={`Remove ${name}`} onClick={() => onChange(files.toSpliced(at, 1))} />
            </li>
          ))}
        </ul>
      )}
      <div className="row">
        {Object.entries(KINDS).map(([kind, noun]) => (
          <Button key={kind} icon={Plus} onClick={() => attempt(() => add(kind as SeedFile['kind']))}>
            Add {noun}
          </Button>
        ))}
      </div>
    </div>
  )
}
