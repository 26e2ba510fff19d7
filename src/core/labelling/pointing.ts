/** How a sentence about circled objects starts. The writer finishes it. */
export const POINTING_PROMPT = 'Please pick up the '

export const isUnfinished = (text: string): boolean => ['', POINTING_PROMPT.trim()].includes(text.trim())
