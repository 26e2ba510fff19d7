import { createBirpc, type BirpcReturn } from 'birpc'
import { extname, join } from 'node:path'

/** Calls to and from another thread or process, in order and with no time-out. */
export function joinPeer<Theirs extends object, Ours extends object>(
  ours: Ours,
  incoming: { on(event: 'message', listener: (message: { e?: object }) => void): unknown },
  send: (message: object) => void,
): BirpcReturn<Theirs, Ours> {
  return createBirpc<Theirs, Ours>(ours, {
    // Cloning an error would lose its name.
    post: (message) => send({ ...message, e: message.e && { name: message.e.name, message: message.e.message } }),
    on: (listener) =>
      incoming.on('message', (message) =>
        listener({ ...message, e: message.e && Object.assign(new Error(), message.e) }),
      ),
    timeout: -1,
  })
}

/** An entry point that is beside this source file, and beside its chunk in the bundle. */
export const entryFile = (name: string): string => join(import.meta.dirname, name + extname(import.meta.filename))
