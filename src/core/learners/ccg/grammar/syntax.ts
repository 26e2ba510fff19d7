import { hashText } from '../../../lambda/hash.ts'
import { LIMITS } from '../../../limits.ts'

export type Slash = '/' | '\\'

/** Interned, so equal categories are the same object. `result/argument` looks right, `result\argument` left. */
export interface Syntax {
  text: string
  hash: number
  slash: Slash | undefined
  result: Syntax | undefined
  argument: Syntax | undefined
}

const interned = new Map<string, Syntax>()

function intern(text: string, slash?: Slash, result?: Syntax, argument?: Syntax): Syntax {
  if (!interned.has(text)) interned.set(text, { text, hash: hashText(text), slash, result, argument })
  return interned.get(text)!
}

export function functor(result: Syntax, slash: Slash, argument: Syntax): Syntax {
  const bracketed = (part: Syntax): string => (part.slash ? `(${part.text})` : part.text)
  return intern(bracketed(result) + slash + bracketed(argument), slash, result, argument)
}

export const [S, N, NP, PP, ADJ, COORDINATOR] = ['S', 'N', 'NP', 'PP', 'ADJ', 'C'].map((text) => intern(text))

/** Slashes group to the left. Undefined if the text is not a category. */
export function readSyntax(text: string): Syntax | undefined {
  if (text.length > LIMITS.typeCharacters) return undefined
  const tokens = text.match(/[A-Za-z]\w*(\[\w+\])?|\S/g) ?? []
  let at = 0
  const part = (): Syntax | undefined => {
    const token = tokens[at++] ?? ''
    if (token !== '(') return /^[A-Za-z]/.test(token) ? intern(token) : undefined
    const inner = chain()
    return tokens[at++] === ')' ? inner : undefined
  }
  const chain = (): Syntax | undefined => {
    let syntax = part()
    while (syntax && (tokens[at] === '/' || tokens[at] === '\\')) {
      const slash = tokens[at++] as Slash
      const argument = part()
      syntax = argument && functor(syntax, slash, argument)
    }
    return syntax
  }
  const syntax = chain()
  return at === tokens.length ? syntax : undefined
}
