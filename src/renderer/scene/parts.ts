import { DirectionalLight, Line, Mesh, MeshStandardMaterial, type ColorRepresentation, type Object3D } from 'three'
import { CSS2DObject } from 'three/addons/renderers/CSS2DRenderer.js'
import type { SceneObject, Vec3 } from '../../core/scene/scene.ts'
import { formOf } from './forms.ts'
import { SOLIDS } from './solids.ts'

const SHARED = new Set(Object.values(SOLIDS))

export function matte(color: ColorRepresentation): MeshStandardMaterial {
  return new MeshStandardMaterial({ color, roughness: 0.65 })
}

export function solidOf(object: SceneObject, material: MeshStandardMaterial): Mesh {
  const solid = new Mesh(SOLIDS[formOf(object)], material)
  solid.scale.set(...object.size)
  solid.position.set(...object.position)
  solid.rotation.z = object.yaw ?? 0
  return solid
}

/** Page text that follows a point of the scene. */
export function label(text: string, className: string, position: Vec3): CSS2DObject {
  const element = Object.assign(document.createElement('span'), { textContent: text, className })
  const anchor = new CSS2DObject(element)
  anchor.position.set(...position)
  return anchor
}

/** Takes a part out of the scene, with its labels and what it holds on the graphics card. */
export function discard(part: Object3D): void {
  part.removeFromParent()
  part.traverse((piece) => {
    if (piece instanceof CSS2DObject) piece.element.remove()
    if (piece instanceof DirectionalLight) piece.dispose()
    // Materials are left to the garbage collector: disposing of them would compile their shaders again.
    if ((piece instanceof Mesh || piece instanceof Line) && !SHARED.has(piece.geometry)) piece.geometry.dispose()
  })
}
