import { Clapperboard, Download, SearchX, Upload } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { DemonstrationRow } from '../../../main/api/demonstrations.ts'
import { useProject } from '../../backend/client.ts'
import { exportProject, useDemonstrations } from '../../backend/demonstrations.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { DemonstrationList, PAGE_ROWS, RowSummary } from '../../components/DemonstrationList.tsx'
import { Empty } from '../../components/Empty.tsx'
import { counted } from '../../components/format.ts'
import { Search } from '../../components/Search.tsx'
import { Demonstration } from './Demonstration.tsx'
import './demonstrations.css'
import { ImportDialog } from './ImportDialog.tsx'
import { LearnForm } from './LearnForm.tsx'
import { Models } from './Models.tsx'

function useRow(search: string, index: number): { row?: DemonstrationRow; total?: number } {
  const page = useDemonstrations({ search, offset: index - (index % PAGE_ROWS), limit: PAGE_ROWS })
  return { row: page?.rows[index % PAGE_ROWS], total: page?.total }
}

function Row({ search, index }: { search: string; index: number }): ReactNode {
  const { row } = useRow(search, index)
  return row && <RowSummary row={row} />
}

function Browser({ importButton }: { importButton: ReactNode }): ReactNode {
  const project = useProject()
  const [search, setSearch] = useState('')
  const [chosen, choose] = useState(0)
  const { row, total } = useRow(search, chosen)
  const generated =
    project.generatedSentences > 0 ? `, ${project.generatedSentences.toLocaleString('en')} generated` : ''
  return (
    <>
      <section className="browser card panel" aria-label="Browse">
        <header className="stack">
          <div className="row">
            {importButton}
            <Button icon={Upload} shortcut="E" onClick={() => attempt(() => exportProject(`${project.name}.jsonl`))}>
              Export
            </Button>
          </div>
          <Search
            label="Search sentences and names"
            value={search}
            onSearch={(text) => {
              setSearch(text)
              choose(0)
            }}
          />
        </header>
        <DemonstrationList key={search} total={total ?? 0} chosen={chosen} onChoose={choose}>
          {(index) => <Row search={search} index={index} />}
        </DemonstrationList>
        <footer className="muted small" aria-live="polite">
          {search && total !== undefined && `${total.toLocaleString('en')} of `}
          {counted(project.demonstrations, 'demonstration')}
          <br />
          {counted(project.sentences, 'sentence') + generated}
        </footer>
      </section>
      <section className="card panel grow" aria-label="Demonstration">
        {row && <Demonstration row={row} />}
        {total === 0 && <Empty icon={SearchX} title="Nothing matches" advice="Try fewer words, or another spelling." />}
      </section>
    </>
  )
}

export default function DemonstrationsPane(): ReactNode {
  const isEmpty = useProject().demonstrations === 0
  const [isImporting, setImporting] = useState(false)
  const importButton = (
    <Button icon={Download} look={isEmpty ? 'primary' : undefined} shortcut="I" onClick={() => setImporting(true)}>
      Import
    </Button>
  )
  return (
    <>
      {isEmpty ? (
        <section className="card grow">
          <Empty
            icon={Clapperboard}
            title="No demonstrations yet"
            advice="Import a Train Robots folder or an exchange file. You can then look through it in 3D, and learn from it."
          >
            {importButton}
          </Empty>
        </section>
      ) : (
        <Browser importButton={importButton} />
      )}
      <div className="learning stack scroll">
        <LearnForm />
        <Models />
      </div>
      {isImporting && <ImportDialog onClose={() => setImporting(false)} />}
    </>
  )
}
