import { GraduationCap } from 'lucide-react'
import { type ReactNode } from 'react'
import type { ModelSummary } from '../../main/api/models.ts'
import { useIsRunning, useProject } from '../backend/client.ts'
import { attempt } from '../backend/messages.ts'
import { importModel, learn, useModels } from '../backend/models.ts'
import { Button } from '../components/Button.tsx'
import { Empty } from '../components/Empty.tsx'
import { paneStore } from './navigation.ts'

interface Props {
  /** What the pane offers once there is a model. */
  promise: string
  children: (model: ModelSummary) => ReactNode
}

/** Shows a pane with the model in use or, while there is none, how to get one. */
export function NeedsModel({ promise, children }: Props): ReactNode {
  const { sentences, selectedModel } = useProject()
  const { selected } = useModels()
  const isLearning = useIsRunning('learn')
  if (selected) return children(selected)
  if (selectedModel) return null
  const first = sentences > 0 ? 'Learn from this project’s demonstrations' : 'Import demonstrations and learn from them'
  return (
    <Empty icon={GraduationCap} title="There is no model yet" advice={`${first}. ${promise}`}>
      {sentences > 0 && (
        <Button look="primary" shortcut="L" disabled={isLearning} onClick={() => learn({ method: 'joint' })}>
          Learn
        </Button>
      )}
      <Button onClick={() => attempt(importModel)}>Open a model file</Button>
      {sentences === 0 && <Button onClick={() => paneStore.set('Demonstrations')}>Go to Demonstrations</Button>}
    </Empty>
  )
}
