import { InputError } from '../errors.ts'
import { readTerm } from './read.ts'
import { sameTerm } from './term.ts'

/** Equal up to variable names, eta and the order of conjuncts. Text that is no well-typed form equals only itself. */
export function sameForm(a: string, b: string): boolean {
  if (a === b) return true
  try {
    return sameTerm(readTerm(a), readTerm(b))
  } catch (error) {
    if (error instanceof InputError) return false
    throw error
  }
}
