import { expect, it } from 'vitest'
import { menuTemplate } from './menu.ts'

const menuFor = (state) => menuTemplate({ hasProject: false, isPackaged: true, recent: [], ...state }, {} as never)
const names = (items) => items.map(({ label, role }) => label ?? role).filter(Boolean)

it("follows each system's layout, with one way to quit", () => {
  const [mac, other] = [menuFor({ isMac: true }), menuFor({ isMac: false })]
  expect(names(mac)).toEqual(['appMenu', '&File', 'editMenu', '&View', 'windowMenu', '&Help'])
  expect(names(mac[1].submenu)).not.toContain('quit')
  expect(names(other)).toEqual(['&File', 'editMenu', '&View', '&Help'])
  expect(names(other[0].submenu)).toEqual(['Open Project…', 'Open Recent', 'Close Project', 'quit'])
})

it('greys out what has nothing to act on', () => {
  const off = menuFor({ isMac: false })[0].submenu.filter(({ enabled }) => enabled === false)
  expect(names(off)).toEqual(['Open Recent', 'Close Project'])
})
