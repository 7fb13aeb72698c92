import type { Step } from '../protocol/step.ts'
import type { Deed, Driver } from '../session/session-contract.ts'
import { parseStep, rowOf } from './kinds.ts'

/** Resolves with what a person's gesture came to. Throws a `Problem` when the step cannot be played. */
export async function playStep(driver: Driver, written: Step): Promise<Deed[]> {
  const step = parseStep(written)
  const row = rowOf(step)
  const deeds: Deed[] = []
  if ('play' in row) await row.play(driver, step)
  else for await (const intent of row.gesture(driver, step)) deeds.push(...(await driver.act(intent)))
  return deeds
}
