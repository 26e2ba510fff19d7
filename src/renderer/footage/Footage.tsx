import { lazy, Suspense, type ReactNode } from 'react'
import type { Scene } from '../../core/scene/scene.ts'
import { topOf } from '../../core/scene/support.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import type { Picture } from '../../main/api/takes.ts'
import './footage.css'
import { edgesOf, pathOf, pixelOf, type Projection } from './projection.ts'

const Cloud = lazy(() => import('./Cloud.tsx'))

export interface Sighted {
  table: TableFrame
  scene: Scene
}

interface Props {
  picture?: Picture
  /** Drawn over the picture. */
  seen?: Sighted
  /** Ids of the objects to pick out. */
  chosen?: string[]
  /** Whether each box carries its object's id. */
  isNamed?: boolean
  /** More to draw, as SVG in the picture's pixels. Not shown over the cloud. */
  children?: ReactNode
}

function Boxes({
  projection,
  seen,
  chosen = [],
  isNamed,
}: Props & { projection: Projection; seen: Sighted }): ReactNode {
  const [x, y] = seen.table.extent
  return (
    <g aria-hidden>
      <path
        className="footage-table"
        d={pathOf(projection, edgesOf({ position: [x / 2, y / 2, 0], size: [x, y, 0] }).slice(0, 8))}
      />
      {seen.scene.objects.map((object) => {
        const path = pathOf(projection, edgesOf(object))
        const [column, row] = pixelOf(projection, [object.position[0], object.position[1], topOf(object)])
        return (
          <g key={object.id} className={`footage-box ${chosen.includes(object.id) ? 'chosen' : ''}`}>
            <path d={path} />
            <path d={path} />
            {isNamed && (
              <text x={column} y={row} dy="-0.9em">
                {object.id}
              </text>
            )}
          </g>
        )
      })}
    </g>
  )
}

/** One frame as colour, depth or a cloud, with the objects boxed. It fills a flex column. */
export function Footage(props: Props): ReactNode {
  const { picture, seen, children } = props
  if (!picture) return <div className="footage grow" aria-busy />
  if (picture.view === 'cloud') {
    return (
      <div className="footage grow">
        <Suspense>
          <Cloud picture={picture} seen={seen} />
        </Suspense>
      </div>
    )
  }
  const { intrinsics, view, jpeg } = picture
  return (
    <div className="footage grow">
      <img src={`data:image/jpeg;base64,${jpeg}`} alt={`The camera’s ${view} picture`} decoding="sync" />
      <svg viewBox={`-0.5 -0.5 ${intrinsics.width} ${intrinsics.height}`} fontSize={intrinsics.height / 36}>
        {seen && <Boxes {...props} seen={seen} projection={{ table: seen.table, intrinsics }} />}
        {children}
      </svg>
      {picture.view === 'depth' && (
        <p className="footage-legend card small">
          Yellow is {picture.range[0]} m away, and purple {picture.range[1]} m or more. Black has no depth.
        </p>
      )}
    </div>
  )
}
