import type { Learner } from '../learner.ts'
import { learnParser, readForm, readGrammarFiles, wordsOf } from './learn.ts'
import { ParserModel } from './model.ts'
import { checkSaved } from './saved.ts'
import { lessonFromForm } from './trainer.ts'

export const ccg: Learner = {
  learn(examples, options) {
    const { ontology, seeds } = readGrammarFiles(options.grammar)
    const sentences = examples.flatMap((example) => example.sentences)
    const lessons = sentences
      .filter((sentence) => sentence.logicalForm)
      .map((sentence) => lessonFromForm(wordsOf(sentence), readForm(sentence, ontology)))
    return learnParser(lessons, sentences.length, { ...options, ontology, seeds })
  },
  load: (saved) => new ParserModel(checkSaved(saved)),
}
