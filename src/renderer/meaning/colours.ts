import type { Vec3 } from '../../core/scene/scene.ts'

export function cssColour(rgb: Vec3): string {
  return `rgb(${rgb.map(Math.round).join(',')})`
}
