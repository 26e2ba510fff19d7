import { app, BrowserWindow, dialog, Menu, session } from 'electron'
import { join } from 'node:path'
import type { Choice } from './api/files.ts'
import { hostApi } from './api/link.ts'
import { Backend } from './backend.ts'
import { PAGE_FOLDER, PRELOAD_FILE } from './page.ts'

let window: BrowserWindow

async function choose({ kind, title, suggestedName }: Choice): Promise<string | null> {
  if (kind === 'save')
    return (await dialog.showSaveDialog(window, { title, defaultPath: suggestedName })).filePath || null
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    properties: kind === 'file' ? ['openFile'] : ['openDirectory', 'createDirectory'],
  })
  return filePaths[0] ?? null
}

const backend = new Backend({ choose })
const connect = hostApi(backend)

function openWindow(): void {
  window = new BrowserWindow({
    title: 'Groundwork',
    width: 1360,
    height: 860,
    minWidth: 900,
    minHeight: 600,
    webPreferences: { preload: PRELOAD_FILE, contextIsolation: true, sandbox: true, nodeIntegration: false },
  })
  const contents = window.webContents
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  contents.on('will-navigate', (event) => {
    // A reload counts as a navigation.
    if (event.url !== contents.getURL()) event.preventDefault()
  })
  contents.ipc.on('connect', ({ senderFrame, ports: [port] }) => {
    if (senderFrame !== contents.mainFrame || !port) return
    const link = connect((text) => port.postMessage(text))
    port.on('message', ({ data }) => link.receive(data))
    port.on('close', link.close)
    port.start()
  })
  const developmentPage = !app.isPackaged && process.env.ELECTRON_RENDERER_URL
  void (developmentPage ? window.loadURL(developmentPage) : window.loadFile(join(PAGE_FOLDER, 'index.html')))
}

app.enableSandbox()
app.on('window-all-closed', () => app.quit())
app.once('will-quit', (event) => {
  event.preventDefault()
  void backend.shutDown().finally(() => app.exit())
})
// Not awaited: Electron is never ready while its entry module is still loading.
void app.whenReady().then(() => {
  session.defaultSession.setPermissionRequestHandler((_, permission, decide) => decide(permission === 'fullscreen'))
  const first = process.platform === 'darwin' ? 'appMenu' : 'fileMenu'
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([{ role: first }, { role: 'editMenu' }, { role: 'viewMenu' }, { role: 'windowMenu' }]),
  )
  openWindow()
})
