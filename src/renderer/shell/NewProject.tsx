import { useMutation, useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { api } from '../backend/client.ts'
import { attempt } from '../backend/messages.ts'
import { choosePath } from '../backend/paths.ts'
import { Button } from '../components/Button.tsx'
import { Dialog } from '../components/Dialog.tsx'
import { Notice } from '../components/Notice.tsx'

export function NewProject({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useState('')
  const [parent, setParent] = useState<string>()
  const { data: places } = useQuery({ queryKey: ['places'], queryFn: () => api.files.places() })
  const create = useMutation({ mutationFn: () => api.projects.create({ name: name.trim(), parent }) })
  const chooseParent = async (): Promise<void> => {
    const chosen = await choosePath({ kind: 'folder', title: 'Where to keep the project' })
    if (chosen) setParent(chosen.path)
  }
  return (
    <Dialog
      title="New project"
      onClose={onClose}
      onSubmit={() => create.mutate()}
      actions={
        <Button type="submit" look="primary" disabled={!name.trim() || create.isPending}>
          Create
        </Button>
      }
    >
      <label className="stack">
        Name
        <input data-first value={name} onChange={(event) => setName(event.target.value)} />
      </label>
      <div className="row">
        <span className="muted clipped grow">Its folder goes in {parent ?? places?.projects}</span>
        <Button onClick={() => attempt(chooseParent)}>Change…</Button>
      </div>
      {create.error && <Notice tone="bad">{create.error.message}</Notice>}
    </Dialog>
  )
}
