import { EventEmitter } from 'node:events'
import { registerHooks } from 'node:module'
import type { MessagePort } from 'node:worker_threads'

// As much of Electron's main-process API as the shell uses, recording what it is told.

export const seen = {
  sandboxed: false,
  exited: Promise.withResolvers(),
  windows: [],
  permit: undefined,
  menu: undefined,
  messages: [],
  documents: [],
  lockData: undefined,
  quits: 0,
}

/** What the system will answer. */
export const answers = { isFirst: true, folder: '/chosen/openDirectory' }

export const app = Object.assign(new EventEmitter(), {
  isPackaged: true,
  enableSandbox: () => (seen.sandboxed = true),
  whenReady: async () => {},
  getVersion: () => '1.2.3',
  requestSingleInstanceLock: (data) => ((seen.lockData = data), answers.isFirst),
  addRecentDocument: (path) => seen.documents.push(path),
  quit: () => seen.quits++,
  exit: () => seen.exited.resolve(true),
})
export const session = { defaultSession: { setPermissionRequestHandler: (handler) => (seen.permit = handler) } }
export const Menu = { buildFromTemplate: (template) => template, setApplicationMenu: (menu) => (seen.menu = menu) }
export const dialog = {
  showOpenDialog: async (_, { properties }) => ({
    canceled: false,
    filePaths: properties.includes('openDirectory') ? [answers.folder] : [],
  }),
  showMessageBox: async (_, box) => seen.messages.push(box),
  showSaveDialog: async () => ({ canceled: true, filePath: '' }),
}

export class BrowserWindow {
  options
  file
  onOpen
  minimized = false
  focused = false
  isDestroyed = () => false
  isMinimized = () => this.minimized
  restore = () => (this.minimized = false)
  focus = () => (this.focused = true)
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

// Whatever Node loads after this module gets it in place of Electron.
registerHooks({
  resolve: (specifier, context, next) => next(specifier === 'electron' ? import.meta.url : specifier, context),
})
