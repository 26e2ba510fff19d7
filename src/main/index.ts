import { app, BrowserWindow, dialog, Menu, session } from 'electron'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import product from '../../package.json' with { type: 'json' }
import type { Choice } from './api/files.ts'
import { hostApi } from './api/link.ts'
import type { Project } from './api/projects.ts'
import { Backend } from './backend.ts'
import { menuTemplate, type MenuActions } from './menu.ts'
import { ICON_FILE, PAGE_FOLDER, PRELOAD_FILE } from './page.ts'
import { readRecent } from './recent.ts'
import { stationOf } from './robot/station.ts'

const isMac = process.platform === 'darwin'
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

/** Comes before any dialog of the system's, which takes Escape and blocks the Stop button. */
const stopArm = (): Promise<unknown> => stationOf(backend).stage.stop()

async function tell(type: 'info' | 'error', message: string, detail: string): Promise<void> {
  await stopArm()
  await dialog.showMessageBox(window, { type, title: 'Groundwork', message, detail })
}

async function openProject(path: string): Promise<void> {
  try {
    await backend.openProject(path)
  } catch (error) {
    await tell('error', 'The project could not be opened.', (error as Error).message)
  }
}

const actions: MenuActions = {
  async chooseProject() {
    await stopArm()
    const path = await choose({ kind: 'folder', title: 'Open a project' })
    if (path) await openProject(path)
  },
  openProject,
  closeProject: () => backend.closeProject(),
  showAbout: () =>
    tell('info', `Groundwork ${app.getVersion()}`, `${product.description}. ${product.license} licence.`),
}

let shownPath: string | undefined

async function showMenu(): Promise<void> {
  const recent = await readRecent(backend.projectsFolder)
  const state = { isMac, isPackaged: app.isPackaged, hasProject: shownPath !== undefined, recent }
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(state, actions)))
}

function followProject(project: Project | null): void {
  if (project?.path === shownPath) return
  shownPath = project?.path
  // Windows lists only files of a registered type, and a project is a folder.
  if (shownPath && isMac) app.addRecentDocument(shownPath)
  void showMenu()
}

function openWindow(): void {
  window = new BrowserWindow({
    title: 'Groundwork',
    icon: ICON_FILE,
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

function start(asked: string | undefined): void {
  // Not awaited: Electron is never ready while its entry module is still loading.
  const opened = app.whenReady().then(() => {
    session.defaultSession.setPermissionRequestHandler((_, permission, decide) => decide(permission === 'fullscreen'))
    backend.events.on('push', (event, state) => event === 'project' && followProject(state as Project | null))
    openWindow()
    return showMenu()
  })
  async function bringForward(project?: string): Promise<void> {
    await opened
    if (window.isDestroyed()) return
    if (window.isMinimized()) window.restore()
    window.focus()
    if (project) await openProject(project)
  }
  if (asked) void bringForward(asked)
  app.on('second-instance', (_, _argv, _folder, data) => bringForward((data as { project?: string }).project))
  app.on('open-file', (event, path) => {
    event.preventDefault()
    void bringForward(path)
  })
  app.on('window-all-closed', () => app.quit())
  app.once('will-quit', (event) => {
    event.preventDefault()
    void backend.shutDown().finally(() => app.exit())
  })
}

const { project } = parseArgs({
  args: process.argv.slice(1),
  options: { project: { type: 'string' } },
  strict: false,
}).values
const asked = typeof project === 'string' ? resolve(project) : undefined
app.enableSandbox()
// Two would contend for the camera and the arm, so a second one hands its project to the first.
if (app.requestSingleInstanceLock({ project: asked })) start(asked)
else app.quit()
