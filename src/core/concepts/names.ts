import type { Concept } from './concept.ts'
import { describeGeometry, GEOMETRY_SPACE, type GeometryId } from './geometry.ts'
import { swatchOf } from './spaces/colour.ts'
import { isLevel } from '../scene/offset.ts'
import { degreesOf, colourName } from '../scene/names.ts'

/** Anticlockwise from +x. Which of them is "left" is for the learner to find. */
const BEARINGS = ['+x', '+x +y', '+y', '−x +y', '−x', '−x −y', '−y', '+x −y']

const SIDE_NAMES = new Map([
  ['x-high', '+x side'],
  ['x-low', '−x side'],
  ['y-high', '+y side'],
  ['y-low', '−y side'],
])

const SHOWN_COORDINATES = 3

const rounded = (value: number): number => Number(value.toPrecision(2))

function directionName(mean: number[]): string {
  if (!isLevel(mean)) return mean[2] > 0 ? 'above' : 'below'
  return `towards ${BEARINGS.at(Math.round(degreesOf(mean) / 45) % BEARINGS.length)}`
}

function actionName({ grip }: Concept): string {
  if (!grip) return 'point out'
  if (grip.after) return grip.before ? 'hold' : 'pick up'
  return grip.before ? 'put down' : 'move'
}

/** Describes what was perceived, whatever words were learned for it. */
export function conceptName(concept: Concept): string {
  const { id, space, category, mean } = concept
  if (space === GEOMETRY_SPACE) return SIDE_NAMES.get(id) ?? id.replaceAll('-', ' ')
  if (!mean) return category ?? actionName(concept)
  switch (space) {
    case 'colour':
      return colourName(swatchOf(concept))
    case 'size':
      return `${rounded(100 * Math.exp(mean[0]))} cm across`
    case 'location':
      return `near x ${Math.round(100 * mean[0])}, y ${Math.round(100 * mean[1])}\u00a0cm`
    case 'direction':
      return directionName(mean)
    case 'distance':
      return `${rounded(mean[0])} ${rounded(mean[0]) === 1 ? 'width' : 'widths'}`
    default: {
      const more = mean.length > SHOWN_COORDINATES ? ', …' : ''
      return `${space} near ${mean.slice(0, SHOWN_COORDINATES).map(rounded).join(', ')}${more}`
    }
  }
}

/** What the name leaves unsaid. */
export function conceptDetail(concept: Concept): string | undefined {
  if (concept.space === GEOMETRY_SPACE) return describeGeometry(concept.id as GeometryId)
  if (concept.space === 'colour') return `RGB ${swatchOf(concept).join(', ')}`
  const { space, mean, actions } = concept
  if (space === 'direction' && mean && isLevel(mean)) return `${Math.round(degreesOf(mean))}° from +x`
  return actions?.join(', ')
}
