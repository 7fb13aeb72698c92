import { availableParallelism } from 'node:os'
import { basename } from 'node:path'
import type { Host } from '../../engine/host/host-contract.ts'
import type { TestFileEvent } from '../../engine/host/kit/kit-contract.ts'
import { findTestFiles, runTests } from '../../engine/host/run-tests.ts'
import { startHost } from '../../engine/host/start-host.ts'
import { findInlineTests } from '../../engine/inline/find-inline-tests.ts'
import { bundleFile } from '../../engine/loader/bundle.ts'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import { formatPlace, Problem } from '../../engine/protocol/problem.ts'
import type { TestRecord } from '../../engine/protocol/test-record.ts'
import { inLanes } from '../headless/in-lanes.ts'

export type TestModOptions = {
  host: Host
  grep?: RegExp
  /** Absent unless the debug log is wanted. */
  onLog?(entry: LogEntry): void
  onRecord(record: TestRecord): void
  /** A test file's `console` output. */
  onPrint(text: string): void
}

type Subject = { mod: LoadedMod; loadError?: string }

/** Fewer files are over before a second process is up to speed. */
const FILES_FOR_TWO_LANES = 4

const BROKEN_NAMES = { load: 'the file loads', end: 'the file runs to its end' }

function asProblem(error: unknown): Problem {
  if (error instanceof Problem) return error
  throw error
}

const errorRecord = (file: string, name: string, { message, fix, place }: Problem): TestRecord => ({
  file,
  name,
  status: 'error',
  reason: [message, fix].filter(Boolean).join('\n\n'),
  places: place && [place],
})

function follow(file: string, event: TestFileEvent, { onRecord, onPrint, onLog }: TestModOptions): void {
  if (event.type === 'print') return onPrint(event.text)
  if (event.type === 'log') return onLog?.(event.entry)
  if (event.type === 'broken') {
    const { message: reason, places } = event.failure
    return onRecord({ file, name: BROKEN_NAMES[event.stage], status: 'error', reason, places })
  }
  if (event.type !== 'outcome' || event.outcome.status === 'skip') return
  const { name, status, ms, failure, reported, advice } = event.outcome
  const { message: reason, expected, places } = failure ?? {}
  onRecord({ file, name, status, ms, reason, expected, places, reported, advice })
}

/** As in Claude Code, a mod that does not load fails each test that calls `$`, and no other. */
function standInFor(root: string, { message, place, fix }: Problem): Subject {
  const mod = { name: basename(root), root, manifest: {}, modules: [], clients: {}, files: [] }
  return { mod, loadError: [place && `${formatPlace(place)}:`, message, fix].filter(Boolean).join(' ') }
}

/** The first file that has not ended is reported as it runs, and each later one when its turn comes. */
async function runFiles(
  root: string,
  files: string[],
  subject: Subject,
  lanes: Host[],
  options: TestModOptions,
): Promise<void> {
  const { grep, onLog, onRecord } = options
  const held = files.map((): (() => void)[] => [])
  let reported = 0
  // Each file is bundled while those before it run.
  let last: Promise<unknown> = Promise.resolve()
  const jobs = files.map((file, index) => {
    const bundled = last.then(() => bundleFile(file, root).catch(asProblem))
    last = bundled.catch(() => {})
    const report = (say: () => void): void => (index === reported ? say() : void held[index]?.push(say))
    return async (host: Host): Promise<void> => {
      const bundle = await bundled
      if (bundle instanceof Problem) return report(() => onRecord(errorRecord(file, BROKEN_NAMES.load, bundle)))
      const request = { ...subject, bundle, grep, isDebug: !!onLog }
      await runTests(host, request, event => report(() => follow(file, event, options)))
    }
  })
  const reportNext = (): void => held[++reported]?.splice(0).forEach(say => say())
  await inLanes(jobs, lanes, (job, host) => job(host), reportNext)
}

/** Runs every test of the mod in a folder. */
export async function testMod(root: string, options: TestModOptions): Promise<void> {
  const { host, grep, onLog, onRecord } = options
  const files = findTestFiles(root)
  const second = files.length >= FILES_FOR_TWO_LANES && availableParallelism() > 1 ? startHost() : undefined
  let loaded: LoadedMod | Problem
  try {
    loaded = await loadMod(root).catch(asProblem)
    const subject = loaded instanceof Problem ? standInFor(root, loaded) : { mod: loaded }
    await runFiles(root, files, subject, second ? [host, second] : [host], options)
  } finally {
    await second?.close()
  }

  if (loaded instanceof Problem) {
    if (files.length === 0) onRecord(errorRecord(loaded.place?.file ?? root, 'the mod loads', loaded))
    return
  }
  const sources = findInlineTests(loaded)
  if (sources.length === 0) return
  const { runInline } = await import('./run-inline.ts')
  await runInline(sources, { host, mod: loaded, grep, onLog, onRecord })
}
