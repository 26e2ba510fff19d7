import type { KeyboardEvent, MouseEvent } from 'react'
import type { Pixel } from '../../footage/projection.ts'

const ARROWS = new Map<string, Pixel>([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
])

/** The step on screen that an arrow key stands for. Such a key then does nothing else. */
export function arrowOf(event: KeyboardEvent): Pixel | undefined {
  if (ARROWS.has(event.key)) event.preventDefault()
  return ARROWS.get(event.key)
}

/** Where a click fell, in its drawing's own units. */
export function pointOf({ clientX, clientY, currentTarget }: MouseEvent<SVGGraphicsElement>): Pixel {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse())
  return [x, y]
}
