import { setImmediate as nextTurn } from 'node:timers/promises'
import { siteNamed } from '../../catalog/sites.ts'
import type { DeclaredTest } from '../../guest/kit/main.ts'
import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import type { Refusal } from '../../validator/validate-tree.ts'
import type { Failure } from '../chain/chain-types.ts'
import { readThrown } from '../hooks-error.ts'
import { collectEvery } from '../process/collect-garbage.ts'
import { claimStrays } from '../process/strays.ts'
import { allowStall } from '../process/watchdog.ts'
import { copyData } from '../realm/plain-data.ts'
import { originalOf } from '../realm/realm.ts'
import { placesIn } from '../realm/scripts.ts'
import { placeOfHook } from '../reports.ts'
import type { CheckInline } from './inline-plugin.ts'
import type { TestFailure, TestFileEvent, TestFileRequest, TestOutcome } from './kit-contract.ts'
import { TestFile, timeoutOf, withinTime } from './test-file.ts'
import { TestRun } from './test-run.ts'

/** `report` resolves once the event has left this process, so that it outlives a later test that takes that down. */
type Parent = { report(event: TestFileEvent): Promise<void>; checkInline: CheckInline }

/** However short a test's own limit, loading its plugins may take this long without a break. */
const LEAST_STALL_MS = 2_000

function failureOf(error: unknown, fallback?: Error): TestFailure {
  const { name, message, stack } = readThrown(error)
  const { expected, refusal } = fieldsOf(originalOf(error)) as { expected?: unknown; refusal?: Refusal }
  const unanswered = /no implementation for (\S+)$/.exec(message)?.[1]
  const notes = [
    unanswered && `Nothing beneath the plugins answers ${unanswered}: a test answers it with on('${unanswered}', …).`,
    refusal && [`At ${refusal.trail}.`, refusal.fix].join(' ').trim(),
  ]
  const thrownAt = placesIn(stack)
  return {
    message: [`${name}: ${message}`, ...notes].filter(Boolean).join('\n\n'),
    places: [
      ...(refusal?.place ? [refusal.place] : []),
      ...(thrownAt.length > 0 ? thrownAt : placesIn(fallback?.stack ?? '')),
    ],
    ...(typeof expected === 'string' && { expected }),
  }
}

function failureOfHook({ plugin, hook, event, error }: Failure): TestFailure {
  const { message, places, ...rest } = failureOf(error)
  const whose = plugin.mod ? `${plugin.name}'s` : "the test's"
  return {
    ...rest,
    message: `${message}\n\nIn ${whose} ${event} hook.`,
    places: places.length > 0 ? places : [placeOfHook(hook) ?? []].flat(),
  }
}

function adviceOf({ surfaces }: TestRun): string[] {
  const hiding = surfaces.mounts.filter(
    ({ mounted, record }) =>
      record.isDrawn && siteNamed(record.component)?.isShared && !mounted.keepsBeneath && !mounted.isLookedBeneath,
  )
  const lines = hiding.map(
    ({ record }) =>
      `${record.component} is drawn without next(e), which hides other mods there; call ui.keepsBeneath() if that is meant`,
  )
  return [...new Set(lines)]
}

/** A test leaves less behind than a session does, and takes less time than a collection. */
const noteClosed = collectEvery(200)

async function runTest(
  file: TestFile,
  test: DeclaredTest,
  request: TestFileRequest,
  parent: Parent,
): Promise<TestOutcome> {
  const { mod, loadError, isDebug, listsMounts } = request
  const timeoutMs = timeoutOf(test)
  const onLog: TestRun['engine']['options']['onLog'] = isDebug
    ? entry => void parent.report({ type: 'log', entry })
    : undefined
  const run = new TestRun({ file, test, mods: [mod], loadError, onLog, checkInline: parent.checkInline })
  const startedAt = performance.now()
  allowStall(Math.max(timeoutMs, LEAST_STALL_MS))
  const thrown = await withinTime(run.run(), timeoutMs).then(
    () => undefined,
    error => failureOf(error, test.declaredAt),
  )
  run.engine.close()
  noteClosed()
  allowStall()
  const failure = run.fatal ? failureOfHook(run.fatal) : thrown
  const options = listsMounts && test.options.options ? (copyData(test.options.options) as Fields) : undefined
  return {
    name: test.name,
    status: failure ? 'fail' : 'pass',
    ms: performance.now() - startedAt,
    failure,
    reported: run.reported,
    advice: adviceOf(run),
    ...(listsMounts && {
      mounts: run.surfaces.mounts.map(({ record }) => ({ ...record, ...(options && { options }) })),
    }),
  }
}

/** Runs a file's tests in order, each with freshly loaded plugins. */
export async function runTestFile(request: TestFileRequest, parent: Parent): Promise<void> {
  const { bundle, grep, from = 0 } = request
  const file = new TestFile({ print: text => void parent.report({ type: 'print', text }) })
  const strays: unknown[] = []
  const stopClaiming = claimStrays({ take: error => void (strays.length === 0 && strays.push(error)) })
  try {
    await file.load(bundle)
    const { tests } = file.declarations
    if (tests.length === 0) throw new Error('the file declares no test')
    await parent.report({ type: 'declared', names: tests.map(({ name }) => name) })
    for (const test of tests.slice(from)) {
      const skipped: TestOutcome = { name: test.name, status: 'skip', ms: 0, reported: [], advice: [] }
      const outcome = grep && !grep.test(test.name) ? skipped : await runTest(file, test, request, parent)
      await parent.report({ type: 'outcome', outcome })
    }
    await nextTurn()
    if (strays.length === 0) return
    const { message, ...rest } = failureOf(strays[0])
    await parent.report({
      type: 'broken',
      stage: 'end',
      failure: { ...rest, message: `A rejection that nothing handled: ${message}` },
    })
  } catch (error) {
    await parent.report({ type: 'broken', stage: 'load', failure: failureOf(error) })
  } finally {
    stopClaiming()
    file.close()
  }
}
