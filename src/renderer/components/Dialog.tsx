import { useId, useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import { driveStore } from '../backend/client.ts'
import { useStore } from '../hooks/store.ts'
import { Button } from './Button.tsx'
import { StopButton } from './StopButton.tsx'

/** Nothing behind a dialog can be pressed, so it has a Stop of its own while the arm moves. */
function StopWhileMoving(): ReactNode {
  return useStore(driveStore)?.moving && <StopButton />
}

interface Props {
  title: string
  onClose: () => void
  /** Enter in a field, or a button of type `submit`. */
  onSubmit?: (form: FormData) => void
  actions?: ReactNode
  children: ReactNode
}

/** Open while it is mounted. The field marked `data-first` takes the focus. */
export function Dialog({ title, onClose, onSubmit, actions, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null)
  const titleId = useId()
  const [opener] = useState(() => document.activeElement as HTMLElement | null)
  useLayoutEffect(() => {
    const element = dialog.current
    element?.showModal()
    element?.querySelector<HTMLElement>('[data-first]')?.focus()
    return () => {
      element?.close()
      // The browser cannot give the focus back to an opener that is enabled only as the dialog goes.
      queueMicrotask(() => document.activeElement === document.body && opener?.focus())
    }
  }, [opener])
  return (
    <dialog ref={dialog} className="card" aria-labelledby={titleId} onClose={onClose}>
      <form
        className="stack loose"
        onSubmit={(event) => {
          event.preventDefault()
          onSubmit?.(new FormData(event.currentTarget))
        }}
      >
        <div className="row">
          <h2 id={titleId} className="grow">
            {title}
          </h2>
          <StopWhileMoving />
        </div>
        {children}
        <footer className="row">
          <Button onClick={onClose}>{onSubmit ? 'Cancel' : 'Close'}</Button>
          {actions}
        </footer>
      </form>
    </dialog>
  )
}
