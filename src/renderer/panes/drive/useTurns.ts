import { useState } from 'react'
import type { Outcome } from '../../../core/learners/learner.ts'
import { doubtsAbout, kindOf, type Option } from '../../../core/robot/decide.ts'
import type { Move } from '../../../core/scene/scene.ts'
import type { DriveState, Preview } from '../../../main/api/drive.ts'
import { attend, stopsStore } from '../../backend/arm.ts'
import { api, driveStore } from '../../backend/client.ts'
import { useStore } from '../../hooks/store.ts'

export type Phase =
  'nonsense' | 'problem' | 'no move' | 'asking' | 'declined' | 'moving' | 'done' | 'stopped' | 'failed' | 'undone'

/** A command, and what came of it. */
export interface Turn extends Preview {
  /** The model that read it. */
  model: string
  isReal: boolean
  phase: Phase
  /** The best reading's, until the user chooses another. */
  outcome: Outcome
  /** How many times Stop had been pressed when the command was given. */
  stops: number
}

const KEPT_TURNS = 100

interface Turns {
  /** Newest first. */
  turns: Turn[]
  /** A command is being read or carried out. */
  isBusy: boolean
  command(text: string): Promise<void>
  choose(turn: Turn, option: Option): Promise<void>
  decline(turn: Turn): void
  /** Teaches the move that was meant, and gives the command again. */
  correct(turn: Turn, move: Move): Promise<void>
  /** Puts the simulated scene back as it was before the last move. Absent if there is none. */
  undo?: () => Promise<void>
}

export function useTurns(model: string, revision: number): Turns {
  const [turns, setTurns] = useState<Turn[]>([])
  const [isBusy, setBusy] = useState(false)
  const stops = useStore(stopsStore)

  const change = (id: string, changes: Partial<Turn>): void =>
    setTurns((all) => all.map((turn) => (turn.id === id ? { ...turn, ...changes } : turn)))

  async function carryOut(
    { id, isReal }: Turn,
    outcome: Outcome,
    confirmed: boolean,
    alternative?: number,
  ): Promise<void> {
    change(id, { phase: 'moving', outcome })
    let phase: Phase = 'failed'
    const leave = isReal ? attend(id) : undefined
    try {
      phase = (await api.drive.carryOut({ preview: id, alternative, confirmed })).outcome
    } finally {
      leave?.()
      change(id, { phase, revision: driveStore.get()?.revision })
    }
  }

  async function command(text: string, reader: string, stopsBefore: number): Promise<void> {
    const preview = await api.drive.read({ text })
    const { reading } = preview
    const { isReal, revision: now } = driveStore.get() as DriveState
    if (now !== preview.revision) throw new Error('The scene changed while that command was read. Give it again.')
    const kind = kindOf(reading)
    const phase = kind === 'move' ? 'asking' : kind
    const turn: Turn = { ...preview, model: reader, isReal, phase, outcome: reading, stops: stopsBefore }
    setTurns((all) => [turn, ...all].slice(0, KEPT_TURNS))
    const isSure = phase === 'asking' && !isReal && doubtsAbout(reading).length === 0
    if (isSure && stopsStore.get() === stopsBefore) await carryOut(turn, reading, false)
  }

  function busily(work: () => Promise<void>): Promise<void> {
    setBusy(true)
    return work().finally(() => setBusy(false))
  }

  const hasLapsed = (turn: Turn, age: number): boolean =>
    turn.phase === 'asking' && (age > 0 || turn.stops !== stops || turn.revision !== revision || turn.model !== model)

  async function undo({ id }: Turn): Promise<void> {
    await api.drive.setScene({ preview: id })
    change(id, { phase: 'undone' })
  }

  const lastMove = turns.find(({ phase, isReal }) => !isReal && (phase === 'done' || phase === 'stopped'))

  return {
    turns: turns.map((turn, age) => (hasLapsed(turn, age) ? { ...turn, phase: 'declined' } : turn)),
    isBusy,
    command: (text) => busily(() => command(text, model, stops)),
    correct: ({ id, text }, move) =>
      busily(async () => command(text, (await api.drive.correct({ preview: id, move })).id, stops)),
    choose: (turn, option) => carryOut(turn, option, true, option.alternative),
    decline: ({ id }) => change(id, { phase: 'declined' }),
    undo: lastMove && (() => busily(() => undo(lastMove))),
  }
}
