import * as v from 'valibot'
import { Problem } from '../protocol/problem.ts'
import type { Step } from '../protocol/step.ts'
import { explain } from '../schema/explain.ts'
import { UNKNOWN_FIELD } from '../schema/parts.ts'
import { stepSchema } from '../steps/step-schema.ts'

/** Checks a step that is in no story, such as one from the command line. `title` names it in a `Problem`. */
export function checkStep(data: unknown, title: string): Step {
  const { issues, output } = v.safeParse(stepSchema, data)
  if (!issues) return output as Step
  const issue = issues.find(({ message }) => message.startsWith(UNKNOWN_FIELD)) ?? issues[0]
  const { message, fix } = explain(issue, title, () => ({ file: '' }))
  throw new Problem(message, { fix, exitCode: 2 })
}
