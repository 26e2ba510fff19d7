import { useQuery } from '@tanstack/react-query'
import { Boxes, CornerLeftUp, File, Folder, House } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import type { FolderEntry } from '../../main/api/files.ts'
import { api } from '../backend/client.ts'
import type { PathRequest } from '../backend/paths.ts'
import { Button } from '../components/Button.tsx'
import { Dialog } from '../components/Dialog.tsx'

const ICONS = { project: Boxes, folder: Folder, file: File }
const VERBS = { file: 'Open', folder: 'Choose folder', save: 'Save' }
const MOST_ENTRIES = 500

/** For a browser, which cannot show the files of the backend's machine. The list follows the typed path. */
export function PathChooser({ request }: { request: PathRequest }): ReactNode {
  const { kind, title, suggestedName = '', places, answer } = request
  const { separator } = places
  const inside = (folder: string): string => (folder.endsWith(separator) ? folder : folder + separator)
  const field = useRef<HTMLInputElement>(null)
  const [path, setPath] = useState(inside(places.projects) + suggestedName)
  const [agreedPath, setAgreedPath] = useState('')
  const folderPath = path.slice(0, path.lastIndexOf(separator) + 1)
  const name = path.slice(folderPath.length)
  const { data: folder, error } = useQuery({
    queryKey: ['folder', folderPath],
    queryFn: () => api.files.list({ path: folderPath || undefined }),
    gcTime: 0,
    meta: { quiet: true },
  })
  const { entries = [], parent } = folder ?? {}
  const isTaken = kind === 'save' && entries.some((entry) => entry.name === name)
  const overwrite = agreedPath === path
  const shown = entries.filter(
    (entry) => kind === 'save' || (entry.name.startsWith(name) && (kind === 'file' || entry.kind !== 'file')),
  )

  const go = (to: string, entryKind: FolderEntry['kind'] = 'folder'): void => {
    setPath(entryKind === 'file' ? to : inside(to) + (kind === 'save' ? name : ''))
    field.current?.focus()
  }

  return (
    <Dialog
      title={title}
      onClose={() => answer(null)}
      onSubmit={() => answer({ path, overwrite })}
      actions={
        <Button type="submit" look="primary" disabled={(kind === 'folder' ? !path : !name) || (isTaken && !overwrite)}>
          {VERBS[kind]}
        </Button>
      }
    >
      <div className="row">
        <Button icon={House} label="Home folder" onClick={() => go(places.home)} />
        <Button icon={CornerLeftUp} label="Up one folder" disabled={!parent} onClick={() => parent && go(parent)} />
        <input
          ref={field}
          data-first
          className="grow"
          aria-label="Path"
          spellCheck={false}
          value={path}
          onChange={(event) => setPath(event.target.value)}
        />
      </div>
      <ul className="path-entries card scroll" aria-label="In this folder">
        {shown.slice(0, MOST_ENTRIES).map((entry) => {
          const Icon = ICONS[entry.kind]
          return (
            <li key={entry.name}>
              <button type="button" className="item row" onClick={() => go(entry.path, entry.kind)}>
                <Icon />
                <span className="clipped">{entry.name}</span>
                {entry.kind === 'project' && <span className="badge">project</span>}
              </button>
            </li>
          )
        })}
        {shown.length > MOST_ENTRIES && <li className="muted padded">Type the start of a name to see the rest.</li>}
        {shown.length === 0 && (
          <li className="muted padded">{error?.message ?? (folder && 'Nothing to list here.')}</li>
        )}
      </ul>
      {isTaken && (
        <label className="row">
          <input type="checkbox" checked={overwrite} onChange={() => setAgreedPath(overwrite ? '' : path)} />“{name}” is
          already there. Replace it.
        </label>
      )}
    </Dialog>
  )
}
