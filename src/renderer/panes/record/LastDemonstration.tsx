import type { ReactNode } from 'react'
import { useExample } from '../../backend/demonstrations.ts'
import { ClipLoop } from '../../footage/ClipLoop.tsx'
import { describeOutcome } from '../../../core/scene/describe.ts'
import { useTake } from './useTake.ts'

/** What was made of the last take, so that a bad one is noticed before the next. */
export function LastDemonstration({ take }: { take: string }): ReactNode {
  const clip = useTake(take)?.clips.at(-1)
  const example = useExample(clip?.demonstration)
  if (!clip || !example?.scene) return null
  return (
    <figure className="last-clip panel" aria-label="Last demonstration">
      <ClipLoop demonstration={clip.demonstration} />
      <figcaption className="small muted">
        {describeOutcome(example.scene, example) || 'Nothing moves: a scene to point at.'}
      </figcaption>
    </figure>
  )
}
