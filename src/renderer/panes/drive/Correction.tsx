import type { KeyboardEvent, MouseEvent, ReactNode } from 'react'
import { describeObjects, describeOutcome } from '../../../core/scene/describe.ts'
import type { Move, SceneObject } from '../../../core/scene/scene.ts'
import { findCovered, findSupports, landingAt, widthOf } from '../../../core/scene/support.ts'
import { Button } from '../../components/Button.tsx'
import { cssColour } from '../../meaning/colours.ts'
import { arrowOf, pointOf } from './pointing.ts'
import type { Turn } from './useTurns.ts'

interface Props {
  turn: Turn
  move?: Move
  isBusy: boolean
  onMove: (move?: Move) => void
  onLearn: (move: Move) => void
  onCancel: () => void
}

/** The table from above, as the speaker sees it, on which to show the move that was meant. */
export function Correction({ turn: { scene, text }, move, isBusy, onMove, onLearn, onCancel }: Props): ReactNode {
  const [depth, width] = scene.table
  const covered = findCovered(findSupports(scene))
  const names = describeObjects(scene)
  const moved = scene.objects.findIndex(({ id }) => id === move?.object)
  const boxOf = ({ size }: SceneObject, [x, y]: number[]): object => ({
    x: width - y - size[1] / 2,
    y: depth - x - size[0] / 2,
    width: size[1],
    height: size[0],
    rx: size[0] / 8,
  })

  function putAt([x, y]: number[]): void {
    const to = move && landingAt(scene, moved, x, y)?.position
    if (to) onMove({ object: move.object, to })
  }

  function choose({ id, position }: SceneObject): void {
    if (!move) onMove({ object: id, held: true })
    else if (id === move.object) onMove(undefined)
    else putAt(position)
  }

  function chooseSpot(event: MouseEvent<SVGGraphicsElement>): void {
    const [across, down] = pointOf(event)
    putAt([depth - down, width - across])
  }

  function steer(event: KeyboardEvent): void {
    const arrow = arrowOf(event)
    if (!arrow || !move) return
    const object = scene.objects[moved]
    const [x, y] = move.to ?? object.position
    putAt([x - arrow[1] * widthOf(object), y - arrow[0] * widthOf(object)])
  }

  return (
    <>
      <h3>
        Show what “<bdi>{text}</bdi>” means
      </h3>
      <p className="muted">Choose the object, then the object or place that it goes on. The arrow keys move it too.</p>
      <svg
        className="table-map"
        viewBox={`0 0 ${width} ${depth}`}
        role="group"
        aria-label="The table"
        onKeyDown={steer}
      >
        <rect className="table-top" width={width} height={depth} onClick={chooseSpot} />
        {scene.objects.map(
          (object, index) =>
            !covered[index] && (
              <rect
                key={object.id}
                {...boxOf(object, object.position)}
                fill={object.rgb ? cssColour(object.rgb) : 'gray'}
                role="button"
                tabIndex={0}
                aria-label={names[index]}
                aria-pressed={index === moved}
                onClick={() => choose(object)}
                onKeyDown={({ key }) => (key === 'Enter' || key === ' ') && choose(object)}
              >
                <title>{names[index]}</title>
              </rect>
            ),
        )}
        {move?.to && <rect className="goal" {...boxOf(scene.objects[moved], move.to)} />}
      </svg>
      <p role="status">{move ? describeOutcome(scene, { moves: [move] }) : 'No object is chosen yet.'}</p>
      <div className="row">
        <Button look="primary" shortcut="Alt+L" disabled={!move || isBusy} onClick={() => move && onLearn(move)}>
          Learn this
        </Button>
        <Button shortcut="Alt+N" onClick={onCancel}>
          Cancel
        </Button>
      </div>
    </>
  )
}
