import { homedir } from 'node:os'
import { basename } from 'node:path'

/** Who is taken to be labelling, until they give a name. */
export const defaultAuthor = (): string => process.env.USER || process.env.USERNAME || basename(homedir()) || 'unnamed'
