import { useState, type ReactNode } from 'react'
import { DEFAULT_SETTINGS, LIMITS, PRESETS } from '../../../core/experiments/presets.ts'
import type { MethodName } from '../../../core/learners/methods.ts'
import type { Source } from '../../../main/api/experiments.ts'
import type { SeedFile } from '../../../main/api/models.ts'
import { api } from '../../backend/client.ts'
import { Button } from '../../components/Button.tsx'
import { Checklist, Choice } from '../../components/Choice.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { Notice } from '../../components/Notice.tsx'
import { SeedField, seedIn } from '../../components/SeedField.tsx'
import { SeedFileList } from '../../components/SeedFileList.tsx'
import { SourceChoices, useSources } from '../../components/SourceChoices.tsx'
import { useMethods } from '../../components/useMethods.ts'
import { start } from './runs.ts'

/** `suits` picks the sources that are ticked at first. */
const PROTOCOLS = [
  {
    title: 'Your own protocol',
    summary: 'Choose the data, the methods and the test.',
    settings: DEFAULT_SETTINGS,
    suits: (): boolean => true,
  },
  { ...PRESETS.alomari, suits: ({ ofMoves }: Source): boolean => ofMoves > 0 },
  { ...PRESETS.relational, suits: ({ ofMoves }: Source): boolean => ofMoves === 0 },
]

/** What to test on, besides a source's id. */
const FOLDS = 'folds'
const HELD_OUT = 'held out'

function Count(props: {
  label: string
  name: string
  min: number
  max: number
  defaultValue: number
  disabled?: boolean
}): ReactNode {
  const { label, ...field } = props
  return (
    <label className="row muted">
      {label}
      <input type="number" required {...field} />
    </label>
  )
}

export function NewExperiment({ onClose, onShow }: { onClose: () => void; onShow: (id: string) => void }): ReactNode {
  const sources = useSources() ?? []
  const allMethods = useMethods()
  const [protocol, setProtocol] = useState(0)
  /** Where the user has departed from the protocol. */
  const [own, setOwn] = useState<{ sources?: string[]; methods?: MethodName[]; test?: string }>({})
  const [files, setFiles] = useState<SeedFile[]>([])
  const [problem, setProblem] = useState<string>()
  const [isChecking, setChecking] = useState(false)

  const { summary, settings, suits } = PROTOCOLS[protocol]
  const suited = sources.some(suits) ? sources.filter(suits) : sources
  const chosen = own.sources ?? suited.map(({ id }) => id)
  const methods = own.methods ?? settings.methods
  const heldOut = sources.reduce((sum, source) => sum + (chosen.includes(source.id) ? source.heldOut : 0), 0)
  const tests = [
    ...(heldOut > 0 ? [{ id: HELD_OUT, name: `the ${heldOut.toLocaleString('en')} held out` }] : []),
    { id: FOLDS, name: 'each fold in turn' },
    ...sources.filter(({ id }) => !chosen.includes(id)),
  ]
  const test = (tests.find(({ id }) => id === own.test) ?? tests[0]).id

  /** A refusal leaves the form open, with what was typed. */
  async function submit(form: FormData): Promise<void> {
    setChecking(true)
    try {
      const created = await api.experiments.create({
        sources: chosen,
        testSources: test === FOLDS || test === HELD_OUT ? undefined : [test],
        files: methods.includes('ccg') ? files : [],
        settings: {
          methods: allMethods.map(({ name }) => name).filter((name) => methods.includes(name)),
          folds: Number(form.get('folds') ?? settings.folds),
          repeats: Number(form.get('repeats')),
          sizes: (String(form.get('sizes')).match(/\d+/g) ?? []).map(Number),
          seed: seedIn(form),
          unseenAsFunction: form.has('unseenAsFunction'),
          withoutSuggested: form.has('withoutSuggested') || undefined,
          withoutHeldOut: (heldOut > 0 && test === FOLDS) || undefined,
        },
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
        <Button type="submit" look="primary" disabled={isChecking || chosen.length === 0 || methods.length === 0}>
          Run
        </Button>
      }
    >
      <div className="new-experiment">
        <div className="stack loose">
          <div className="stack">
            <select
              aria-label="Protocol"
              data-first
              value={protocol}
              onChange={({ target }) => {
                setProtocol(Number(target.value))
                setOwn({ ...own, methods: undefined })
              }}
            >
              {PROTOCOLS.map(({ title }, index) => (
                <option key={title} value={index}>
                  {title}
                </option>
              ))}
            </select>
            <p className="muted small">{summary}</p>
          </div>
          <SourceChoices sources={sources} chosen={chosen} onChoose={(ids) => setOwn({ ...own, sources: ids })} />
          <Checklist title="Methods">
            {allMethods.map(({ name, summary: detail }) => (
              <Choice
                key={name}
                label={name}
                detail={detail}
                checked={methods.includes(name)}
                onChange={({ target }) =>
                  setOwn({
                    ...own,
                    methods: target.checked ? [...methods, name] : methods.filter((other) => other !== name),
                  })
                }
              />
            ))}
          </Checklist>
        </div>
        <div key={protocol} className="stack loose">
          <label className="row muted">
            Test on
            <select className="grow" value={test} onChange={({ target }) => setOwn({ ...own, test: target.value })}>
              {tests.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <div className="row wrap">
            <Count
              label="Folds"
              name="folds"
              min={2}
              max={LIMITS.folds}
              defaultValue={settings.folds}
              disabled={test !== FOLDS}
            />
            <Count label="Repeats" name="repeats" min={1} max={LIMITS.repeats} defaultValue={settings.repeats} />
            <SeedField />
          </div>
          <label className="row muted">
            Training sizes
            <input
              name="sizes"
              className="grow"
              pattern="\s*([1-9]\d*([\s,]+|$))*"
              title="Whole numbers of sentences, with commas between them. The whole set is always tried."
              placeholder="Such as 50, 100, 300"
              defaultValue={settings.sizes.join(', ')}
            />
          </label>
          <div>
            <Choice
              name="unseenAsFunction"
              defaultChecked={settings.unseenAsFunction}
              label="Score unseen words as tagged function words"
            />
            <Choice name="withoutSuggested" label="Leave out annotations that a model suggested" />
          </div>
          {methods.includes('ccg') && (
            <div className="stack">
              <h3>Files for ccg to start from, if any</h3>
              <SeedFileList files={files} onChange={setFiles} />
            </div>
          )}
        </div>
      </div>
      {problem && <Notice tone="bad">{problem}</Notice>}
    </Dialog>
  )
}
