import type { Profiler } from 'node:inspector'
import type { Session } from 'node:inspector/promises'
import type { Bundle } from '../../loader/loaded-mod.ts'
import { bundleNamed, forgetScripts } from '../realm/scripts.ts'

/** How often each function and block of a bundle has run, as V8 counts them. */
export type CodeCounts = { bundle: Bundle; functions: Profiler.FunctionCoverage[] }

let inspector: Session | undefined

/** V8 counts blocks only in code that it compiles from here on, and keeps every context alive while it counts. */
export async function startCounting(): Promise<void> {
  if (!inspector) {
    inspector = new (await import('node:inspector/promises')).Session()
    inspector.connect()
    await inspector.post('Profiler.enable')
  }
  forgetScripts()
  await inspector.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true })
}

/** Gives nothing in a process that was started after the counting began. */
export async function stopCounting(): Promise<CodeCounts[]> {
  if (!inspector) return []
  const { result } = await inspector.post('Profiler.takePreciseCoverage')
  await inspector.post('Profiler.stopPreciseCoverage')
  return result.flatMap(({ url, functions }) => {
    const bundle = bundleNamed(url)
    return bundle ? { bundle, functions } : []
  })
}
