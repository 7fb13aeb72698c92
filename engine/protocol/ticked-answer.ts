import type { Question } from './frame.ts'

/** The answer to a question that takes several: in the order ticked, then the person's own words. */
export const tickedAnswer = ({ ticked = [], typed }: Question): string =>
  [...ticked, ...(typed ? [typed] : [])].join(', ')
