import { evaluate, learn, readModel, sampleExamples, writeModel } from 'groundwork'

// Learn from simulated demonstrations and their sentences.
await writeModel('model.json', await learn(sampleExamples(1)))

// Score the model on scenes that it has not seen.
const model = await readModel('model.json')
const unseen = sampleExamples(2)
console.log(`Carried out ${evaluate(model, unseen).execution?.toFixed(1)}% of new commands.`)

// Read one command.
const [{ scene, sentences }] = unseen
const { moves, problem } = model.read(sentences[0].text, scene)
console.log(sentences[0].text, '->', problem ?? JSON.stringify(moves))
