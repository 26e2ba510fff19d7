import { MathUtils, PerspectiveCamera, Vector3 } from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import type { Scene } from '../../core/scene/scene.ts'
import { topOf } from '../../core/scene/support.ts'

/** From the scene towards the speaker, who looks along +x with +y on their left. A step aside shows depth. */
const TO_SPEAKER = new Vector3(-1, 0.12, 0.74).normalize()
const MARGIN = 1.1

/** The camera, and how the user moves it. */
export class Viewpoint {
  readonly camera = new PerspectiveCamera(28)
  readonly controls: OrbitControls
  /** The box to keep in view, from the origin. */
  readonly #extent = new Vector3()

  constructor(element: HTMLElement) {
    this.camera.up.set(0, 0, 1)
    this.camera.position.copy(TO_SPEAKER)
    this.controls = new OrbitControls(this.camera, element)
    this.controls.maxPolarAngle = Math.PI / 2
  }

  /** Holds still unless the scene has outgrown the view or shrunk well within it. */
  frame({ table, objects, gripper }: Scene): void {
    const resting = objects.filter(({ id }) => id !== gripper?.holding)
    const least = Math.max(...table) * (gripper ? 0.5 : 0.1)
    const height = resting.reduce((top, object) => Math.max(top, topOf(object)), least)
    const { x, y, z } = this.#extent
    if (x === table[0] && y === table[1] && height <= 1.3 * z && height > 0.6 * z) return
    this.#extent.set(...table, height)
    this.#fit()
  }

  setAspect(aspect: number): void {
    this.camera.aspect = aspect
    this.#fit()
  }

  turnQuarter(): void {
    this.controls.rotateLeft(Math.PI / 2)
    this.#fit()
  }

  reset(): void {
    this.#fit(TO_SPEAKER)
  }

  #fit(backward = this.camera.getWorldDirection(new Vector3()).negate()): void {
    const { camera, controls } = this
    const { x, y, z } = this.#extent
    if (x === 0) return
    const centre = new Vector3(x / 2, y / 2, 0.4 * z)
    const right = camera.up.clone().cross(backward).normalize()
    const up = backward.clone().cross(right)
    const slope = Math.tan(MathUtils.degToRad(camera.fov / 2)) / MARGIN
    let distance = 0
    for (let bits = 0; bits < 8; bits++) {
      const corner = new Vector3(bits & 1 ? x : 0, bits & 2 ? y : 0, bits & 4 ? z : 0).sub(centre)
      const aside = Math.max(Math.abs(corner.dot(right)) / camera.aspect, Math.abs(corner.dot(up)))
      distance = Math.max(distance, aside / slope + corner.dot(backward))
    }
    controls.target.copy(centre)
    controls.minDistance = distance / 6
    controls.maxDistance = distance * 3
    camera.position.copy(centre).addScaledVector(backward, distance)
    camera.near = distance / 20
    camera.far = distance * 6
    camera.updateProjectionMatrix()
    controls.update()
  }
}
