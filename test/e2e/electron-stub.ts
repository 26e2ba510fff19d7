import { EventEmitter } from 'node:events'
import type { MessagePort } from 'node:worker_threads'

// As much of Electron's main-process API as the shell uses, recording what it is told.

export const seen = { sandboxed: false, exited: Promise.withResolvers(), windows: [], permit: undefined }

export const app = Object.assign(new EventEmitter(), {
  isPackaged: true,
  enableSandbox: () => (seen.sandboxed = true),
  whenReady: async () => {},
  exit: () => seen.exited.resolve(true),
})
export const session = { defaultSession: { setPermissionRequestHandler: (handler) => (seen.permit = handler) } }
export const Menu = { buildFromTemplate: (template) => template, setApplicationMenu() {} }
export const dialog = {
  showOpenDialog: async (_, { properties }) => ({ canceled: false, filePaths: [`/chosen/${properties[0]}`] }),
  showSaveDialog: async () => ({ canceled: true, filePath: '' }),
}

export class BrowserWindow {
  options
  file
  onOpen
  webContents = Object.assign(new EventEmitter(), {
    ipc: new EventEmitter(),
    mainFrame: {},
    getURL: () => `file://${this.file}`,
    setWindowOpenHandler: (handler) => (this.onOpen = handler),
  })

  constructor(options) {
    this.options = options
    seen.windows.push(this)
  }

  async loadFile(file) {
    this.file = file
  }
}

/** A MessagePortMain, which wraps each message in an event. */
export function mainPort(port: MessagePort) {
  const wrapped = new EventEmitter()
  port.on('close', () => wrapped.emit('close'))
  return Object.assign(wrapped, {
    postMessage: (data) => port.postMessage(data),
    start: () => port.on('message', (data) => wrapped.emit('message', { data })),
  })
}
