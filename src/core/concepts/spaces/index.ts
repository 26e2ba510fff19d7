import { GEOMETRY_SPACE } from '../geometry.ts'
import { colour } from './colour.ts'
import { relativeResolution, type FeatureSpace } from './feature-space.ts'
import { location } from './location.ts'
import { direction, distance } from './offsets.ts'
import { size } from './size.ts'

export const BUILT_IN_SPACES: FeatureSpace[] = [colour, size, location, direction, distance]

export const ACTION_SPACE = 'action'

const CLASH_PREFIX = 'features.'
const RESERVED = new Set([...BUILT_IN_SPACES.map(({ name }) => name), ACTION_SPACE, GEOMETRY_SPACE])

/** The name of the space for an entry of `features`, kept apart from the built-in ones. */
export function featureSpaceName(feature: string): string {
  return RESERVED.has(feature) || feature.startsWith(CLASH_PREFIX) ? CLASH_PREFIX + feature : feature
}

export function spaceNamed(name: string): FeatureSpace {
  const feature = name.startsWith(CLASH_PREFIX) ? name.slice(CLASH_PREFIX.length) : name
  return (
    BUILT_IN_SPACES.find((space) => space.name === name) ?? {
      name,
      tag: feature === colour.name ? 'colour' : 'shape',
      ofObject: ({ features }) => (features && Object.hasOwn(features, feature) ? features[feature] : undefined),
      resolution: relativeResolution,
      reach: 20,
    }
  )
}
