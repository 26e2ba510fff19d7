import { Command } from 'commander'
import { InputError } from '../../core/errors.ts'
import type { Sentence } from '../../core/example.ts'
import type { Model } from '../../core/learners/learner.ts'
import type { Scene } from '../../core/scene/scene.ts'
import { readText } from '../../formats/text.ts'
import { counted, say, showProgress } from '../messages.ts'
import { path } from '../options.ts'

export const predictCommand = new Command('predict')
  .description('read sentences with a model, and print one prediction a line')
  .argument('<MODEL>', 'a file that "groundwork learn" wrote', path)
  .argument('<TASKS>', 'scenes and sentences; moves, targets and annotations are ignored', path)
  .action(predict)

async function predict(modelFile: string, tasksFile: string): Promise<void> {
  const { parseModelFile } = await import('../../formats/model-file.ts')
  const { readTasks } = await import('../../formats/index.ts')
  const { model } = await parseModelFile(await readText(modelFile), modelFile)
  const tasks = await readTasks(tasksFile)

  // On one terminal, progress would be mixed into the predictions.
  const onProgress = process.stdout.isTTY ? undefined : showProgress()
  let [sentences, problems] = [0, 0]
  for (const [index, task] of tasks.entries()) {
    onProgress?.(index / tasks.length, 'Predicting')
    const predictions = task.sentences.map((sentence) => prediction(model, sentence, task.scene))
    sentences += predictions.length
    problems += predictions.filter(({ problem }) => problem !== undefined).length
    // Waiting lets a slow reader set the pace, and a closed pipe end the run.
    await new Promise((written) =>
      process.stdout.write(predictions.map((line) => `${JSON.stringify(line)}\n`).join(''), written),
    )
  }
  say(`Read ${counted(sentences, 'sentence')}${problems > 0 ? `; ${problems} had a problem` : ''}.`)
}

function prediction(model: Model, { id, text }: Sentence, scene?: Scene): Record<string, unknown> {
  try {
    const { problem, moves, targets, confidence, tree, logicalForm, words } = model.read(text, scene)
    return { id, problem, moves, targets, confidence, tree, logicalForm, words }
  } catch (error) {
    const { message } = error as Error
    if (error instanceof InputError) return { id, problem: message }
    // One sentence must not cost the others their predictions, but a script has to learn of the fault.
    say(`Groundwork met a fault of its own on sentence ${id}.\n${(error as Error).stack}`)
    process.exitCode = 1
    return { id, problem: `Groundwork met a fault of its own: ${message}` }
  }
}
