import { Plane, Raycaster, Scene as World, Vector2, Vector3, WebGLRenderer, type Object3D } from 'three'
import { CSS2DRenderer } from 'three/addons/renderers/CSS2DRenderer.js'
import type { Scene } from '../../core/scene/scene.ts'
import { ArmFigure } from './arm.ts'
import { drawMarks, FACES_CAMERA } from './draw-marks.ts'
import type { Mark } from './marks.ts'
import { drawObjects } from './objects.ts'
import { discard } from './parts.ts'
import { drawTable } from './table.ts'
import { Viewpoint } from './viewpoint.ts'

const TABLE_TOP = new Plane(new Vector3(0, 0, 1))

/** Those of stages that have gone. A new one takes long to make, and must compile every shader again. */
const spares: WebGLRenderer[] = []

function newRenderer(): WebGLRenderer {
  const renderer = new WebGLRenderer({ antialias: true, alpha: true })
  renderer.shadowMap.enabled = true
  // Asking for each shader's log stalls the page until it is compiled.
  renderer.debug.checkShaderErrors = false
  return renderer
}

function takeRenderer(): WebGLRenderer {
  const spare = spares.pop()
  if (!spare) return newRenderer()
  if (spare.getContext().isContextLost()) return takeRenderer()
  spare.clear()
  return spare
}

/** Draws a scene into an element, and only when something has changed. */
export class Stage {
  readonly viewpoint: Viewpoint
  readonly #renderer = takeRenderer()
  readonly #labels = new CSS2DRenderer()
  readonly #world = new World()
  readonly #layers = new Map<string, { drawnFrom: string; part: Object3D }>()
  readonly #sizes: ResizeObserver
  #frame = 0
  #isSized = false

  constructor(host: HTMLElement) {
    this.#labels.domElement.ariaHidden = 'true'
    host.append(this.#renderer.domElement, this.#labels.domElement)
    this.viewpoint = new Viewpoint(this.#renderer.domElement)
    this.viewpoint.controls.addEventListener('change', this.#redraw)
    this.#sizes = new ResizeObserver(() => this.#resize(host.clientWidth, host.clientHeight))
    this.#sizes.observe(host)
    // The system may take the graphics card away for a while, as when a projector is plugged in.
    this.#renderer.domElement.addEventListener('webglcontextrestored', this.#redraw)
  }

  show(scene: Scene, marks: Mark[], theme: string): void {
    const looks = scene.objects.map((object) => ({ ...object, position: undefined }))
    this.#layer('table', [scene.table, theme], () => drawTable(scene.table))
    this.#layer('marks', [marks, theme], () => drawMarks(marks))
    this.#layer('arm', theme, () => new ArmFigure()).pose(scene)
    const { children } = this.#layer('objects', looks, () => drawObjects(scene.objects))
    children.forEach((solid, index) => solid.position.set(...scene.objects[index].position))
    this.viewpoint.frame(scene)
    this.#redraw()
  }

  /** What is drawn at this point of the window: an object's index, and the place in the table's plane. */
  pointedAt(x: number, y: number): { object?: number; place?: number[] } {
    const { left, top, width, height } = this.#renderer.domElement.getBoundingClientRect()
    const caster = new Raycaster()
    caster.setFromCamera(new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height), this.viewpoint.camera)
    const solids = this.#layers.get('objects')?.part.children ?? []
    const [hit] = caster.intersectObjects(solids)
    return {
      object: hit && solids.findIndex((solid) => solid.getObjectById(hit.object.id)),
      place: caster.ray.intersectPlane(TABLE_TOP, new Vector3())?.toArray(),
    }
  }

  dispose(): void {
    cancelAnimationFrame(this.#frame)
    this.#sizes.disconnect()
    this.#renderer.domElement.removeEventListener('webglcontextrestored', this.#redraw)
    this.viewpoint.controls.dispose()
    for (const { part } of this.#layers.values()) discard(part)
    spares.push(this.#renderer)
    this.#renderer.domElement.remove()
    this.#labels.domElement.remove()
  }

  /** The named part of the picture, built again only if what it is drawn from has changed. */
  #layer<Part extends Object3D>(name: string, source: unknown, draw: () => Part): Part {
    const drawnFrom = JSON.stringify(source)
    const known = this.#layers.get(name)
    if (known?.drawnFrom === drawnFrom) return known.part as Part
    if (known) discard(known.part)
    const part = draw()
    this.#world.add(part)
    this.#layers.set(name, { drawnFrom, part })
    return part
  }

  #resize(width: number, height: number): void {
    if (width === 0 || height === 0) return
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2))
    this.#labels.setSize(width, height)
    this.viewpoint.setAspect(width / height)
    this.#isSized = true
    // At once: resizing has wiped the canvas, which would show blank for a frame.
    this.#draw()
  }

  readonly #redraw = (): void => {
    if (this.#isSized) this.#frame ||= requestAnimationFrame(() => this.#draw())
  }

  #draw(): void {
    cancelAnimationFrame(this.#frame)
    this.#frame = 0
    const { camera } = this.viewpoint
    for (const part of this.#world.getObjectsByProperty('name', FACES_CAMERA)) part.quaternion.copy(camera.quaternion)
    this.#renderer.render(this.#world, camera)
    this.#labels.render(this.#world, camera)
  }
}
