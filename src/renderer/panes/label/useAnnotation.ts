import { useQuery } from '@tanstack/react-query'
import { useEffect, useEffectEvent, useState } from 'react'
import { ANNOTATIONS, type AnnotationKind, type Sentence } from '../../../core/example.ts'
import { annotationFaults, type Annotation } from '../../../core/labelling/annotation.ts'
import type { Scene } from '../../../core/scene/scene.ts'
import type { Annotating } from '../../../main/api/labels.ts'
import { api, queries } from '../../backend/client.ts'
import { reportFailure } from '../../backend/messages.ts'
import { useAuthor } from './preferences.ts'

const PAUSE_MS = 500

interface Editing {
  /** For each kind: what is being typed, or else what is saved, or else what the model suggests. */
  shown: Annotation
  faults: ReturnType<typeof annotationFaults>
  /** The kinds for which a suggestion is shown. */
  suggested: AnnotationKind[]
  change(annotation: Annotation): void
  accept(kinds: AnnotationKind[]): void
}

const only = (annotation: Annotation, kinds: AnnotationKind[]): Annotation =>
  Object.fromEntries(kinds.map((kind) => [kind, annotation[kind]]))

/** Saves whatever is valid at each pause in typing, and when the editor closes. */
export function useAnnotation(id: string, sentence: Sentence, scene?: Scene): Editing {
  const { text } = sentence
  const author = useAuthor()
  const [drafts, setDrafts] = useState<Annotation>({})
  // A field that has been emptied stays empty, rather than showing the suggestion again.
  const [touched, setTouched] = useState<string[]>([])
  const { data: offered = {} } = useQuery({
    queryKey: ['suggestion', id, text],
    queryFn: () => api.labels.suggest({ text, scene }),
  })
  const suggestion = only(
    offered,
    ANNOTATIONS.filter((kind) => !touched.includes(kind)),
  )
  const shown: Annotation = Object.fromEntries(
    ANNOTATIONS.map((kind) => [kind, drafts[kind] ?? sentence[kind] ?? suggestion[kind]]),
  )
  const faults = annotationFaults({ ...shown, text })

  async function save(annotation: Annotating['annotation'], isSuggested: boolean): Promise<void> {
    await api.labels.annotate({ author, id, annotation, isSuggested })
    await queries.refetchQueries({ queryKey: ['labelled'], type: 'active' })
    setDrafts((now) =>
      only(
        now,
        ANNOTATIONS.filter((kind) => now[kind] !== annotation[kind]),
      ),
    )
  }

  const flush = useEffectEvent(() => {
    const kinds = ANNOTATIONS.filter((kind) => drafts[kind] !== undefined && !faults[kind])
    if (kinds.length > 0) save(only(drafts, kinds), false).catch(reportFailure)
  })
  useEffect(() => {
    const timer = setTimeout(flush, PAUSE_MS)
    return () => clearTimeout(timer)
  }, [drafts])
  useEffect(() => () => flush(), [])

  return {
    shown,
    faults,
    suggested: ANNOTATIONS.filter((kind) => suggestion[kind] && !sentence[kind]),
    change(annotation) {
      setDrafts({ ...drafts, ...annotation })
      setTouched([...new Set([...touched, ...Object.keys(annotation)])])
    },
    accept: (kinds) => void save(only(suggestion, kinds), true).catch(reportFailure),
  }
}
