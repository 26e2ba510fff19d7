import {
  ArrowBigDownDash,
  ArrowBigUpDash,
  ArrowDownToLine,
  ArrowUp,
  ArrowUpFromLine,
  ArrowUpToLine,
  Box,
  ChartNoAxesColumn,
  Circle,
  Coffee,
  Cylinder,
  FoldHorizontal,
  Layers,
  MapPin,
  Pointer,
  Pyramid,
  Redo,
  Ruler,
  Scaling,
  Soup,
  Tag,
  type LucideIcon,
} from 'lucide-react'
import { createElement, type ReactNode } from 'react'
import type { Concept, ConceptSpace } from '../../core/concepts/concept.ts'
import { GEOMETRY_SPACE } from '../../core/concepts/geometry.ts'
import { swatchOf } from '../../core/concepts/spaces/colour.ts'
import { isLevel } from '../../core/scene/offset.ts'
import { formNamed, type Form } from '../scene/forms.ts'
import { degreesOf } from '../../core/scene/names.ts'
import { cssColour } from './colours.ts'

// Pictures are 24 units square. A table is seen from above as the speaker sees it: +x up, +y to the left.

const FORM_ICONS: Record<Form, LucideIcon> = {
  box: Box,
  pyramid: Pyramid,
  ball: Circle,
  cylinder: Cylinder,
  bowl: Soup,
  mug: Coffee,
}

const TABLE = 'M3 3h18v18H3z'

/** An outline, and the part of it to fill. */
const GEOMETRY_PICTURES = new Map([
  ['corner', [TABLE, 'M3 3h5v5H3zM16 3h5v5h-5zM3 16h5v5H3zM16 16h5v5h-5z']],
  ['edge', [TABLE, 'M3 3h18v18H3zM6 6v12h12V6z']],
  ['centre', [TABLE, 'M9 9h6v6H9z']],
  ['table', [TABLE, TABLE]],
  ['x-high', [TABLE, 'M3 3h18v6H3z']],
  ['x-low', [TABLE, 'M3 15h18v6H3z']],
  ['y-high', [TABLE, 'M3 3h6v18H3z']],
  ['y-low', [TABLE, 'M15 3h6v18h-6z']],
  ['on', ['M7 13h10v9H7z', 'M7 2h10v9H7z']],
  ['alone', ['M2 19h20', 'M7 8h10v10H7z']],
])

const GEOMETRY_ICONS = new Map([
  ['stack', Layers],
  ['highest', ArrowUpToLine],
  ['lowest', ArrowDownToLine],
  ['at', MapPin],
  ['nearest', FoldHorizontal],
  ['nearest-to-moved', FoldHorizontal],
])

function iconOf({ id, space, category, grip, mean }: Concept): LucideIcon {
  if (space === GEOMETRY_SPACE) return GEOMETRY_ICONS.get(id) ?? MapPin
  if (category !== undefined) {
    const form = formNamed(category)
    return form ? FORM_ICONS[form] : Tag
  }
  if (!mean) return !grip ? Pointer : grip.after ? ArrowUpFromLine : grip.before ? ArrowDownToLine : Redo
  if (space === 'direction') return mean[2] > 0 ? ArrowBigUpDash : ArrowBigDownDash
  return space === 'size' ? Scaling : space === 'distance' ? Ruler : ChartNoAxesColumn
}

/** A report has no table, so the extent of the clustered places stands in for it. */
function spotOnTable(mean: number[], { sample = [] }: ConceptSpace): string {
  const [y, x] = [0, 1].map((axis) => {
    const values = [mean[axis], ...sample.map(({ point }) => point[axis])]
    return 21 - (18 * mean[axis]) / (Math.min(...values) + Math.max(...values) || 1)
  })
  return `M${x - 3} ${y}a3 3 0 1 0 6 0a3 3 0 1 0 -6 0`
}

/** A concept drawn as what it is. Its name must stand beside it. */
export function Glyph({ concept, spaces }: { concept: Concept; spaces: ConceptSpace[] }): ReactNode {
  const { id, space, mean } = concept
  if (mean && space === 'colour') {
    return <span className="glyph swatch" style={{ background: cssColour(swatchOf(concept)) }} />
  }
  if (mean && space === 'direction' && isLevel(mean)) {
    return <ArrowUp className="glyph" style={{ rotate: `${-degreesOf(mean)}deg` }} />
  }
  const places = space === 'location' && spaces.find(({ name }) => name === space)
  const picture =
    mean && places ? [TABLE, spotOnTable(mean, places)] : space === GEOMETRY_SPACE && GEOMETRY_PICTURES.get(id)
  if (picture) {
    return (
      <svg className="glyph" viewBox="0 0 24 24" aria-hidden>
        <path d={picture[1]} fill="currentColor" />
        <path d={picture[0]} fill="none" stroke="currentColor" strokeWidth={1.5} strokeLinejoin="round" />
      </svg>
    )
  }
  return createElement(iconOf(concept), { className: 'glyph' })
}
