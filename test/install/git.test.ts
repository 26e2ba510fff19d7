import { pathToFileURL } from 'node:url'
import { expect, it } from 'vitest'
import { learnAndPredict, visitWorkbench } from './first-steps.ts'
import { cloneInto, makeHome, userOf } from './user.ts'

const user = userOf(makeHome())

it('installs from a git address, and then learns, predicts, serves and is a library', async () => {
  const [origin, lab] = [user.in('origin'), user.in('lab')]
  await cloneInto(origin)
  await lab.run('npm', 'install', `git+${pathToFileURL(origin.at())}`)

  await learnAndPredict(lab, 'npx', 'groundwork')
  await lab.serve(visitWorkbench, 'npx', 'groundwork', 'serve')
  const script = `console.log((await (await import('groundwork')).readModel('learned.json')).method)`
  expect(await lab.run(process.execPath, '--input-type=module', '--eval', script)).toBe('joint\n')
})
