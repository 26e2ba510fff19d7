import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Clip } from '../../main/api/takes.ts'
import { api } from '../backend/client.ts'
import { Footage } from './Footage.tsx'
import { useLoop, useTakePicture } from './playback.ts'

function Loop({ clip }: { clip: Clip }): ReactNode {
  const [time] = useLoop(clip, clip.end > clip.start)
  return <Footage picture={useTakePicture(clip.take, time, 'colour')} />
}

/** Loops what the camera saw of a demonstration, by the project's id for it. One that came from no take shows `children`. */
export function ClipLoop({ demonstration: id, children }: { demonstration: string; children?: ReactNode }): ReactNode {
  const { data: clip } = useQuery({ queryKey: ['clip', id], queryFn: () => api.takes.clip({ id }) })
  if (clip === undefined) return <Footage />
  return clip ? <Loop key={id} clip={clip} /> : children
}
