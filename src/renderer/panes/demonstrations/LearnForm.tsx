import { GraduationCap } from 'lucide-react'
import { useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import type { MethodName } from '../../../core/learners/methods.ts'
import { api, useIsRunning, useProject } from '../../backend/client.ts'
import { learn } from '../../backend/models.ts'
import { Button } from '../../components/Button.tsx'
import { SeedField, seedIn } from '../../components/SeedField.tsx'

export function LearnForm(): ReactNode {
  const { sentences } = useProject()
  const isLearning = useIsRunning('learn')
  const { data: methods = [] } = useQuery({ queryKey: ['methods'], queryFn: () => api.models.methods() })
  const [method, setMethod] = useState<MethodName>('joint')
  return (
    <form
      className="card padded stack"
      aria-label="Learn"
      onSubmit={(event) => {
        event.preventDefault()
        learn({ method, seed: seedIn(new FormData(event.currentTarget)) })
      }}
    >
      <h2>Learn</h2>
      <select aria-label="Method" value={method} onChange={(event) => setMethod(event.target.value as MethodName)}>
        {methods.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <p className="method-summary muted small">{methods.find(({ name }) => name === method)?.summary}</p>
      <div className="row">
        <SeedField />
        <span className="grow" />
        <Button type="submit" look="primary" icon={GraduationCap} shortcut="L" disabled={isLearning || sentences === 0}>
          Learn
        </Button>
      </div>
    </form>
  )
}
