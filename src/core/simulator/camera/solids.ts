/** A ray, and the normal (of any length) where it last hit. One is reused for every pixel. */
export class Ray {
  x = 0.5
  y = 0.5
  z = 0.5
  dx = 0.5
  dy = 0.5
  dz = 0.5
  nx = 0.5
  ny = 0.5
  nz = 0.5

  /** Keeps the hit at `t` if it is nearer than `best`, and gives the nearer of the two. */
  keep(best: number, t: number, nx: number, ny: number, nz: number): number {
    if (!(t < best)) return best
    this.nx = nx
    this.ny = ny
    this.nz = nz
    return t
  }
}

/** How far along a ray it meets a shape that fills the cube from -1 to 1, or else `best`. */
export type Solid = (ray: Ray, best: number) => number

/** Each face is [nx, ny, nz, offset], with the inside below it. */
function polyhedron(faces: number[][]): Solid {
  const planes = Float64Array.from(faces.flat())
  return (ray, best) => {
    let [enter, leave, face] = [0, best, 0]
    for (let at = 0; at < planes.length; at += 4) {
      const closing = planes[at] * ray.dx + planes[at + 1] * ray.dy + planes[at + 2] * ray.dz
      const t = (planes[at + 3] - planes[at] * ray.x - planes[at + 1] * ray.y - planes[at + 2] * ray.z) / closing
      if (closing >= 0) leave = Math.min(leave, t)
      else if (t > enter) {
        enter = t
        face = at
      }
    }
    return enter > 0 && enter < leave ? ray.keep(best, enter, planes[face], planes[face + 1], planes[face + 2]) : best
  }
}

/** The surface (x / rx)² + (y / ry)² = a + b z + c z² about an upright axis, from `low` to `high`, seen from either side. */
function lathe([a, b, c]: number[], low: number, high: number, rx = 1, ry = rx, centre = 0): Solid {
  return (ray, best) => {
    const x = ray.x / rx
    const y = (ray.y - centre) / ry
    const dx = ray.dx / rx
    const dy = ray.dy / ry
    const square = dx * dx + dy * dy - c * ray.dz * ray.dz
    const half = x * dx + y * dy - (c * ray.z + b / 2) * ray.dz
    const reach = half * half - square * (x * x + y * y - a - (b + c * ray.z) * ray.z)
    if (reach < 0) return best
    for (let side = -1; side <= 1; side += 2) {
      const t = (side * Math.sqrt(reach) - half) / square
      const z = ray.z + t * ray.dz
      if (z >= low && z <= high) best = ray.keep(best, t, (x + t * dx) / rx, (y + t * dy) / ry, -c * z - b / 2)
    }
    return best
  }
}

/** A level disc, with a hole of the share `hole` of its radius. */
function disc(z: number, hole: number, rx = 1, ry = rx, centre = 0): Solid {
  return (ray, best) => {
    const t = (z - ray.z) / ray.dz
    const squared = ((ray.x + t * ray.dx) / rx) ** 2 + ((ray.y + t * ray.dy - centre) / ry) ** 2
    return squared <= 1 && squared >= hole * hole ? ray.keep(best, t, 0, 0, 1) : best
  }
}

function union(...parts: Solid[]): Solid {
  return (ray, best) => {
    for (const part of parts) best = part(ray, best)
    return best
  }
}

function box(x: number, [y0, y1]: number[], [z0, z1]: number[]): Solid {
  return polyhedron([
    [1, 0, 0, x],
    [-1, 0, 0, x],
    [0, 1, 0, y1],
    [0, -1, 0, -y0],
    [0, 0, 1, z1],
    [0, 0, -1, -z0],
  ])
}

const WALL = [1, 0, 0]
/** The share of a vessel's radius that is hollow. */
const HOLLOW = 0.88
/** A mug's body takes this share of its length, and its handle, towards -y where a speaker sees it, the rest. */
const BODY = 0.75

export const CUBE = box(1, [-1, 1], [-1, 1])
export const BALL = lathe([1, 0, -1], -1, 1)
export const CYLINDER = union(lathe(WALL, -1, 1), disc(1, 0), disc(-1, 0))

/** By the name in an object's `features.shape`. */
export const SOLIDS = new Map<unknown, Solid>([
  ['cube', CUBE],
  ['ball', BALL],
  ['cylinder', CYLINDER],
  [
    'prism',
    polyhedron([
      [2, 0, 1, 1],
      [-2, 0, 1, 1],
      [0, 2, 1, 1],
      [0, -2, 1, 1],
      [0, 0, -1, 1],
    ]),
  ],
  [
    'bowl',
    union(
      lathe([0.8, 0.4, -0.2], -1, 1),
      lathe([0.8, 0.4, -0.2], -0.85, 1, HOLLOW),
      disc(1, HOLLOW),
      disc(-0.85, 0, 0.55),
    ),
  ],
  [
    'mug',
    union(
      lathe(WALL, -1, 1, 1, BODY, 1 - BODY),
      lathe(WALL, -1, 1, HOLLOW, BODY * HOLLOW, 1 - BODY),
      disc(1, HOLLOW, 1, BODY, 1 - BODY),
      disc(-0.85, 0, 1, BODY, 1 - BODY),
      box(0.15, [-1, 1.02 - 2 * BODY], [0.45, 0.65]),
      box(0.15, [-1, 1.02 - 2 * BODY], [-0.65, -0.45]),
      box(0.15, [-1, -0.83], [-0.65, 0.65]),
    ),
  ],
])
