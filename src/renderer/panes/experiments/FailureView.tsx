import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query'
import { useMemo, type ReactNode } from 'react'
import type { Measure } from '../../../core/evaluation/judge.ts'
import { treeIn } from '../../../core/evaluation/trees.ts'
import { describeFailure } from '../../../core/experiments/describe-failure.ts'
import { UNTAGGED } from '../../../core/experiments/labels.ts'
import type { ReadWord } from '../../../core/learners/learner.ts'
import type { FailureDetail } from '../../../main/api/experiments.ts'
import { api } from '../../backend/client.ts'
import { Notice } from '../../components/Notice.tsx'
import { FUNCTION_MEANING, Glossary } from '../../meaning/glossary.ts'
import { Formula } from '../../meaning/Formula.tsx'
import { Meaning } from '../../meaning/Meaning.tsx'
import { TreeView } from '../../meaning/TreeView.tsx'
import { describeOutcome } from '../../../core/scene/describe.ts'
import { marksOf } from '../../scene/marks.ts'
import { SceneView } from '../../scene/SceneView.tsx'
import { Unreadable } from './Unreadable.tsx'

function Pair({ title, gold, given }: { title: string; gold: ReactNode; given: ReactNode }): ReactNode {
  if (!gold && !given) return null
  const none = <span className="muted">None</span>
  return (
    <section className="pair" aria-label={title}>
      <div className="stack">
        <h3>Gold {title}</h3>
        {gold || none}
      </div>
      <div className="stack">
        <h3>Predicted {title}</h3>
        {given || none}
      </div>
    </section>
  )
}

function Words({ words, glossary }: { words?: ReadWord[]; glossary: Glossary }): ReactNode {
  if (!words?.some(({ meaning }) => meaning)) return null
  return (
    <section className="stack">
      <h3>What it took each word to mean</h3>
      <ol className="tagged">
        {words.map(({ text, meaning = FUNCTION_MEANING, unknown }, index) => (
          <li key={index} className={unknown ? 'doubt' : undefined}>
            <bdi>{text}</bdi>
            <span className="small">
              {meaning !== FUNCTION_MEANING && <Meaning meaning={meaning} glossary={glossary} brief />}
            </span>
            {unknown && <strong className="small">unseen</strong>}
          </li>
        ))}
      </ol>
    </section>
  )
}

function Tags({ failure: { example, sentence, tags } }: { failure: FailureDetail }): ReactNode {
  if (!tags) return null
  return (
    <section className="stack">
      <h3>Tags: gold, and predicted where it differs</h3>
      <ol className="tagged">
        {tags.map(([gold, given], index) => (
          <li key={index} className={gold === given ? undefined : 'bad'}>
            <bdi>{example.sentences[sentence].words?.[index].text}</bdi>
            <span className="muted small">{gold}</span>
            {gold !== given && <strong className="small">{given ?? UNTAGGED}</strong>}
          </li>
        ))}
      </ol>
    </section>
  )
}

function Explanation({ failure, measure }: { failure: FailureDetail; measure: Measure }): ReactNode {
  const { example, reading, meanings, method } = failure
  const { scene } = example
  const sentence = example.sentences[failure.sentence]
  const glossary = new Glossary({ ...meanings, lexicon: [], rules: [], sentences: { used: 0, skipped: 0 } }, method)
  const [goldTree, givenTree] = [sentence.tree, reading.tree].map((text) => {
    const tree = treeIn(text)
    return tree && <TreeView key={text} tree={tree} glossary={glossary} />
  })
  const [goldForm, givenForm] = [sentence.logicalForm, reading.logicalForm].map(
    (form) => form && <Formula key={form} text={form} />,
  )
  const { facts, why } = describeFailure(failure, measure)
  return (
    <div className="explanation scroll grow stack loose padded" tabIndex={0}>
      <div>
        <h2 dir="auto">{sentence.text}</h2>
        <p className="muted small">{facts.join(' · ')}</p>
      </div>
      <Notice tone="doubt">{why}</Notice>
      {measure === 'tags' && <Tags failure={failure} />}
      {scene && <Pair title="outcome" gold={describeOutcome(scene, example)} given={describeOutcome(scene, reading)} />}
      <Pair title="form" gold={goldForm} given={givenForm} />
      <Words words={reading.words} glossary={glossary} />
      {measure !== 'tags' && <Tags failure={failure} />}
      <Pair title="tree" gold={goldTree} given={givenTree} />
    </div>
  )
}

export function FailureView({
  id,
  failureKey: key,
  measure,
}: {
  id: string
  failureKey?: number
  measure: Measure
}): ReactNode {
  const { data: failure, error } = useQuery({
    queryKey: ['failure', id, key],
    queryFn: key === undefined ? skipToken : () => api.experiments.failure({ id, key }),
    placeholderData: keepPreviousData,
    meta: { quiet: true },
  })
  const marks = useMemo(() => {
    if (!failure?.example.scene) return []
    const { example, reading, reasons } = failure
    // A right answer's marks would lie on the gold ones.
    if (!(reasons.execution ?? reasons.targets) && (reading.moves ?? reading.targets))
      return marksOf(example.scene!, example)
    const predicted = marksOf(example.scene!, reading, 'Predicted').map((mark) => ({ ...mark, alternative: true }))
    return [...marksOf(example.scene!, example, 'Gold'), ...predicted]
  }, [failure])
  if (error) return <Unreadable problem={error.message} />
  if (!failure) return null
  return (
    <section className="failure panel grow" aria-label="Failure">
      {failure.example.scene && <SceneView scene={failure.example.scene} marks={marks} />}
      <Explanation failure={failure} measure={measure} />
    </section>
  )
}
