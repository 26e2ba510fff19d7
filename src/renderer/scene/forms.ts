import { categoriesOf } from '../../core/scene/describe.ts'
import type { SceneObject } from '../../core/scene/scene.ts'

export type Form = 'box' | 'pyramid' | 'ball' | 'cylinder' | 'bowl' | 'mug'

/** Only drawing reads a category's spelling. Train Robots calls its pyramids prisms. */
const FORMS = new Map<string, Form>([
  ['cube', 'box'],
  ['block', 'box'],
  ['box', 'box'],
  ['prism', 'pyramid'],
  ['pyramid', 'pyramid'],
  ['ball', 'ball'],
  ['sphere', 'ball'],
  ['cylinder', 'cylinder'],
  ['can', 'cylinder'],
  ['bowl', 'bowl'],
  ['mug', 'mug'],
  ['cup', 'mug'],
])

export function formNamed(category: string): Form | undefined {
  return FORMS.get(category.toLowerCase())
}

export function formOf(object: SceneObject): Form {
  return categoriesOf(object).map(formNamed).find(Boolean) ?? 'box'
}

/** The categories that its form does not show, such as a mark. */
export function captionOf(object: SceneObject): string {
  return categoriesOf(object)
    .filter((category) => !formNamed(category))
    .join(' ')
}
