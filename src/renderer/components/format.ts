/** Never rounds a doubt up to certainty, or a chance down to none. */
export function percent(share: number): string {
  const whole = Math.round(100 * share)
  if (whole === 100 && share < 1) return '>99%'
  return whole === 0 && share > 0 ? '<1%' : `${whole}%`
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
}

export function dateAndTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
}
