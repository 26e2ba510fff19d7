import { useQuery } from '@tanstack/react-query'
import { Boxes, FolderOpen, FolderPlus, Joystick, Shapes } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { api, useIsRunning } from '../backend/client.ts'
import { attempt } from '../backend/messages.ts'
import { choosePath } from '../backend/paths.ts'
import { dateAndTime } from '../components/format.ts'
import logo from './logo.svg'
import { paneStore } from './navigation.ts'
import { NewProject } from './NewProject.tsx'
import { ThemeButton } from './ThemeButton.tsx'

async function openExisting(): Promise<void> {
  const chosen = await choosePath({ kind: 'folder', title: 'Open a project folder' })
  if (chosen) await api.projects.open({ path: chosen.path })
}

async function openModel(): Promise<void> {
  const chosen = await choosePath({ kind: 'file', title: 'Open a model file' })
  if (!chosen) return
  await api.drive.openModel({ path: chosen.path })
  paneStore.set('Drive')
}

export function Welcome(): ReactNode {
  const [isNaming, setNaming] = useState(false)
  const isBusy = useIsRunning('sample')
  const { data: recent = [] } = useQuery({ queryKey: ['recent'], queryFn: () => api.projects.recent() })
  const starts = [
    {
      icon: Shapes,
      title: 'Open the sample',
      detail: 'Simulated demonstrations with generated sentences. No download and no hardware.',
      start: () => attempt(() => api.projects.sample()),
    },
    {
      icon: FolderPlus,
      title: 'New project',
      detail: 'Start empty, then record demonstrations or import a corpus.',
      start: () => setNaming(true),
    },
    {
      icon: FolderOpen,
      title: 'Open a project',
      detail: 'A project is one folder: yours, or a copy of a colleague’s.',
      start: () => attempt(openExisting),
    },
    {
      icon: Joystick,
      title: 'Open a model',
      detail: 'Give commands to a saved model. Its file is all that you need.',
      start: () => attempt(openModel),
    },
  ]
  return (
    <main className="welcome scroll">
      <header className="row">
        <img src={logo} alt="" width={56} height={56} />
        <div className="grow">
          <h1>Groundwork</h1>
          <p className="muted">A workbench in which a robot learns language by watching.</p>
        </div>
        <ThemeButton />
      </header>
      <div className="starts">
        {starts.map(({ icon: Icon, title, detail, start }) => (
          <button key={title} type="button" className="card stack" disabled={isBusy} onClick={start}>
            <Icon />
            <strong>{title}</strong>
            <span className="muted">{detail}</span>
          </button>
        ))}
      </div>
      {recent.length > 0 && (
        <section className="stack" aria-label="Recent projects">
          <h2>Recent projects</h2>
          <ul className="recent card">
            {recent.map(({ path, name, openedAt }) => (
              <li key={path}>
                <button type="button" className="item row" onClick={() => attempt(() => api.projects.open({ path }))}>
                  <Boxes />
                  <strong className="clipped">{name}</strong>
                  <span className="muted small clipped grow">{path}</span>
                  <span className="muted small">{dateAndTime(openedAt)}</span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
      {isNaming && <NewProject onClose={() => setNaming(false)} />}
    </main>
  )
}
