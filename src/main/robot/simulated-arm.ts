import { setTimeout as sleep } from 'node:timers/promises'
import { InputError } from '../../core/errors.ts'
import { planMotion, stateAt } from '../../core/simulator/motion.ts'
import type { Arm } from './arm.ts'

const FRAME_MILLISECONDS = 16

/** `speed` multiplies the usual pace; at Infinity the arm reports only where it ends. */
export function simulatedArm(speed = 1): Arm {
  let running: { stopped: boolean } | undefined
  return {
    isReal: false,
    async perform(start, moves, onState) {
      if (running) throw new InputError('The arm is still moving. Wait for it, or stop it first.')
      const legs = planMotion(start, moves)
      const run = (running = { stopped: false })
      const began = performance.now()
      let scene = start
      try {
        for (let isDone = legs.length === 0; !isDone;) {
          await sleep(FRAME_MILLISECONDS)
          if (run.stopped) return { scene, stopped: true }
          const state = stateAt(legs, (speed * (performance.now() - began)) / 1000)
          scene = state.scene
          isDone = state.progress === 1
          onState(state)
        }
        return { scene, stopped: false }
      } finally {
        running = undefined
      }
    },
    stop() {
      if (running) running.stopped = true
    },
  }
}
