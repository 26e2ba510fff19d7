import { CloudDownload, File, Folder } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { TRAIN_ROBOTS_CREDIT } from '../../../core/labelling/train-robots-source.ts'
import type { ImportCounts } from '../../../main/api/demonstrations.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { choosePath } from '../../backend/paths.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted } from '../../components/format.ts'
import { SeedField, seedIn } from '../../components/SeedField.tsx'
import { createStore } from '../../hooks/store.ts'

async function described(importing: Promise<ImportCounts>): Promise<string> {
  const { added, sentences, unchanged } = await importing
  const known = unchanged > 0 ? ` The project already had ${counted(unchanged, 'demonstration')} of this corpus.` : ''
  return `Added ${counted(added, 'demonstration')} and ${counted(sentences, 'sentence')}.${known}`
}

/** A path that failed is offered again, to be put right. */
const failedPath = createStore('')

async function importCorpus(path: string, extend?: number): Promise<string> {
  failedPath.set(path)
  const message = await described(api.demonstrations.import({ paths: [path], extend }))
  failedPath.set('')
  return message
}

export function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [path, setPath] = useState(failedPath.get)
  const [isExtended, setExtended] = useState(false)
  const browse = (kind: 'file' | 'folder', title: string): void =>
    attempt(async () => {
      const chosen = await choosePath({ kind, title })
      if (chosen) setPath(chosen.path)
    })
  return (
    <Dialog
      title="Import a corpus"
      onClose={onClose}
      onSubmit={(form) => {
        onClose()
        attempt(() => importCorpus(path.trim(), isExtended ? seedIn(form) : undefined))
      }}
      actions={
        <Button type="submit" look="primary" disabled={!path.trim()}>
          Import
        </Button>
      }
    >
      <p className="muted">
        A Train Robots folder, an exchange file (.jsonl) or an SPF file (.ccg). Importing twice adds nothing.
      </p>
      <div className="row">
        <input
          data-first
          className="grow"
          aria-label="Corpus"
          placeholder="Path of a folder or file"
          spellCheck={false}
          value={path}
          onChange={(event) => setPath(event.target.value)}
        />
        <Button icon={Folder} onClick={() => browse('folder', 'Choose a Train Robots folder')}>
          Folder…
        </Button>
        <Button icon={File} onClick={() => browse('file', 'Choose a corpus file')}>
          File…
        </Button>
      </div>
      <div>
        <div className="row">
          <label className="row grow">
            <input type="checkbox" checked={isExtended} onChange={() => setExtended(!isExtended)} />
            Make the extended Train Robots corpus
          </label>
          <SeedField disabled={!isExtended} />
        </div>
        <p className="muted small">
          As in Alomari et al. 2017. In each scene, each with a chance of one half, red becomes black, prisms become
          balls and cubes become cylinders. The sentences follow.
        </p>
      </div>
      <div className="row">
        <p className="muted small grow">{TRAIN_ROBOTS_CREDIT} Its official test set is held out of learning.</p>
        <Button
          icon={CloudDownload}
          onClick={() => {
            onClose()
            attempt(() => described(api.sharing.getTrainRobots()))
          }}
        >
          Get Train Robots
        </Button>
      </div>
    </Dialog>
  )
}
