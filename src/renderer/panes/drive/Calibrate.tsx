import { useQuery } from '@tanstack/react-query'
import { X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { FEWEST_TOUCHES, fitTable, type Touch } from '../../../core/robot/calibration.ts'
import type { TableFrame } from '../../../core/vision/table-frame.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Notice, type Tone } from '../../components/Notice.tsx'
import { Footage } from '../../footage/Footage.tsx'
import { pixelOf, placeAt, type Pixel } from '../../footage/projection.ts'
import { arrowOf, pointOf } from './pointing.ts'

const PICTURE_MS = 200

function judge(touches: Touch[]): { tone: Tone; text: string } {
  if (touches.length < FEWEST_TOUCHES)
    return { tone: 'plain', text: `${touches.length} of at least ${FEWEST_TOUCHES} points.` }
  try {
    return { tone: 'good', text: `The worst point is ${(1000 * fitTable(touches).error).toFixed(1)} mm out.` }
  } catch (error) {
    return { tone: 'doubt', text: (error as Error).message }
  }
}

const crossAt = ([x, y]: Pixel, arm: number): string => `M${x - arm} ${y}h${2 * arm}M${x} ${y - arm}v${2 * arm}`

/** Ties the camera to the robot: the same points of the table, clicked in the picture and touched by the gripper. */
export function Calibrate({ onClose }: { onClose: () => void }): ReactNode {
  const [table, setTable] = useState<TableFrame>()
  const [aim, setAim] = useState<Pixel>()
  const [touches, setTouches] = useState<Touch[]>([])
  const { picture } =
    useQuery({
      queryKey: ['calibration picture'],
      queryFn: () => api.capture.picture({ view: 'colour' }),
      refetchInterval: PICTURE_MS,
    }).data ?? {}
  const projection = table && picture && { table, intrinsics: picture.intrinsics }
  const { width = 0, height = 0 } = picture?.intrinsics ?? {}
  const verdict = judge(touches)

  async function findTable(): Promise<void> {
    setTable(await api.robot.findTable())
    setTouches([])
  }

  async function touch(): Promise<void> {
    const taken = { seen: placeAt(projection!, aim!, 0), felt: await api.robot.touch() }
    setTouches((earlier) => [...earlier, taken])
    setAim(undefined)
  }

  async function save(): Promise<string> {
    await api.robot.calibrate({ table: table!, touches })
    onClose()
    return 'The calibration is stored with the project.'
  }

  return (
    <>
      <section className="calibration card panel grow" aria-label="Camera">
        <Footage picture={picture} seen={table && { table, scene: { table: table.extent, objects: [] } }}>
          {projection && (
            <>
              {touches.map(({ seen }, index) => {
                const [x, y] = pixelOf(projection, [...seen, 0])
                return (
                  <g key={index}>
                    <path d={crossAt([x, y], height / 80)} />
                    <text x={x} y={y} dy="-0.7em">
                      {index + 1}
                    </text>
                  </g>
                )
              })}
              {aim && <path className="aim" d={crossAt(aim, height / 30)} />}
              <rect
                width={width}
                height={height}
                role="application"
                aria-label="The point to touch. Click it, or move it with the arrow keys."
                tabIndex={0}
                onClick={(event) => setAim(pointOf(event))}
                onKeyDown={(event) => {
                  const [arrow, [x, y]] = [arrowOf(event), aim ?? [width / 2, height / 2]]
                  if (arrow) setAim([x + arrow[0], y + arrow[1]])
                }}
              />
            </>
          )}
        </Footage>
      </section>
      <section className="reading card padded stack loose scroll" aria-label="Calibration">
        <h2>Calibrate the camera to the robot</h2>
        {!picture && <Notice tone="doubt">Connect the camera in the Record pane first.</Notice>}
        <p>
          <strong>1.</strong> Stick a small mark near each corner of the table. Guide the arm out of view, and find the
          table. The gripper will stay inside its dashed outline.
        </p>
        <div>
          <Button look={table ? undefined : 'primary'} shortcut="F" onClick={() => attempt(findTable)}>
            Find the table
          </Button>
        </div>
        <p>
          <strong>2.</strong> Click a mark in the picture. By the cuff, set the gripper’s tip on it, pointing straight
          down.
        </p>
        <div className="row wrap">
          <Button look={aim && 'primary'} shortcut="T" disabled={!projection || !aim} onClick={() => attempt(touch)}>
            It is touching
          </Button>
          {touches.map((taken, index) => (
            <Button
              key={index}
              look="quiet"
              icon={X}
              label={`Remove point ${index + 1}`}
              onClick={() => setTouches(touches.filter((other) => other !== taken))}
            >
              {index + 1}
            </Button>
          ))}
        </div>
        <Notice tone={verdict.tone}>{verdict.text}</Notice>
        <div className="row">
          <Button look="primary" disabled={verdict.tone !== 'good'} onClick={() => attempt(save)}>
            Save
          </Button>
          <Button onClick={onClose}>Cancel</Button>
        </div>
      </section>
    </>
  )
}
