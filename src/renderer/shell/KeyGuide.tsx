import type { ReactNode } from 'react'
import { Dialog } from '../components/Dialog.tsx'
import { useStore } from '../hooks/store.ts'
import { needsAltStore } from '../hooks/useKey.ts'
import { PANES } from '../panes/index.ts'

const KEYS = [
  ['Esc', 'Stop the arm, from anywhere'],
  [PANES.map((_, index) => index + 1).join(' '), PANES.map(({ name }) => name).join(', ')],
  ['/', 'Go to the search or command field'],
  ['↑ ↓', 'Move through the demonstrations, or recall a command'],
  ['R', 'Turn the scene a quarter'],
  ['0', 'Back to the speaker’s view'],
  ['T', 'List the scene’s objects as text'],
  ['← → ↑ ↓ + -', 'Orbit and zoom, while the scene has the focus'],
  ['X', 'Dismiss a message'],
]

export function KeyGuide({ onClose }: { onClose: () => void }): ReactNode {
  const needsAlt = useStore(needsAltStore)
  return (
    <Dialog title="Keys" onClose={onClose}>
      <p className="muted">A button shows its own key. While typing in a field, hold Alt with a letter or number.</p>
      <table>
        <tbody>
          {KEYS.map(([keys, effect]) => (
            <tr key={effect}>
              <th scope="row">
                <span className="row">
                  {keys.split(' ').map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </span>
              </th>
              <td>{effect}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <label className="row">
        <input type="checkbox" checked={needsAlt} onChange={() => needsAltStore.set(!needsAlt)} />
        Letters and numbers act only with Alt
      </label>
    </Dialog>
  )
}
