// Shorter ways to show the ccg method's notation: `SYNTAX : (lambda $0:e (constant:type $0))`.

const TYPE = /(?<=\S):[^\s()]+/g

export function syntaxOf(category: string): string {
  return category.split(' : ')[0]
}

/** A category's syntax and its constants, which is enough to tell it from most others. */
export function gistOf(category: string): string {
  const form = category.slice(syntaxOf(category).length + ' : '.length)
  const symbols = form.replace(TYPE, '').match(/[^\s()]+/g) ?? []
  const constants = symbols.filter((symbol) => symbol !== 'lambda' && !symbol.startsWith('$'))
  return [syntaxOf(category), ...constants].join(' ')
}

/** The text in pieces: every second one is a type. */
export function splitTypes(form: string): string[] {
  return form.split(new RegExp(`(${TYPE.source})`))
}
