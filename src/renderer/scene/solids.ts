import {
  ConeGeometry,
  CylinderGeometry,
  LatheGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector2,
  type BufferGeometry,
} from 'three'
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import type { Form } from './forms.ts'

const SEGMENTS = 28

/** Turns an outline, given as radius and height in turn, about the vertical. */
function turned(...outline: number[]): BufferGeometry {
  const points = Array.from(
    { length: outline.length / 2 },
    (_, at) => new Vector2(outline[2 * at], outline[2 * at + 1]),
  )
  return new LatheGeometry(points, SEGMENTS)
}

function pyramid(): BufferGeometry {
  const faceted = new ConeGeometry(Math.SQRT1_2, 1, 4).rotateY(Math.PI / 4).toNonIndexed()
  faceted.computeVertexNormals()
  return faceted
}

function bowl(): BufferGeometry {
  const outside = [0, -0.5, 0.2, -0.5, 0.35, -0.28, 0.45, 0.08, 0.5, 0.5]
  return turned(...outside, 0.46, 0.5, 0.41, 0.1, 0.32, -0.2, 0.18, -0.38, 0, -0.4)
}

function mug(): BufferGeometry {
  const outside = [0, -0.5, 0.37, -0.5, 0.4, -0.46, 0.4, 0.48, 0.39, 0.5]
  const handle = new TorusGeometry(0.24, 0.055, 8, 14, Math.PI).rotateZ(-Math.PI / 2).rotateY(-Math.PI / 2)
  return mergeGeometries([
    turned(...outside, 0.35, 0.5, 0.34, 0.48, 0.34, -0.4, 0, -0.42),
    handle.translate(0, 0, 0.38),
  ])
}

/** three.js builds its solids with y up. */
const upright = (solid: BufferGeometry): BufferGeometry => solid.rotateX(Math.PI / 2)

/** Each fills a unit cube about the origin, and is scaled to an object's size. */
export const SOLIDS: Record<Form, BufferGeometry> = {
  box: new RoundedBoxGeometry(0.98, 0.98, 0.99, 2, 0.06),
  pyramid: upright(pyramid()),
  ball: new SphereGeometry(0.5, SEGMENTS, SEGMENTS / 2),
  cylinder: upright(new CylinderGeometry(0.49, 0.49, 0.99, SEGMENTS)),
  bowl: upright(bowl()),
  mug: upright(mug()),
}
