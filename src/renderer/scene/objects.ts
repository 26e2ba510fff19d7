import { Color, Group } from 'three'
import type { SceneObject } from '../../core/scene/scene.ts'
import { cssColour } from '../meaning/colours.ts'
import { captionOf } from './forms.ts'
import { label, matte, solidOf } from './parts.ts'

const UNCOLOURED = '#dcc7a1'
/** Pure colours show no shading, so a little grey is mixed in. */
const GREY = new Color('#999999')
const GREYING = 0.07

/** One child for each object, in order, so that a motion only has to set positions. */
export function drawObjects(objects: SceneObject[]): Group {
  const group = new Group()
  for (const object of objects) {
    const colour = new Color(object.rgb ? cssColour(object.rgb) : UNCOLOURED).lerp(GREY, GREYING)
    const solid = solidOf(object, matte(colour))
    solid.castShadow = solid.receiveShadow = true
    const caption = captionOf(object)
    if (caption) solid.add(label(caption, 'scene-caption', [0, 0, 0.5]))
    group.add(solid)
  }
  return group
}
