import { ownersOf, type Part } from '../parts/part.ts'
import { ARM, BORDER, UNSEEN, type Surface } from '../parts/surface.ts'
import { squaredGap } from '../vectors.ts'

/** Metres across which two things touch. */
const TOUCH = 0.025
/** The share of the picture, at each side, that may be blind. */
const BLIND = 0.08
/** Fewer cells in contact than this are noise. */
const FIRM = 3

export interface Contacts {
  touching: Part[]
  /** Whether it meets the arm that the hints gave. */
  meetsArm: boolean
  leavesPicture: boolean
}

/** The first and last column, and row, that the camera sees: registration leaves blind strips at the sides. */
function edgesOf({ grid, columns }: Surface): number[] {
  const rows = grid.length / columns
  return [0, 1, 2, 3].map((side) => {
    const [lines, length, across, along] = side < 2 ? [columns, rows, 1, columns] : [rows, columns, columns, 1]
    for (let inset = BORDER; ; inset++) {
      const line = side % 2 ? lines - 1 - inset : inset
      if (inset > BORDER + BLIND * lines) return line
      for (let at = 0; at < length; at += 4) if (grid[line * across + at * along] !== UNSEEN) return line
    }
  })
}

/** What each part's outline meets, looking past the few blind cells that lie along any edge. */
export function findContacts(surface: Surface, parts: Part[]): Map<Part, Contacts> {
  const { grid, places, columns, xyz, links } = surface
  const edges = edgesOf(surface)
  const owners = ownersOf(surface, parts)
  const steps = [-1, 1, -columns, columns]

  function contactsOf({ cells }: Part, owner: number): Contacts {
    const met = new Int32Array(parts.length)
    let [arm, edge] = [0, 0]
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at]
      for (let side = 0; side < 4; side++) {
        if (links[4 * cell + side] !== cell && owners[links[4 * cell + side]] === owner) continue
        const position = side < 2 ? places[cell] % columns : Math.floor(places[cell] / columns)
        let other = UNSEEN
        for (let taken = 1; other === UNSEEN && taken <= BORDER; taken++)
          other = grid[places[cell] + taken * steps[side]]
        if (other === UNSEEN && Math.abs(position - edges[side]) < BORDER) edge++
        else if (other === ARM) arm++
        else if (other >= 0 && owners[other] >= 0 && squaredGap(xyz, cell, other) < TOUCH * TOUCH) met[owners[other]]++
      }
    }
    const touching = parts.filter((_, other) => other !== owner && met[other] >= FIRM)
    return { touching, meetsArm: arm >= FIRM, leavesPicture: edge >= FIRM }
  }

  return new Map(parts.map((part, owner) => [part, contactsOf(part, owner)]))
}
