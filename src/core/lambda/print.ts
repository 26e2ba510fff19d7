import { isConnective, type Term } from './term.ts'

function sizeOf(term: Term): number {
  if (term.kind === 'lambda') return sizeOf(term.body)
  return term.kind === 'application' ? term.args.reduce((size, arg) => size + sizeOf(arg), 1) : 1
}

/** SPF's notation, with variables numbered as they appear and short conjuncts first. `free` names open variables. */
export function printTerm(term: Term, free: string[] = []): string {
  let variables = 0
  const print = (part: Term, names: string[]): string => {
    switch (part.kind) {
      case 'constant':
        return `${part.name}:${part.type.text}`
      case 'variable':
        return names[names.length - 1 - part.index]
      case 'lambda': {
        const name = `$${variables++}`
        return `(lambda ${name}:${part.parameter.text} ${print(part.body, [...names, name])})`
      }
      case 'application': {
        const args = isConnective(part.head) ? part.args.toSorted((a, b) => sizeOf(a) - sizeOf(b)) : part.args
        return `(${[part.head, ...args].map((each) => print(each, names)).join(' ')})`
      }
    }
  }
  return print(term, free)
}
