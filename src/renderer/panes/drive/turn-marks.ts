import { optionsOf } from '../../../core/robot/decide.ts'
import type { DriveState } from '../../../main/api/drive.ts'
import { marksAfter, marksOf, type Mark } from '../../scene/marks.ts'
import type { Turn } from './useTurns.ts'

export function marksFor({ phase, scene, reading, outcome, revision }: Turn, now: DriveState): Mark[] {
  if (phase === 'moving') return marksOf(scene, outcome)
  if (revision !== now.revision) return []
  if (phase === 'done' && outcome.moves) return marksAfter(now.scene, outcome)
  if (phase === 'done' || phase === 'no move') return marksOf(now.scene, outcome)
  if (phase !== 'asking') return []
  const options = optionsOf(reading)
  if (options.length === 1) return marksOf(scene, outcome)
  const marks = options.flatMap((option, rank) =>
    marksOf(scene, option, option.letter).map((mark) => ({ ...mark, alternative: rank > 0 })),
  )
  // Where only the destination is in doubt, letters on the object would say nothing.
  const isOneObject = marks.every(({ object, to }) => to && object === marks[0].object)
  return isOneObject ? marks.map((mark) => ({ ...mark, label: undefined })) : marks
}
