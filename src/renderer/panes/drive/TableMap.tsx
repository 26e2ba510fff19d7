import type { KeyboardEvent, MouseEvent, ReactNode } from 'react'
import { describeObjects } from '../../../core/scene/describe.ts'
import type { Scene, SceneObject } from '../../../core/scene/scene.ts'
import { findCovered, findSupports, widthOf } from '../../../core/scene/support.ts'
import { cssColour } from '../../meaning/colours.ts'
import { formOf } from '../../scene/forms.ts'
import { withObject, withPlace, type Lesson } from './lesson.ts'
import { arrowOf, pointOf } from './pointing.ts'

interface Props {
  scene: Scene
  lesson: Lesson
  onChange: (lesson: Lesson) => void
}

/** From above, in a square of side 1 about the origin. */
function outlineOf(object: SceneObject): string {
  const [form, square] = [formOf(object), 'M-.5-.5h1v1h-1z']
  if (form === 'box') return square
  return form === 'pyramid' ? `${square}l1 1m0-1l-1 1` : 'M-.5 0a.5.5 0 0 0 1 0a.5.5 0 0 0-1 0'
}

/** The table from above, as the speaker sees it, on which a move can be shown by pointer or by keyboard. */
export function TableMap({ scene, lesson, onChange }: Props): ReactNode {
  const [depth, width] = scene.table
  const { move } = lesson
  const covered = findCovered(findSupports(scene))
  const names = describeObjects(scene)
  const moved = scene.objects.find(({ id }) => id === move?.object)
  const drawn = (object: SceneObject, [x, y]: number[]): object => ({
    d: outlineOf(object),
    transform: `translate(${width - y} ${depth - x}) scale(${object.size[1]} ${object.size[0]})`,
  })
  const choose = ({ id }: SceneObject): void => onChange(withObject(scene, lesson, id))

  function chooseSpot(event: MouseEvent<SVGGraphicsElement>): void {
    const [across, down] = pointOf(event)
    onChange(withPlace(scene, lesson, [depth - down, width - across]))
  }

  function steer(event: KeyboardEvent): void {
    const arrow = arrowOf(event)
    if (!arrow || !moved) return
    const [x, y] = move?.to ?? moved.position
    onChange(withPlace(scene, lesson, [x - arrow[1] * widthOf(moved), y - arrow[0] * widthOf(moved)]))
  }

  return (
    <svg className="table-map" viewBox={`0 0 ${width} ${depth}`} role="group" aria-label="The table" onKeyDown={steer}>
      <rect width={width} height={depth} onClick={chooseSpot} />
      {scene.objects.map(
        (object, index) =>
          !covered[index] && (
            <path
              key={object.id}
              {...drawn(object, object.position)}
              fill={object.rgb ? cssColour(object.rgb) : 'gray'}
              role="button"
              tabIndex={0}
              aria-label={names[index]}
              aria-pressed={object === moved}
              onClick={() => choose(object)}
              onKeyDown={({ key }) => (key === 'Enter' || key === ' ') && choose(object)}
            >
              <title>{names[index]}</title>
            </path>
          ),
      )}
      {moved && move?.to && <path className="goal" {...drawn(moved, move.to)} />}
    </svg>
  )
}
