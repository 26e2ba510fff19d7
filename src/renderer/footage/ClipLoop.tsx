import type { ReactNode } from 'react'
import type { Example } from '../../core/example.ts'
import type { Labelled } from '../../main/api/labels.ts'
import { Box, Footage } from './Footage.tsx'
import { useLoop, useTakePicture } from './playback.ts'
import { edgesOf, pathOf, type Projection } from './projection.ts'

/** Each object that moves, and where it ends: what the learner will be told. */
function Moves({
  example: { scene, moves = [] },
  projection,
}: {
  example: Example
  projection: Projection
}): ReactNode {
  const places = new Map(scene?.objects.map((object) => [object.id, object]))
  return moves.map(({ object: id, to }, at) => {
    const object = places.get(id)
    if (!object) return null
    const placed = to && { ...object, position: to }
    if (placed) places.set(id, placed)
    return (
      <g key={at}>
        <Box projection={projection} object={object} isChosen />
        {placed && <path className="footage-aim" d={pathOf(projection, [...edgesOf(placed), [object.position, to]])} />}
      </g>
    )
  })
}

interface Props {
  example: Example
  footage: NonNullable<Labelled['footage']>
  isPlaying: boolean
  tools?: ReactNode
}

/** Loops what the camera saw of a demonstration, without the wait before and after it. Give each one its own key. */
export function ClipLoop({ example, footage: { take, table, action }, isPlaying, tools }: Props): ReactNode {
  const [time] = useLoop(action, isPlaying && action.end > action.start)
  const picture = useTakePicture(take, time, 'colour')
  return (
    <Footage picture={picture} closeUp={table} tools={tools}>
      {picture && <Moves example={example} projection={{ table, intrinsics: picture.intrinsics }} />}
    </Footage>
  )
}
