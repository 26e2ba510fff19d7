import type { Scene } from '../../../scene/scene.ts'
import type { Meanings } from '../meanings.ts'
import type { Compass } from './compass.ts'
import { Destinations } from './destinations.ts'
import { World } from './referents.ts'
import { Rivals } from './rivals.ts'

/** A scene, with all that the parser may ask about it. */
export interface Situation {
  world: World
  rivals: Rivals
  destinations: Destinations
}

export function situationOf(scene: Scene, meanings: Meanings, compass: Compass): Situation {
  const world = new World(scene, meanings)
  return { world, rivals: new Rivals(world), destinations: new Destinations(world, compass) }
}
