import type { LucideIcon } from 'lucide-react'
import type { KeyboardEvent, ReactNode } from 'react'

interface Props<Name extends string> {
  label: string
  tabs: readonly { name: Name; icon?: LucideIcon; shortcut?: string }[]
  chosen: Name
  onChoose: (name: Name) => void
}

export function Tabs<Name extends string>({ label, tabs, chosen, onChoose }: Props<Name>): ReactNode {
  const step = (event: KeyboardEvent<HTMLElement>, from: number): void => {
    const last = tabs.length - 1
    const to = { ArrowLeft: from > 0 ? from - 1 : last, ArrowRight: from < last ? from + 1 : 0, Home: 0, End: last }[
      event.key
    ]
    if (to === undefined) return
    onChoose(tabs[to].name)
    event.currentTarget.parentElement?.querySelectorAll('button')[to].focus()
  }
  return (
    <div className="tabs" role="tablist" aria-label={label}>
      {tabs.map(({ name, icon: Icon, shortcut }, index) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === chosen}
          aria-keyshortcuts={shortcut}
          tabIndex={name === chosen ? 0 : -1}
          onClick={() => onChoose(name)}
          onKeyDown={(event) => step(event, index)}
        >
          {Icon && <Icon />}
          {name}
          {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
        </button>
      ))}
    </div>
  )
}
