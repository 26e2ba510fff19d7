import { useState } from 'react'
import type { Corrections } from '../../../core/vision/tracking/take.ts'
import type { TakeDetail } from '../../../main/api/takes.ts'
import { api, queries } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'

interface Correcting {
  /** With any that are still being saved, so that a quick second one does not replace the first. */
  corrections: Corrections
  correct: (change: Corrections) => void
  /** Absent when there is nothing to undo. */
  undo?: () => void
}

/** Back through this visit's corrections, and then through the stored ones. */
function undone(history: Corrections[], { edits = [], ...rest }: Corrections): Corrections | undefined {
  if (history.length > 0) return history.at(-1)
  if (edits.length > 0) return { ...rest, edits: edits.slice(0, -1) }
  return (rest.trim ?? rest.cuts) && {}
}

export function useCorrections({ id, corrections: stored }: TakeDetail): Correcting {
  const [history, setHistory] = useState<Corrections[]>([])
  const [unsaved, setUnsaved] = useState<Corrections>()
  const corrections = unsaved ?? stored
  function save(next: Corrections, nextHistory: Corrections[]): void {
    setUnsaved(next)
    setHistory(nextHistory)
    attempt(async () => {
      try {
        await api.takes.correct({ id, corrections: next })
        await queries.refetchQueries({ queryKey: ['take', id] }, { cancelRefetch: false })
      } catch (error) {
        setHistory(history)
        throw error
      } finally {
        setUnsaved((latest) => (latest === next ? undefined : latest))
      }
    })
  }
  const before = undone(history, corrections)
  return {
    corrections,
    correct: (change) => save({ ...corrections, ...change }, [...history, corrections]),
    undo: before && (() => save(before, history.slice(0, -1))),
  }
}
