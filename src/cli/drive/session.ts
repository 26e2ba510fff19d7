import { statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { InputError } from '../../core/errors.ts'
import type { Limb } from '../../core/robot/kinematics.ts'
import { directApi } from '../../main/api/direct.ts'
import { Backend } from '../../main/backend.ts'
import { PROJECT_FILE } from '../../main/store/folder.ts'
import { say } from '../messages.ts'
import { Dialogue } from './dialogue.ts'

export interface DriveOptions {
  robot?: string
  ros2?: boolean
  arm: Limb
  camera?: string
}

/** The Drive pane's loop, on standard input and output. */
export async function drive(source: string, { robot, ros2, arm, camera }: DriveOptions): Promise<void> {
  const { isTTY } = process.stdin
  const isReal = robot !== undefined || ros2 === true
  if (isReal && !isTTY) throw new InputError('A real arm needs a person to confirm each move. Run this in a terminal.')
  if (isReal && !camera) throw new InputError('A real arm needs its camera. Name it with --camera.')
  const backend = new Backend()
  const api = directApi(backend)
  try {
    const path = resolve(source)
    const isProject = statSync(path, { throwIfNoEntry: false })?.isDirectory() || basename(path) === PROJECT_FILE
    await (isProject ? api.projects.open({ path }) : api.drive.openModel({ path }))
    if (isReal) {
      await api.capture.connect(camera === 'kinect' ? { kind: 'kinect' } : { kind: 'ros', master: camera! })
      await api.robot.connect({ address: robot === undefined ? { ros: 2 } : { ros: 1, master: robot }, limb: arm })
    }
    await converse(new Dialogue(api), isTTY)
  } finally {
    await backend.shutDown()
  }
}

async function converse(dialogue: Dialogue, isTerminal: boolean): Promise<void> {
  const lines = createInterface({
    input: process.stdin,
    output: process.stderr,
    terminal: isTerminal,
    // Left alone, Escape is held back for half a second in case more follows.
    escapeCodeTimeout: 10,
  })
  let [pending, turn, isOpen] = [0, Promise.resolve(), true]
  const hear = (line: string): Promise<void> =>
    dialogue.hear(line.trim()).catch((error: Error) => {
      say(`error: ${error.message}`)
      if (!isTerminal) process.exitCode = 1
    })
  const take = (line: string): void => {
    // An answer typed ahead is no answer to a question that nobody has seen.
    if (isTerminal && pending > 0) return void (line.trim() === ':estop' ? hear(line) : dialogue.stop())
    pending++
    // At once in a terminal, or a Stop that was pasted with the line would come before it.
    turn = (isTerminal ? hear(line) : turn.then(() => hear(line))).then(() => {
      pending--
      if (!isTerminal || !isOpen) return
      lines.write(null, { ctrl: true, name: 'u' })
      lines.prompt()
    })
  }
  if (isTerminal) say('Type a command, or :help. Escape stops the arm, and Ctrl+C stops it and leaves.')
  process.stdin.on('keypress', (_, key) => key.name === 'escape' && dialogue.stop())
  lines.on('line', take)
  take(':scene')
  await new Promise((closed) => lines.on('close', closed))
  isOpen = false
  if (isTerminal) dialogue.stop()
  await turn
}
