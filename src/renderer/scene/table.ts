import {
  BoxGeometry,
  BufferGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  Vector3,
} from 'three'
import type { Scene } from '../../core/scene/scene.ts'
import { themeValue } from '../styles/theme.ts'
import { label, matte } from './parts.ts'

const GRID_STEPS = [0.05, 0.1, 0.2, 0.5, 1]
const MOST_CELLS = 12

function grid([depth, width]: Scene['table'], span: number): LineSegments {
  const step = GRID_STEPS.find((size) => span / size < MOST_CELLS + 0.5) ?? span / MOST_CELLS
  const ends: Vector3[] = []
  for (let x = 0; x < depth + step / 100; x += step) ends.push(new Vector3(x, 0), new Vector3(x, width))
  for (let y = 0; y < width + step / 100; y += step) ends.push(new Vector3(0, y), new Vector3(depth, y))
  const material = new LineBasicMaterial({ color: themeValue('table-line') })
  return new LineSegments(new BufferGeometry().setFromPoints(ends), material).translateZ(span / 1000)
}

function sun(span: number, target: Mesh): DirectionalLight {
  const light = new DirectionalLight('white', 1.7)
  light.position.set(-0.5 * span, 0.8 * span, 2 * span).add(target.position)
  light.target = target
  light.castShadow = true
  light.shadow.mapSize.set(1024, 1024)
  light.shadow.radius = 3
  light.shadow.intensity = 0.6
  light.shadow.normalBias = span / 200
  const reach = 0.85 * span
  Object.assign(light.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 4 * span })
  return light
}

/** The table top with its grid, its axes' names and the lights, all scaled to it. */
export function drawTable(table: Scene['table']): Group {
  const [depth, width] = table
  const span = Math.max(depth, width)
  const rim = span / 40
  const top = new Mesh(new BoxGeometry(depth + 2 * rim, width + 2 * rim, rim), matte(themeValue('table')))
  top.position.set(depth / 2, width / 2, -rim / 2)
  top.receiveShadow = true
  const sky = new HemisphereLight('white', '#70747c', 1.7)
  sky.position.set(0, 0, 1)
  // From the speaker, or the near face of a white block would look grey.
  const fill = new DirectionalLight('white', 1.1)
  fill.position.set(-1, -0.2, 0)
  return new Group().add(
    top,
    grid(table, span),
    sky,
    fill,
    sun(span, top),
    label('+x', 'scene-axis', [depth + 3 * rim, width / 2, 0]),
    label('+y', 'scene-axis', [depth / 2, width + 3 * rim, 0]),
  )
}
