import { useEffect, useRef, type ReactNode } from 'react'
import {
  BufferAttribute,
  BufferGeometry,
  LineBasicMaterial,
  LineSegments,
  LinearSRGBColorSpace,
  PerspectiveCamera,
  Points,
  PointsMaterial,
  Scene,
  Sphere,
  WebGLRenderer,
} from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import { cloudOf } from '../../core/vision/frame.ts'
import { toCamera } from '../../core/vision/table-frame.ts'
import type { Picture } from '../../main/api/takes.ts'
import type { Sighted } from './Footage.tsx'
import { edgesOf } from './projection.ts'

type CloudPicture = Extract<Picture, { view: 'cloud' }>

const bytesOf = (base64: string): Uint8Array => {
  const text = atob(base64)
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
  return bytes
}

/** Drawn in the camera's frame, which holds still while the table's estimate does not. */
class CloudStage {
  readonly #renderer = new WebGLRenderer({ alpha: true })
  readonly #camera = new PerspectiveCamera(40, 1, 0.05, 20)
  readonly #points = new Points(new BufferGeometry(), new PointsMaterial({ vertexColors: true }))
  readonly #boxes = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: 'white' }))
  readonly #world = new Scene().add(this.#points, this.#boxes)
  readonly #host: HTMLElement
  readonly #sizes = new ResizeObserver(() => this.#draw())
  #controls?: OrbitControls

  constructor(host: HTMLElement) {
    this.#host = host
    // The colours are already those of the screen.
    this.#renderer.outputColorSpace = LinearSRGBColorSpace
    // Neither is ever culled or measured: missing points are NaN.
    for (const { geometry } of [this.#points, this.#boxes]) geometry.boundingSphere = new Sphere(undefined, 100)
    host.append(this.#renderer.domElement)
    this.#sizes.observe(host)
  }

  show({ intrinsics, ...picture }: CloudPicture, seen?: Sighted): void {
    const rgb = bytesOf(picture.rgb)
    const { xyz } = cloudOf({ intrinsics, rgb, depth: new Uint16Array(bytesOf(picture.depth).buffer) })
    const corners = seen?.scene.objects
      .flatMap(edgesOf)
      .flatMap((edge) => edge.flatMap((end) => toCamera(seen.table, end)))
    for (const { geometry } of [this.#points, this.#boxes]) geometry.dispose()
    this.#points.geometry
      .setAttribute('position', new BufferAttribute(xyz, 3))
      .setAttribute('color', new BufferAttribute(rgb, 3, true))
    this.#boxes.geometry.setAttribute('position', new BufferAttribute(new Float32Array(corners ?? []), 3))
    this.#points.material.size = 4.5 / intrinsics.fx
    this.#controls ??= this.#orbit(seen)
    this.#draw()
  }

  dispose(): void {
    this.#sizes.disconnect()
    this.#controls?.dispose()
    this.#renderer.dispose()
    this.#renderer.forceContextLoss()
    this.#renderer.domElement.remove()
  }

  /** Around the middle of the table, from a step beside the camera, so that depth shows. */
  #orbit(seen?: Sighted): OrbitControls {
    const { fromCamera, extent } = seen?.table ?? {}
    if (fromCamera) this.#camera.up.fromArray(fromCamera, 8)
    else this.#camera.up.set(0, -1, 0)
    const controls = new OrbitControls(this.#camera, this.#renderer.domElement)
    controls.target.fromArray(seen && extent ? toCamera(seen.table, [extent[0] / 2, extent[1] / 2, 0.05]) : [0, 0, 1])
    controls.update()
    controls.rotateLeft(0.5)
    controls.listenToKeyEvents(this.#host)
    controls.addEventListener('change', () => this.#draw())
    return controls
  }

  #draw(): void {
    const { clientWidth: width, clientHeight: height } = this.#host
    if (width === 0 || height === 0) return
    this.#renderer.setSize(width, height)
    this.#camera.aspect = width / height
    this.#camera.updateProjectionMatrix()
    this.#renderer.render(this.#world, this.#camera)
  }
}

export default function Cloud({ picture, seen }: { picture: CloudPicture; seen?: Sighted }): ReactNode {
  const host = useRef<HTMLDivElement>(null)
  const stage = useRef<CloudStage>(null)
  useEffect(() => {
    const element = host.current as HTMLElement
    try {
      stage.current = new CloudStage(element)
    } catch {
      element.textContent = 'This display has no WebGL, so the cloud cannot be drawn.'
    }
    return () => stage.current?.dispose()
  }, [])
  useEffect(() => stage.current?.show(picture, seen), [picture, seen])
  return (
    <div
      ref={host}
      role="application"
      aria-label="The point cloud. Drag it, or hold Shift with an arrow key, to orbit."
      tabIndex={0}
    />
  )
}
