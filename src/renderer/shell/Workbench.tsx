import { Keyboard, LogOut } from 'lucide-react'
import { Activity, useEffect, useState, type ReactNode } from 'react'
import { stopArm } from '../backend/arm.ts'
import { api, useProject } from '../backend/client.ts'
import { attempt } from '../backend/messages.ts'
import { useModels } from '../backend/models.ts'
import { Button } from '../components/Button.tsx'
import { StopButton } from '../components/StopButton.tsx'
import { Tabs } from '../components/Tabs.tsx'
import { useKey } from '../hooks/useKey.ts'
import { PANES } from '../panes/index.ts'
import { KeyGuide } from './KeyGuide.tsx'
import logo from './logo.svg'
import { ShowPane } from './navigation.ts'
import { PaneBoundary } from './PaneBoundary.tsx'
import { ThemeButton } from './ThemeButton.tsx'

const TABS = PANES.map((pane, index) => ({ ...pane, shortcut: String(index + 1) }))

function stopOnEscape({ key }: KeyboardEvent): void {
  if (key === 'Escape') stopArm()
}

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

function PaneSlot({
  tab,
  shown,
  onShow,
}: {
  tab: (typeof TABS)[number]
  shown: boolean
  onShow: () => void
}): ReactNode {
  const [wasShown, setWasShown] = useState(false)
  if (shown && !wasShown) setWasShown(true)
  useKey(tab.shortcut, onShow)
  if (!wasShown) return null
  return (
    <Activity mode={shown ? 'visible' : 'hidden'}>
      <div className="pane" role="tabpanel" aria-label={tab.name}>
        <PaneBoundary>
          <tab.View />
        </PaneBoundary>
      </div>
    </Activity>
  )
}

export function Workbench(): ReactNode {
  const project = useProject()
  const [shown, show] = useState(PANES[0].name)
  const [isGuideOpen, setGuideOpen] = useState(false)
  useEffect(() => {
    // While capturing, so that no field or dialog can swallow it.
    addEventListener('keydown', stopOnEscape, true)
    return () => removeEventListener('keydown', stopOnEscape, true)
  }, [])
  return (
    <div className="workbench">
      <header className="top-bar">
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
        <Tabs label="Panes" tabs={TABS} chosen={shown} onChoose={show} />
        <div className="row">
          <ModelPicker />
          <Button look="quiet" icon={Keyboard} label="Keys" shortcut="?" onClick={() => setGuideOpen(true)} />
          <ThemeButton />
          <StopButton />
        </div>
      </header>
      <main className="grow">
        <ShowPane value={show}>
          {TABS.map((tab) => (
            <PaneSlot key={tab.name} tab={tab} shown={tab.name === shown} onShow={() => show(tab.name)} />
          ))}
        </ShowPane>
      </main>
      {isGuideOpen && <KeyGuide onClose={() => setGuideOpen(false)} />}
    </div>
  )
}
