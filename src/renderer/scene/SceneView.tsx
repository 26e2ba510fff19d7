import { Focus, List, RotateCw } from 'lucide-react'
import { useEffect, useRef, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react'
import type { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import { describeObjects } from '../../core/scene/describe.ts'
import type { Scene } from '../../core/scene/scene.ts'
import { Button } from '../components/Button.tsx'
import { useStore } from '../hooks/store.ts'
import { themeStore } from '../styles/theme.ts'
import type { Mark } from './marks.ts'
import './scene.css'
import { Stage } from './stage.ts'

const TURN = Math.PI / 18
const ZOOM = 0.85

const CAMERA_KEYS = new Map<string, (controls: OrbitControls) => void>([
  ['ArrowLeft', (controls) => controls.rotateLeft(TURN)],
  ['ArrowRight', (controls) => controls.rotateLeft(-TURN)],
  ['ArrowUp', (controls) => controls.rotateUp(TURN)],
  ['ArrowDown', (controls) => controls.rotateUp(-TURN)],
  ['+', (controls) => controls.dollyIn(ZOOM)],
  ['=', (controls) => controls.dollyIn(ZOOM)],
  ['-', (controls) => controls.dollyOut(ZOOM)],
])

/** A press that moves further, in pixels, orbits the scene. */
const CLICK_SLIP = 5

const NO_MARKS: Mark[] = []

interface Props {
  scene: Scene
  marks?: Mark[]
  /** Given the id of an object that is clicked. */
  onPick?: (id: string) => void
  /** Given x and y, when the click is on the table or beside it. */
  onPickPlace?: (place: number[]) => void
  /** Controls to lay over the top left corner. */
  children?: ReactNode
}

/** A scene in 3D, with the same in words. It fills a flex column. */
export function SceneView({ scene, marks = NO_MARKS, onPick, onPickPlace, children }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null)
  const stage = useRef<Stage>(null)
  const pressed = useRef({ x: 0, y: 0 })
  const [isListed, setListed] = useState(false)
  const theme = useStore(themeStore)

  useEffect(() => {
    const element = host.current as HTMLElement
    try {
      stage.current = new Stage(element)
    } catch {
      element.textContent = 'This display has no WebGL, so the scene cannot be drawn. Press T to list its objects.'
    }
    return () => stage.current?.dispose()
  }, [])
  useEffect(() => stage.current?.show(scene, marks, theme), [scene, marks, theme])

  const moveCamera = (event: KeyboardEvent): void => {
    const move = CAMERA_KEYS.get(event.key)
    if (!move || !stage.current || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    move(stage.current.viewpoint.controls)
  }

  const pick = ({ clientX: x, clientY: y }: MouseEvent): void => {
    if (!onPick || !stage.current || Math.hypot(x - pressed.current.x, y - pressed.current.y) > CLICK_SLIP) return
    const { object, place } = stage.current.pointedAt(x, y)
    if (object !== undefined) onPick(scene.objects[object].id)
    else if (place) onPickPlace?.(place)
  }

  return (
    <div className="scene grow">
      <div className="scene-controls row wrap">{children}</div>
      <div
        ref={host}
        className={`scene-stage ${onPick ? 'picking' : ''}`}
        role="application"
        aria-label="The scene in 3D. Arrow keys orbit; plus and minus zoom."
        tabIndex={0}
        onKeyDown={moveCamera}
        onPointerDown={({ clientX: x, clientY: y }) => (pressed.current = { x, y })}
        onClick={pick}
      />
      <div className="scene-tools card">
        <Button
          look="quiet"
          icon={RotateCw}
          label="Turn a quarter"
          shortcut="R"
          onClick={() => stage.current?.viewpoint.turnQuarter()}
        />
        <Button
          look="quiet"
          icon={Focus}
          label="The speaker’s view"
          shortcut="0"
          onClick={() => stage.current?.viewpoint.reset()}
        />
        <Button
          look="quiet"
          icon={List}
          label="List the objects"
          shortcut="T"
          aria-pressed={isListed}
          onClick={() => setListed(!isListed)}
        />
      </div>
      <ul
        className={isListed ? 'scene-list card scroll small' : 'unseen'}
        aria-label="Objects in the scene"
        tabIndex={isListed ? 0 : undefined}
      >
        {describeObjects(scene).map((line, index) => (
          <li key={scene.objects[index].id}>{line}</li>
        ))}
      </ul>
    </div>
  )
}
