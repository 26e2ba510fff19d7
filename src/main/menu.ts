import type { MenuItemConstructorOptions as Item } from 'electron'
import type { RecentProject } from './recent.ts'

export interface MenuState {
  isMac: boolean
  isPackaged: boolean
  hasProject: boolean
  recent: RecentProject[]
}

export interface MenuActions {
  chooseProject(): void
  openProject(path: string): void
  closeProject(): void
  showAbout(): void
}

const LINE: Item = { type: 'separator' }

export function menuTemplate({ isMac, isPackaged, hasProject, recent }: MenuState, actions: MenuActions): Item[] {
  const about: Item = { label: 'About Groundwork', click: actions.showAbout }
  const file: Item[] = [
    { label: 'Open Project…', accelerator: 'CmdOrCtrl+O', click: actions.chooseProject },
    {
      label: 'Open Recent',
      enabled: recent.length > 0,
      // A single & would mark a shortcut letter.
      submenu: recent.map(({ path }) => ({
        label: path.replaceAll('&', '&&'),
        click: () => actions.openProject(path),
      })),
    },
    { label: 'Close Project', enabled: hasProject, click: actions.closeProject },
  ]
  const view: Item[] = [
    { role: 'reload' },
    { role: 'toggleDevTools', visible: !isPackaged, enabled: !isPackaged },
    LINE,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    LINE,
    { role: 'togglefullscreen' },
  ]
  const shared: Item[] = [
    { label: '&File', submenu: isMac ? file : [...file, LINE, { role: 'quit' }] },
    { role: 'editMenu' },
    { label: '&View', submenu: view },
  ]
  const help: Item = { role: 'help', label: '&Help', submenu: [about] }
  return isMac ? [{ role: 'appMenu' }, ...shared, { role: 'windowMenu' }, help] : [...shared, help]
}
