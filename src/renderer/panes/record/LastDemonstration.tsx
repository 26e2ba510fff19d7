import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { describeOutcome } from '../../../core/scene/describe.ts'
import { ClipLoop } from '../../footage/ClipLoop.tsx'
import { wantsStillness } from '../../footage/playback.ts'
import { labelledQuery } from '../label/labelled-query.ts'
import { useTake } from './useTake.ts'

/** What was made of the last take, so that a bad one is noticed before the next. */
export function LastDemonstration({ take }: { take: string }): ReactNode {
  const id = useTake(take)?.clips.at(-1)?.demonstration
  const { data } = useQuery(labelledQuery(id))
  const { example, footage } = data ?? {}
  if (!footage || !example?.scene) return null
  return (
    <figure className="last-clip panel" aria-label="Last demonstration">
      <ClipLoop key={id} example={example} footage={footage} isPlaying={!wantsStillness()} />
      <figcaption className="small muted">
        {describeOutcome(example.scene, example) || 'Nothing moves: a scene to point at.'}
      </figcaption>
    </figure>
  )
}
