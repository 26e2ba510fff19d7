import { lazy, Suspense, type CSSProperties, type MouseEvent, type ReactNode } from 'react'
import type { Scene, SceneObject } from '../../core/scene/scene.ts'
import type { TableFrame } from '../../core/vision/table-frame.ts'
import type { Picture } from '../../main/api/takes.ts'
import { useStore } from '../hooks/store.ts'
import './footage.css'
import { cropRound, edgesOf, objectAt, pathOf, pixelOf, type Projection } from './projection.ts'
import { isWholeStore } from './ZoomButton.tsx'

const Cloud = lazy(() => import('./Cloud.tsx'))

export interface Sighted {
  table: TableFrame
  scene: Scene
}

interface Props {
  picture?: Picture
  /** Drawn over the picture. */
  seen?: Sighted
  /** The picture closes in on this table, unless the user has asked for all of it. */
  closeUp?: TableFrame
  /** Ids of the objects to pick out. */
  chosen?: string[]
  /** Whether each box carries its object's id. */
  isNamed?: boolean
  /** Lets these objects be clicked. */
  picking?: Sighted & { onPick: (id: string) => void }
  /** Buttons to lay over a corner. */
  tools?: ReactNode
  /** More to draw, as SVG in the picture's pixels. Not shown over the cloud. */
  children?: ReactNode
}

interface BoxProps {
  projection: Projection
  object: SceneObject
  isChosen?: boolean
  isNamed?: boolean
}

export function Box({ projection, object, isChosen, isNamed }: BoxProps): ReactNode {
  const path = pathOf(projection, edgesOf(object))
  const [column, row] = pixelOf(projection, object.position)
  return (
    <g className={`footage-box ${isChosen ? 'chosen' : ''}`} aria-hidden>
      <path d={path} />
      <path d={path} />
      {isNamed && (
        <text x={column} y={row}>
          {object.id}
        </text>
      )}
    </g>
  )
}

function TableEdge({ projection }: { projection: Projection }): ReactNode {
  const [x, y] = projection.table.extent
  const edges = edgesOf({ position: [x / 2, y / 2, 0], size: [x, y, 0] }).slice(0, 8)
  return <path className="footage-table" d={pathOf(projection, edges)} />
}

function Flat(props: Props & { picture: Exclude<Picture, { view: 'cloud' }> }): ReactNode {
  const { picture, seen, closeUp, chosen, isNamed, picking, children } = props
  const { intrinsics, view, jpeg } = picture
  const crop = cropRound(useStore(isWholeStore) ? undefined : closeUp, intrinsics)
  const { left, top, width, height } = crop
  const lengths = Object.entries({ ...crop, columns: intrinsics.width }).map(([name, value]) => [`--${name}`, value])
  const projection = seen && { table: seen.table, intrinsics }
  function pick({ currentTarget, clientX, clientY }: MouseEvent<SVGSVGElement>): void {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse())
    const object = picking && objectAt({ table: picking.table, intrinsics }, picking.scene, [x, y])
    if (object) picking.onPick(object.id)
  }
  return (
    <>
      <img
        src={`data:image/jpeg;base64,${jpeg}`}
        alt={`The camera’s ${view} picture`}
        decoding="sync"
        style={Object.fromEntries(lengths) as CSSProperties}
      />
      <svg
        className={picking && 'pickable'}
        viewBox={`${left - 0.5} ${top - 0.5} ${width} ${height}`}
        fontSize={height / 30}
        onClick={pick}
      >
        {projection && <TableEdge projection={projection} />}
        {projection &&
          seen.scene.objects.map((object) => (
            <Box key={object.id} {...{ projection, object, isNamed }} isChosen={chosen?.includes(object.id)} />
          ))}
        {children}
      </svg>
      {picture.view === 'depth' && (
        <p className="footage-legend card small">
          Yellow is {picture.range[0]} m away, and purple {picture.range[1]} m or more. Black has no depth.
        </p>
      )}
    </>
  )
}

/** One frame as colour, depth or a cloud, with the objects boxed. It fills a flex column. */
export function Footage(props: Props): ReactNode {
  const { picture, seen, tools } = props
  return (
    <div className="footage grow" aria-busy={!picture}>
      {picture?.view === 'cloud' ? (
        <Suspense>
          <Cloud picture={picture} seen={seen} />
          <p className="footage-legend card small">Drag to orbit, and scroll to zoom.</p>
        </Suspense>
      ) : (
        <>
          {picture && <Flat {...props} picture={picture} />}
          {tools && <span className="footage-tools card">{tools}</span>}
        </>
      )}
    </div>
  )
}
