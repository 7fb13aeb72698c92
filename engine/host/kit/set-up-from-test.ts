import type { Engine } from '../engine.ts'
import type { OpenRequest } from '../wire.ts'
import type { CheckInline } from './inline-plugin.ts'
import { TestFile, timeoutOf, withinTime } from './test-file.ts'
import { TestRun } from './test-run.ts'

/**
 * The test's hooks that give way once the session takes over. Its stand-ins for sites would hide what the story is there
 * to show, and a wait that it answers at once would spin for ever.
 */
const TAKEN_OVER = /^(ui\.(render|invalidate|open|close|panes|scroll|focus|blit)|clock\.(sleep|after|every))$/

/** Runs a test in a session's engine up to one of its mounts, and leaves it waiting there. Returns what ends it. */
export async function setUpFromTest(engine: Engine, { mods, test: start }: OpenRequest, checkInline: CheckInline) {
  const { name, mount, bundle } = start!
  const sessionOptions = {
    route: undefined,
    crossing: undefined,
    paceTimer: undefined,
    onFailure: undefined,
    ...engine.options,
  }
  const file = new TestFile({
    pinned: engine.options.pinned,
    print: text => engine.reports.debug('console', `test: ${text}`),
  })
  await file.load(bundle)
  const test = file.declarations.tests.find(one => one.name === name)
  if (!test) throw new Error(`${bundle.file} no longer has the test "${name}"`)

  let reach = (): void => {}
  const reached = new Promise<void>(resolve => (reach = resolve))
  const beforeMount = (index: number): Promise<void> | undefined =>
    index === mount ? new Promise(() => reach()) : undefined
  const run = new TestRun({ file, test, mods, engine, checkInline, beforeMount })
  const ended = run.run().then(() => Promise.reject(new Error(`the test "${name}" ended before that $.ui.mount`)))
  await withinTime(Promise.race([reached, ended]), timeoutOf(test))
  await run.surfaces.settle()

  engine.drawings.close()
  run.plugin.hooks = run.plugin.hooks.filter(({ pattern }) => !TAKEN_OVER.test(pattern))
  Object.assign(engine.options, sessionOptions)
  return () => file.close()
}
