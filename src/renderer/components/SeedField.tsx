import type { ReactNode } from 'react'

/** Read it from its form by the name `seed`; the form refuses anything but a whole number. */
export function SeedField({ disabled }: { disabled?: boolean }): ReactNode {
  return (
    <label className="row muted">
      Seed
      <input name="seed" type="number" required min={0} max={2 ** 32 - 1} defaultValue={1} disabled={disabled} />
    </label>
  )
}

export function seedIn(form: FormData): number {
  return Number(form.get('seed'))
}
