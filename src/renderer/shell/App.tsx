import type { ReactNode } from 'react'
import { projectStore } from '../backend/client.ts'
import { pathRequestStore } from '../backend/paths.ts'
import { useStore } from '../hooks/store.ts'
import { Messages } from './Messages.tsx'
import { PathChooser } from './PathChooser.tsx'
import './shell.css'
import { Welcome } from './Welcome.tsx'
import { Workbench } from './Workbench.tsx'

export function App(): ReactNode {
  const project = useStore(projectStore)
  const pathRequest = useStore(pathRequestStore)
  return (
    <>
      <Messages />
      {project === null && <Welcome />}
      {project && <Workbench key={project.path} />}
      {pathRequest && <PathChooser request={pathRequest} />}
    </>
  )
}
