import { useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react'
import type { Scene, SceneObject } from '../../../core/scene/scene.ts'
import { findCovered, findSupports, landingAt, widthOf } from '../../../core/scene/support.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { edgesOf, pathOf, pixelOf, placeAt, type Pixel, type Projection } from '../../footage/projection.ts'
import { describeObjects } from '../../../core/scene/describe.ts'

/** Metres. The table's x runs away from the camera, and its y to the left. */
const STEP = 0.025
const STEERING = new Map([
  ['ArrowLeft', [0, STEP]],
  ['ArrowRight', [0, -STEP]],
  ['ArrowUp', [STEP, 0]],
  ['ArrowDown', [-STEP, 0]],
])

const gap = (a: number[], b: number[]): number => Math.hypot(a[0] - b[0], a[1] - b[1])

/** The simulator's objects, to drag or steer. The arm then makes the move in front of the camera. */
export function Handles({ scene, projection }: { scene: Scene; projection: Projection }): ReactNode {
  const [aim, setAim] = useState<{ object: SceneObject; at: Pixel }>()
  const covered = findCovered(findSupports(scene))
  const names = describeObjects(scene)
  const others = (moved: SceneObject): SceneObject[] => scene.objects.filter(({ id }) => id !== moved.id)
  const radiusOf = (object: SceneObject): number => {
    const [x, y, z] = object.position
    return gap(pixelOf(projection, [x, y, z]), pixelOf(projection, [x, y - 0.7 * widthOf(object), z]))
  }

  /** Partly over another object means squarely on it. */
  function settled({ object, at }: NonNullable<typeof aim>): Pixel {
    const [below] = others(object).sort((a, b) => gap(a.position, at) - gap(b.position, at))
    return below && gap(below.position, at) < widthOf(below) ? [below.position[0], below.position[1]] : at
  }

  function aimAt(object: SceneObject, place: number[]): void {
    const margin = widthOf(object) / 2
    setAim({
      object,
      at: scene.table.map((side, axis) => Math.min(side - margin, Math.max(margin, place[axis]))) as Pixel,
    })
  }

  function drag(
    object: SceneObject,
    { currentTarget, clientX, clientY, pointerId }: PointerEvent<SVGCircleElement>,
  ): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse())
    const over = scene.objects.findLast((other) => gap(pixelOf(projection, other.position), [x, y]) < radiusOf(other))
    if (over?.id === object.id) setAim(undefined)
    else aimAt(object, over?.position ?? placeAt(projection, [x, y], object.size[2] / 2))
  }

  function carryOut(object: SceneObject, at?: Pixel): void {
    setAim(undefined)
    attempt(() => api.capture.demonstrate({ object: object.id, at }))
  }

  function steer(object: SceneObject, event: KeyboardEvent): void {
    const step = STEERING.get(event.key)
    if (step)
      aimAt(
        object,
        step.map((length, axis) => (aim?.at ?? object.position)[axis] + length),
      )
    else if (event.key === 'Enter' && aim) carryOut(object, settled(aim))
    else if (event.key.toLowerCase() === 'h') carryOut(object)
    else if (event.key === 'Escape') setAim(undefined)
    else return
    event.preventDefault()
  }

  const landing =
    aim &&
    landingAt(
      scene,
      scene.objects.findIndex(({ id }) => id === aim.object.id),
      ...settled(aim),
    )
  return (
    <g className="handles">
      {aim && landing && (
        <path
          className="footage-aim"
          d={pathOf(projection, [...edgesOf({ ...aim.object, ...landing }), [aim.object.position, landing.position]])}
        />
      )}
      {scene.objects.map((object, index) => {
        const [cx, cy] = pixelOf(projection, object.position)
        return (
          !covered[index] && (
            <circle
              key={object.id}
              cx={cx}
              cy={cy}
              r={radiusOf(object)}
              data-object={object.id}
              role="button"
              tabIndex={0}
              aria-label={`Move the ${names[index]}`}
              onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
              onPointerMove={(event) => drag(object, event)}
              onPointerUp={() => aim?.object.id === object.id && carryOut(object, settled(aim))}
              onDoubleClick={() => carryOut(object)}
              onKeyDown={(event) => steer(object, event)}
              onBlur={() => setAim(undefined)}
            />
          )
        )
      })}
    </g>
  )
}
