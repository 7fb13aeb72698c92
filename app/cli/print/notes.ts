import { paint } from '../../output/colors.ts'
import { describeProblem, safeText } from '../../output/describe-problem.ts'

export const printNote = (text: string): void => console.error(paint('dim', `note: ${safeText(text)}`, process.stderr))

export const printError = (problem: Parameters<typeof describeProblem>[0]): void =>
  console.error(`${paint(['red', 'bold'], 'error:', process.stderr)} ${describeProblem(problem)}`)
