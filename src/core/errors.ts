/** A fault that the user can mend. Its message names the place and the cure, and is shown with no stack trace. */
export class InputError extends Error {
  override name = 'InputError'
}
