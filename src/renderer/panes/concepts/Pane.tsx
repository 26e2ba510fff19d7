import { useState, type ReactNode } from 'react'
import type { ModelSummary } from '../../../main/api/models.ts'
import { useProject } from '../../backend/client.ts'
import { useGlossary } from '../../backend/models.ts'
import { counted } from '../../components/format.ts'
import { Search } from '../../components/Search.tsx'
import { Tabs } from '../../components/Tabs.tsx'
import { NeedsModel } from '../../shell/NeedsModel.tsx'
import './concepts.css'
import { Grammar } from './Grammar.tsx'
import { Lexicon } from './Lexicon.tsx'
import { Matrix } from './Matrix.tsx'
import { Rulings } from './Rulings.tsx'
import { SeedFiles } from './SeedFiles.tsx'
import { Spaces } from './Spaces.tsx'
import { useRulings } from './useRulings.ts'

type View = 'Spaces' | 'Words' | 'Matrix' | 'Grammar'

function Concepts({ model }: { model: ModelSummary }): ReactNode {
  const glossary = useGlossary(model)
  const [wanted, setWanted] = useState<View>('Spaces')
  const [search, setSearch] = useState('')
  const draft = useRulings(model)
  if (!glossary) return null
  const { spaces, lexicon, rules, sentences } = glossary.report
  const views = (
    [
      { name: 'Spaces', exists: spaces.length > 0 },
      { name: 'Words', exists: true },
      { name: 'Matrix', exists: lexicon.length > 0 },
      { name: 'Grammar', exists: rules.length > 0 },
    ] as const
  ).filter(({ exists }) => exists)
  const view = (views.find(({ name }) => name === wanted) ?? views[0]).name
  return (
    <section className="concepts card panel grow">
      <header className="row">
        <Tabs label="What was learned" tabs={views} chosen={view} onChoose={setWanted} />
        {view !== 'Spaces' && <Search label="Search" value={search} onSearch={setSearch} />}
        <p className="muted small grow clipped">
          {model.method} learned {counted(glossary.byWord.size, 'word')} and {counted(rules.length, 'rule')} from{' '}
          {counted(sentences.used, 'sentence')}
        </p>
        {model.method === 'ccg' ? <SeedFiles model={model} rulings={draft?.rulings} /> : <SeedFiles />}
      </header>
      <div className="concepts-view grow" role="tabpanel" aria-label={view}>
        {view === 'Spaces' && <Spaces glossary={glossary} />}
        {view === 'Matrix' && <Matrix glossary={glossary} search={search} />}
        {view === 'Grammar' && <Grammar glossary={glossary} search={search} />}
        {view === 'Words' && (
          <>
            <Lexicon glossary={glossary} search={search} draft={draft} />
            {draft && <Rulings model={model} glossary={glossary} draft={draft} />}
          </>
        )}
      </div>
    </section>
  )
}

export default function ConceptsPane(): ReactNode {
  const { sentences, selectedModel } = useProject()
  return (
    <>
      <NeedsModel promise="You can then see the colours, shapes and places that it found, and the words for them.">
        {(model) => <Concepts model={model} />}
      </NeedsModel>
      {sentences > 0 && !selectedModel && (
        <div className="concepts-corner">
          <SeedFiles />
        </div>
      )}
    </>
  )
}
