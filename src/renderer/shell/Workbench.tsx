import { useIsFetching } from '@tanstack/react-query'
import { Keyboard, LogOut } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { api, useProject } from '../backend/client.ts'
import { attempt } from '../backend/messages.ts'
import { useModels } from '../backend/models.ts'
import { Button } from '../components/Button.tsx'
import { StopButton } from '../components/StopButton.tsx'
import { Tabs } from '../components/Tabs.tsx'
import { useStore } from '../hooks/store.ts'
import { PANES } from '../panes/index.ts'
import { KeyGuide } from './KeyGuide.tsx'
import logo from './logo.svg'
import { audienceStore, paneStore } from './navigation.ts'
import { PaneSlot } from './PaneSlot.tsx'
import { ThemeButton } from './ThemeButton.tsx'

const TABS = PANES.map((pane, index) => ({ ...pane, shortcut: String(index + 1) }))

function ModelPicker(): ReactNode {
  const { models, selected } = useModels()
  if (models.length === 0) return null
  return (
    <select
      aria-label="Model in use"
      title="Model in use"
      value={selected?.id ?? ''}
      onChange={({ target }) => attempt(() => api.models.select({ id: target.value }))}
    >
      {!selected && <option value="">Choose a model</option>}
      {models.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  )
}

/** Busy while a pane waits for something that it has yet to show. */
function Main({ children }: { children: ReactNode }): ReactNode {
  const awaited = useIsFetching({ predicate: ({ state, meta }) => state.data === undefined && !meta?.quiet })
  return (
    <main className="grow" aria-busy={awaited > 0}>
      {children}
    </main>
  )
}

export function Workbench(): ReactNode {
  const project = useProject()
  const shown = useStore(paneStore)
  const isCovered = useStore(audienceStore)
  const [isGuideOpen, setGuideOpen] = useState(false)
  return (
    <div className="workbench">
      <title>{`${project.name} – Groundwork`}</title>
      <header className="top-bar" inert={isCovered}>
        <div className="row">
          <img src={logo} alt="Groundwork" width={26} height={26} />
          <h1 className="clipped" title={project.path}>
            {project.name}
          </h1>
          <Button
            look="quiet"
            icon={LogOut}
            label="Close project"
            onClick={() => attempt(() => api.projects.close())}
          />
        </div>
        <Tabs label="Panes" tabs={TABS} chosen={shown} onChoose={paneStore.set} />
        <div className="row">
          <ModelPicker />
          <Button look="quiet" icon={Keyboard} label="Keys" shortcut="?" onClick={() => setGuideOpen(true)} />
          <ThemeButton />
          <StopButton />
        </div>
      </header>
      <Main>
        {TABS.map((tab) => (
          <PaneSlot key={tab.name} pane={tab} shortcut={tab.shortcut} />
        ))}
      </Main>
      {isGuideOpen && <KeyGuide onClose={() => setGuideOpen(false)} />}
    </div>
  )
}
