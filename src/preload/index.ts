import { contextBridge, ipcRenderer } from 'electron'

// A message port cannot cross the context bridge, so the page posts it to its own window.
contextBridge.exposeInMainWorld('groundworkShell', true)
window.addEventListener('message', ({ source, data, ports }) => {
  if (source === window && data === 'groundwork:connect') ipcRenderer.postMessage('connect', null, [...ports])
})
