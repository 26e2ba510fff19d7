import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Source } from '../../main/api/experiments.ts'
import { api } from '../backend/client.ts'
import { Checklist, Choice } from './Choice.tsx'
import { counted } from './format.ts'

export function useSources(): Source[] | undefined {
  return useQuery({ queryKey: ['sources'], queryFn: () => api.experiments.sources() }).data
}

interface Props {
  sources: Source[]
  chosen: string[]
  onChoose: (ids: string[]) => void
}

/** A checkbox for each imported corpus and recording session. */
export function SourceChoices({ sources, chosen, onChoose }: Props): ReactNode {
  return (
    <Checklist title="Data">
      {sources.map(({ id, name, sentences, heldOut }) => (
        <Choice
          key={id}
          label={name}
          detail={counted(sentences, 'sentence') + (heldOut > 0 ? `, ${heldOut.toLocaleString('en')} held out` : '')}
          checked={chosen.includes(id)}
          onChange={({ target }) => onChoose(target.checked ? [...chosen, id] : chosen.filter((other) => other !== id))}
        />
      ))}
    </Checklist>
  )
}
