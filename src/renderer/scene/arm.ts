import { BoxGeometry, CylinderGeometry, Group, Mesh, SphereGeometry, Vector3 } from 'three'
import type { Scene } from '../../core/scene/scene.ts'
import { heldIndex, widthOf } from '../../core/scene/support.ts'
import { themeValue } from '../styles/theme.ts'
import { matte } from './parts.ts'

const UP = new Vector3(0, 0, 1)

/** Where two links of equal length meet, elbow up. They stretch rather than straighten. */
function elbowBetween(shoulder: Vector3, wrist: Vector3, length: number): Vector3 {
  const reach = wrist.clone().sub(shoulder)
  const rise = Math.sqrt(Math.max(length ** 2 / 4, length ** 2 - reach.lengthSq() / 4))
  return shoulder.clone().lerp(wrist, 0.5).addScaledVector(UP.clone().projectOnPlane(reach).normalize(), rise)
}

/** A picture of an arm that stands beyond the +x edge. Only the gripper's position is data. */
export class ArmFigure extends Group {
  readonly #metal = matte(themeValue('robot'))
  readonly #trim = matte('#39414d')
  readonly #rod = new CylinderGeometry(1, 1, 1, 16).rotateX(Math.PI / 2)
  readonly #ball = new SphereGeometry(1, 16, 12)
  readonly #box = new BoxGeometry()
  readonly #links = Array.from({ length: 4 }, () => new Mesh(this.#rod, this.#metal))
  readonly #joints = Array.from({ length: 4 }, () => new Mesh(this.#ball, this.#trim))
  readonly #palm = new Mesh(this.#box, this.#trim)
  readonly #fingers = [new Mesh(this.#box, this.#metal), new Mesh(this.#box, this.#metal)]

  constructor() {
    super()
    this.add(...this.#links, ...this.#joints, this.#palm, ...this.#fingers)
    for (const part of [this.#palm, ...this.#fingers]) part.castShadow = true
  }

  pose(scene: Scene): void {
    const { table, objects, gripper } = scene
    this.visible = gripper !== undefined
    if (!gripper) return
    const span = Math.max(...table)
    const held = objects[heldIndex(scene)]
    const unit = objects.length > 0 ? widthOf(objects[0]) : span / 8
    const opening = held ? held.size[1] : 1.35 * unit
    const grip = new Vector3(...gripper.position)
    const fingerLength = Math.max(unit, held?.size[2] ?? 0) * 0.85
    this.#fingers.forEach((finger, side) => {
      finger.scale.set(0.35 * unit, 0.1 * unit, fingerLength)
      finger.position.set(0, (side - 0.5) * (opening + 0.1 * unit), 0.35 * fingerLength).add(grip)
    })
    this.#palm.scale.set(0.5 * unit, opening + 0.3 * unit, 0.22 * unit)
    this.#palm.position.copy(grip).z += 0.85 * fingerLength + 0.1 * unit

    const foot = new Vector3(table[0] + 0.12 * span, 0.15 * table[1], -0.2 * span)
    const shoulder = foot.clone().setZ(0.12 * span)
    const wrist = this.#palm.position.clone().addScaledVector(UP, 0.9 * unit)
    const chain = [foot, shoulder, elbowBetween(shoulder, wrist, 0.36 * span), wrist, this.#palm.position]
    this.#links.forEach((link, index) => {
      const [from, to] = chain.slice(index)
      const radius = unit * (0.3 - 0.05 * index)
      link.position.lerpVectors(from, to, 0.5)
      link.scale.set(radius, radius, from.distanceTo(to))
      link.quaternion.setFromUnitVectors(UP, to.clone().sub(from).normalize())
      this.#joints[index].position.copy(from)
      this.#joints[index].scale.set(1.4 * radius, 1.4 * radius, 1.4 * radius)
    })
    this.#joints[0].scale.set(0.7 * unit, 0.7 * unit, 0.15 * unit)
  }
}
