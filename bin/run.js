// Runs the command of an npm script on a Node that is new enough.
import { endWithParent, findNode, handOver } from './launcher.js'

const [program, ...args] = process.argv.slice(2)
endWithParent()
const node = findNode()
// Node strips types by default only from 22.18.
if (program.endsWith('.ts')) handOver(node, node, ['--experimental-strip-types', program, ...args])
// On Windows a package's commands are .cmd files, which need a shell.
else handOver(node, program, args, { shell: process.platform === 'win32' })
