import { pathToFileURL } from 'node:url'
import { beforeAll, expect, it } from 'vitest'
import { learnAndPredict, visitWorkbench } from './first-steps.ts'
import { cloneInto, makeHome, userOf } from './user.ts'

const user = userOf(makeHome())
const [origin, lab] = [user.in('origin'), user.in('lab')]
const address = `git+${pathToFileURL(origin.at())}`
beforeAll(() => cloneInto(origin))

it('installs from a git address, and then learns, predicts, serves and is a library', async () => {
  await lab.run('npm', 'install', address)

  await learnAndPredict(lab, 'npx', 'groundwork')
  await lab.serve(visitWorkbench, 'npx', 'groundwork', 'serve')
  const script = `console.log((await (await import('groundwork')).readModel('learned.json')).method)`
  expect(await lab.run(process.execPath, '--input-type=module', '--eval', script)).toBe('joint\n')
})

it('refuses a global install, which npm would leave broken', async () => {
  const install = lab.run('npm', 'install', '--global', '--prefix', lab.at('global'), address)
  await expect(install).rejects.toThrow('Run "npm pack" in a clone')
})
