import { InputError } from '../src/core/errors.ts'
import { taskRunner } from '../src/main/jobs/control.ts'

/** Tasks that misbehave, for the pool's tests. */
export default taskRunner({
  double: (input: number) => 2 * input,
  refuse() {
    throw new InputError('No.')
  },
  crash: () => process.exit(3),
  spin: (_, { progress, interruptible }) =>
    interruptible(() => {
      progress(0.5, 'Spinning')
      for (;;);
    }),
  /** Reports until it is cancelled, and marks that it could clean up. */
  write(marks: Int32Array, { progress }) {
    try {
      for (;;) progress(0.5, 'Writing')
    } finally {
      marks[0] = 1
    }
  },
})
