import { LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import type { SourcePlace } from '../protocol/problem.ts'
import type { Bundle } from './loaded-mod.ts'

const traces = new WeakMap<Bundle, { trace: TraceMap; files: string[] }>()

function traceOf(bundle: Bundle): { trace: TraceMap; files: string[] } {
  let known = traces.get(bundle)
  if (!known) {
    const map = JSON.parse(bundle.map) as { sources: string[]; mappings: string }
    // The library reads sources as URLs, which would mangle a Windows path or a `#`, so it is given their indexes.
    const sources = map.sources.map((_, index) => String(index))
    known = { trace: new TraceMap({ version: 3, names: [], mappings: map.mappings, sources }), files: map.sources }
    traces.set(bundle, known)
  }
  return known
}

/** Where a place in a bundle's code was written. Lines and columns count from 1, as in a stack trace. */
export function sourcePlace(bundle: Bundle, line: number, column: number): SourcePlace | undefined {
  if (!(line >= 1 && column >= 1)) return undefined
  const { trace, files } = traceOf(bundle)
  const before = originalPositionFor(trace, { line, column: column - 1 })
  const found = before.source ? before : originalPositionFor(trace, { line, column: 0, bias: LEAST_UPPER_BOUND })
  const file = found.source && files[Number(found.source)]
  return file && !file.includes('\0') ? { file, line: found.line, column: found.column + 1 } : undefined
}
