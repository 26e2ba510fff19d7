import { useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { DEFAULT_SETTINGS, LIMITS, PRESETS } from '../../../core/experiments/presets.ts'
import type { Settings } from '../../../core/experiments/settings.ts'
import type { MethodName } from '../../../core/learners/methods.ts'
import { api } from '../../backend/client.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted } from '../../components/format.ts'
import { Notice } from '../../components/Notice.tsx'
import { SeedField, seedIn } from '../../components/SeedField.tsx'
import { start } from './runs.ts'

const PROTOCOLS = [
  { title: 'Your own protocol', summary: 'Folds never split a group of examples.', settings: DEFAULT_SETTINGS },
  ...Object.values(PRESETS),
]

function settingsIn(form: FormData): Settings {
  return {
    methods: form.getAll('method') as MethodName[],
    folds: Number(form.get('folds')),
    repeats: Number(form.get('repeats')),
    sizes: (String(form.get('sizes')).match(/\d+/g) ?? []).map(Number),
    seed: seedIn(form),
    unseenAsFunction: form.has('unseenAsFunction'),
    withoutSuggested: form.has('withoutSuggested') || undefined,
  }
}

function Choice(props: { name: string; value: string; isOn: boolean; label: string; detail?: string }): ReactNode {
  return (
    <label className="row">
      <input type="checkbox" name={props.name} value={props.value} defaultChecked={props.isOn} />
      <span className="clipped">
        {props.label} <span className="muted small">{props.detail}</span>
      </span>
    </label>
  )
}

function SettingsFields({ settings }: { settings: typeof DEFAULT_SETTINGS }): ReactNode {
  const { data: methods = [] } = useQuery({ queryKey: ['methods'], queryFn: () => api.models.methods() })
  return (
    <>
      <fieldset className="checklist" aria-label="Methods">
        <h3>Methods</h3>
        {methods.map(({ name, summary }) => (
          <Choice
            key={name}
            name="method"
            value={name}
            isOn={settings.methods.includes(name)}
            label={name}
            detail={summary}
          />
        ))}
      </fieldset>
      <div className="row wrap">
        <label className="row muted">
          Folds
          <input name="folds" type="number" required min={2} max={LIMITS.folds} defaultValue={settings.folds} />
        </label>
        <label className="row muted">
          Repeats
          <input name="repeats" type="number" required min={1} max={LIMITS.repeats} defaultValue={settings.repeats} />
        </label>
        <SeedField />
      </div>
      <label className="row muted">
        Training sizes
        <input
          name="sizes"
          className="grow"
          pattern="\s*([1-9]\d*([\s,]+|$))*"
          title="Whole numbers of sentences, with commas between them"
          placeholder="Such as 50, 100, 300. The whole set is always tried."
          defaultValue={settings.sizes.join(', ')}
        />
      </label>
      <Choice
        name="unseenAsFunction"
        value="on"
        isOn={settings.unseenAsFunction}
        label="Score unseen words as tagged function words"
      />
      <Choice name="withoutSuggested" value="on" isOn={false} label="Leave out annotations that a model suggested" />
    </>
  )
}

export function NewExperiment({ onClose, onShow }: { onClose: () => void; onShow: (id: string) => void }): ReactNode {
  const { data: sources = [] } = useQuery({ queryKey: ['sources'], queryFn: () => api.experiments.sources() })
  const [protocol, setProtocol] = useState(0)
  const [problem, setProblem] = useState<string>()
  const [isChecking, setChecking] = useState(false)

  /** A refusal leaves the form open, with what was typed. */
  async function submit(form: FormData): Promise<void> {
    setChecking(true)
    try {
      const created = await api.experiments.create({
        sources: form.getAll('source') as string[],
        settings: settingsIn(form),
      })
      start(async () => created, onShow)
      onClose()
    } catch (error) {
      setProblem((error as Error).message)
    }
    setChecking(false)
  }

  return (
    <Dialog
      title="New experiment"
      onClose={onClose}
      onSubmit={(form) => void submit(form)}
      actions={
        <Button type="submit" look="primary" disabled={isChecking}>
          Run
        </Button>
      }
    >
      <div className="stack">
        <select
          aria-label="Protocol"
          data-first
          value={protocol}
          onChange={({ target }) => setProtocol(Number(target.value))}
        >
          {PROTOCOLS.map(({ title }, index) => (
            <option key={title} value={index}>
              {title}
            </option>
          ))}
        </select>
        <p className="muted small">{PROTOCOLS[protocol].summary}</p>
      </div>
      <fieldset className="checklist sources scroll" aria-label="Data">
        <h3>Data</h3>
        {sources.map(({ id, name, sentences }) => (
          <Choice key={id} name="source" value={id} isOn label={name} detail={counted(sentences, 'sentence')} />
        ))}
      </fieldset>
      <SettingsFields key={protocol} settings={PROTOCOLS[protocol].settings} />
      {problem && <Notice tone="bad">{problem}</Notice>}
    </Dialog>
  )
}
