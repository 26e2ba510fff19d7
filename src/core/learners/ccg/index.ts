import type { Learner } from '../learner.ts'
import { isPointing, learnGrounded } from './grounding/learn.ts'
import { GroundedModel } from './grounding/model.ts'
import { checkGrounded, isGrounded } from './grounding/saved.ts'
import { learnParser, readForm, readGrammarFiles, wordsOf } from './learn.ts'
import { ParserModel } from './model.ts'
import { checkParser } from './saved.ts'
import { lessonFromForm } from './trainer.ts'

export const ccg: Learner = {
  learn(examples, options) {
    const { ontology, seeds } = readGrammarFiles(options.grammar)
    if (examples.some(isPointing)) return learnGrounded(examples, options, ontology, seeds)
    const sentences = examples.flatMap((example) => example.sentences)
    const lessons = sentences
      .filter((sentence) => sentence.logicalForm)
      .map((sentence) => lessonFromForm(wordsOf(sentence), readForm(sentence, ontology)))
    return learnParser(lessons, sentences.length, { ...options, ontology, seeds })
  },
  load: (saved) => (isGrounded(saved) ? new GroundedModel(checkGrounded(saved)) : new ParserModel(checkParser(saved))),
}
