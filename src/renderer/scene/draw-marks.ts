import {
  BoxGeometry,
  ConeGeometry,
  CubicBezierCurve3,
  EdgesGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  TubeGeometry,
  Vector3,
  type Object3D,
} from 'three'
import { LineMaterial } from 'three/addons/lines/LineMaterial.js'
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js'
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js'
import type { SceneObject, Vec3 } from '../../core/scene/scene.ts'
import { topOf, widthOf } from '../../core/scene/support.ts'
import { themeValue } from '../styles/theme.ts'
import type { Mark } from './marks.ts'
import { label, matte, solidOf } from './parts.ts'

const FRAME_SCALE = 1.1

/** The name of the parts that the stage turns towards the camera. */
export const FACES_CAMERA = 'faces camera'

const above = (object: SceneObject): Vec3 => [object.position[0], object.position[1], topOf(object)]

/** Faint where something stands in front of it. */
function frame(object: SceneObject, color: string, dashed: boolean): Object3D {
  const box = new BoxGeometry(...object.size.map((side) => side * FRAME_SCALE))
  const edges = new LineSegmentsGeometry().fromEdgesGeometry(new EdgesGeometry(box))
  const dash = widthOf(object) / 8
  const style = { color, dashed, dashSize: dash, gapSize: dash, transparent: true }
  const lines = new Group().add(
    new LineSegments2(edges, new LineMaterial({ ...style, linewidth: 2.5 })).computeLineDistances(),
    new LineSegments2(edges, new LineMaterial({ ...style, linewidth: 1.5, opacity: 0.3, depthTest: false })),
  )
  lines.position.set(...object.position)
  lines.rotation.z = object.yaw ?? 0
  return lines
}

function circle({ position, size }: SceneObject, color: string): Object3D {
  const radius = Math.hypot(...size) / 2
  const material = new MeshBasicMaterial({ color, depthTest: false, transparent: true })
  const ring = new Mesh(new RingGeometry(radius, 1.13 * radius, 48), material)
  ring.name = FACES_CAMERA
  ring.position.set(...position)
  return ring
}

function arrow(from: SceneObject, to: SceneObject, color: string): Object3D[] {
  const width = widthOf(from)
  const headLength = 0.4 * width
  const start = new Vector3(...above(from))
  const end = new Vector3(...above(to)).add({ x: 0, y: 0, z: headLength })
  const crest = Math.max(start.z, end.z) + 0.6 * width + 0.15 * start.distanceTo(end)
  const arc = new CubicBezierCurve3(start, start.clone().setZ(crest), end.clone().setZ(crest), end)
  const material = new MeshBasicMaterial({ color })
  const head = new Mesh(new ConeGeometry(0.15 * width, headLength, 16).rotateX(-Math.PI / 2), material)
  head.position.copy(end).z -= headLength / 2
  return [new Mesh(new TubeGeometry(arc, 40, 0.035 * width, 8), material), head]
}

/** A label to the right of an object, once the group is turned to face the camera. */
function flag(object: SceneObject, text: string, tone: string): { pivot: Group; element: HTMLElement } {
  const tag = label(text, `scene-mark ${tone}`, [0.6 * widthOf(object), 0, 0])
  tag.center.set(0, 0.5)
  tag.renderOrder = 1
  const pivot = new Group().add(tag)
  pivot.name = FACES_CAMERA
  pivot.position.set(...object.position)
  return { pivot, element: tag.element }
}

export function drawMarks(marks: Mark[]): Group {
  const group = new Group()
  // Marks at one spot share one frame and one label, which would otherwise hide each other.
  const labels = new Map<string, HTMLElement | undefined>()
  for (const { object, to, label: objectLabel, toLabel, alternative = false, circled } of marks) {
    const color = themeValue(alternative ? 'doubt' : 'accent')
    const pickOut = (shown: SceneObject, text?: string): void => {
      const spot = String(shown.position)
      if (labels.has(spot)) return labels.get(spot)?.append(`, ${text}`)
      group.add(circled ? circle(shown, color) : frame(shown, color, alternative))
      const flagged = text ? flag(shown, text, alternative ? 'doubt' : 'plain') : undefined
      labels.set(spot, flagged?.element)
      if (flagged) group.add(flagged.pivot)
    }
    pickOut(object, objectLabel)
    if (!to) continue
    const arrived = { ...object, position: to }
    const ghost = Object.assign(matte(color), { transparent: true, opacity: 0.35, depthWrite: false })
    group.add(solidOf(arrived, ghost), ...arrow(object, arrived, color))
    pickOut(arrived, toLabel)
  }
  return group
}
